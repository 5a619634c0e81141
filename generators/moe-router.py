from judge import family


@family
def equal_logits(draw):
    """Ties within the top k and across its edge, for the rule that the lowest index comes first."""
    yield draw.case(n=2, E=5, k=2, logit="0.1")
    yield draw.case(k=2, logit=[[1, 3, 3, 0], [2, 5, 2, 2], ["-0.7", "-0.7", -4, "-0.7"]])
    # Past 16 values, the usual unstable sorts stop being stable by accident.
    for E, k in ((8, 3), (40, 6), (64, 32)):
        yield draw.case(k=k, logit=draw.choice([-1.1, 0, 0.3, 2.5], (4, E)))


@family
def choices(draw):
    """k = 1, where the gate is 1, and k = E, where no expert is left out."""
    yield draw.case(n=4, E=6, k=1)
    yield draw.case(n=4, E=12, k=12)


@family
def negative_logits(draw):
    """No logit is positive, for a search that starts from 0 or marks a chosen expert with 0 or -1."""
    yield draw.case(k=3, logit=draw.real(-9, -2, (4, 5)))


@family
def shifted_logits(draw):
    """Logits near ±1000 that lie close together, for exp without the maximum."""
    for low in (995, -1000):
        yield draw.case(k=3, logit=draw.real(low, low + 5, (6, 5)))


@family
def close_logits(draw):
    """Logits that differ in the ninth decimal, for float32 and for ranking rounded values."""
    yield draw.case(k=2, logit=[["1.000000001", "1.000000002", "1.000000003"], [20, "-3.5", "-3.4"]])


@family
def idle_experts(draw):
    """Every token chooses the same experts, so the first and last have no load."""
    yield draw.case(n=5, k=2, logit=[[-3, 2, 1, -2]])


@family
def vanishing_probabilities(draw):
    """A softmax over all experts underflows, and then ranks them wrongly, so those rows are excused."""
    yield draw.case(k=2, logit=[[1000, -1000, -999]])
