from judge import (
    Fixed,
    Int,
    Line,
    Mistake,
    Problem,
    Real,
    Text,
    arange,
    exp,
    log,
    maximum,
    where,
    with_roundings,
)

RESCALING = 22  # roundings in a quotient of two exps


def formula(case):
    i, j = arange(case.S)[:, None], arange(case.S)
    length = case.L[:, None, None, None]
    visible = (j <= i) & (j < length) & (i < length)
    slope = arange(1, case.H + 1)[:, None, None]
    penalised = case.score - (i - j) * slope
    peak = penalised.max(axis=-1, keepdims=True, where=visible)
    weight = where(visible, exp(penalised - peak), 0)
    total = weight.sum(axis=-1, keepdims=True)
    p = where(visible, weight / total, 0)
    return locals()


def base_two(visible, penalised, peak):
    log2e = 1 / log(2)
    return where(visible, 2 ** (penalised * log2e - peak * log2e), 0)


def rescaled(weight, i, j):
    """Under a running maximum, each later column may multiply a weight by one more rounded exp."""
    return with_roundings(weight, RESCALING * maximum(i - j, 0))


def masked_with(filler, visible, penalised):
    """The masked scores stay in the sum, as `filler`."""
    score = where(visible, penalised, filler)
    weight = exp(score - score.max(axis=-1, keepdims=True))
    return where(visible, weight / weight.sum(axis=-1, keepdims=True), 0)


def by_batch(wrong):
    return lambda score, i, j, slope, B, H: score - (i - j) * wrong(arange(B)[:, None, None, None], slope, H)


WRONG_SLOPES = [
    lambda: 0,
    lambda: 1,
    lambda slope: -slope,
    lambda slope: slope - 1,
    lambda slope: 1 / slope,
    lambda slope: 2**slope,
    lambda slope: 2 ** (slope - 1),
    lambda slope: 1 / 2**slope,
    lambda slope, H: H + 1 - slope,
    lambda slope, H: 2 ** (-8 * slope / H),  # ALiBi's
]
SLOPES_BY_BATCH = [lambda batch, slope, H: batch + 1, lambda batch, slope, H: batch * H + slope]
SLOPE = "Head s, from 0, subtracts (i - j) * (s + 1)."
MAXIMUM = "Before exp, subtract the row's own maximum: of its visible scores only, after the penalty."
MASK = "Leave masked scores out of the maximum and the sum: a legal score can outweigh your mask."
problem = Problem(
    input=Text(
        Line(Int("B", 1, 64), Int("H", 1, 64), Int("S", 1, 2048, generate_up_to=512)),
        Line(Int("L", 0, "S", shape="B")),
        Line(Real("score", -1e9, 1e9, shape="S"), repeat=("B", "H", "S")),
    ),
    spellings=["negative-zero", "long-numbers"],
    constraints={"B*H*S*S is at most 2^22": lambda B, H, S: B * H * S * S <= 2**22},
    generate_up_to=2**18,
    formula=formula,
    output=Text(Line(Fixed("p", 4), repeat=("B", "H", "S"))),
    ties="either",
    advisory={
        "a row's largest score is too near -1e9, which stands for masked": lambda visible, peak: (
            visible.any(axis=-1, keepdims=True) & (peak <= -1e9 + 1000)
        )
    },
    forms=[
        {"penalised": lambda score, j, slope: score + j * slope},
        {
            "p": lambda visible, penalised, peak, total: where(
                visible, exp(penalised - (peak + log(total))), 0
            )
        },
        {"weight": base_two},
        {"weight": rescaled},
    ],
    mistakes=[
        Mistake(
            "live-padded-rows",
            "Rows i >= L are all zeros: the samples say so, though the exam's prose masks only the columns.",
            visible=lambda i, j, length: (j <= i) & (j < length),
            # Undefined, so that anything fits, in a row where no score stands out from a mask of -1e9.
            p=lambda p, peak: p / (peak > -1e9 + 1000),
        ),
        *(Mistake("wrong-slope", SLOPE, slope=wrong) for wrong in WRONG_SLOPES),
        *(Mistake("wrong-slope", SLOPE, penalised=by_batch(wrong)) for wrong in SLOPES_BY_BATCH),
        Mistake(
            "missing-causal-mask",
            "Mask the columns j > i.",
            visible=lambda i, j, length: (j < length) & (i < length),
        ),
        Mistake("missing-maximum", MAXIMUM, peak=lambda: 0),
        Mistake("maximum-starts-at-zero", MAXIMUM, peak=lambda peak: maximum(peak, 0)),
        Mistake("maximum-over-masked", MAXIMUM, peak=lambda penalised: penalised.max(axis=-1, keepdims=True)),
        Mistake(
            "maximum-before-penalty",
            MAXIMUM,
            peak=lambda score, visible: score.max(axis=-1, keepdims=True, where=visible),
        ),
        Mistake(
            "maximum-of-matrix",
            MAXIMUM,
            peak=lambda penalised, visible: penalised.max(axis=(-2, -1), keepdims=True, where=visible),
        ),
        Mistake(
            "maximum-of-matrix",
            MAXIMUM,
            peak=lambda penalised, i, j: penalised.max(axis=(-2, -1), keepdims=True, where=j <= i),
        ),
        Mistake("weak-mask", MASK, p=lambda visible, penalised: masked_with(-1e4, visible, penalised)),
        Mistake(
            "additive-mask",
            MASK,
            p=lambda visible, penalised: masked_with(penalised - 1e9, visible, penalised),
        ),
    ],
)
