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
    sort,
    take_along_axis,
    top_k,
    where,
)


def softmax(x):
    weight = exp(x - x.max(axis=1, keepdims=True))
    return weight / weight.sum(axis=1, keepdims=True)


def formula(case):
    best, experts = top_k(case.logit, case.k)
    gates = softmax(best)
    load = (experts[:, :, None] == arange(case.E)).sum(axis=(0, 1))
    return locals()


def renormalised(logit, k):
    p = top_k(softmax(logit), k).values
    return p / p.sum(axis=1, keepdims=True)


def log_sum_exp(best):
    return exp(best - (best[:, :1] + log(exp(best - best[:, :1]).sum(axis=1, keepdims=True))))


def ranked_by_probability(logit, k, experts):
    """Ranking after the softmax is sound while it keeps unequal logits apart; else the row is excused."""
    ranked = -sort(-logit)
    p = softmax(ranked)
    kept_apart = (ranked[:, :-1] == ranked[:, 1:]) | (p[:, :-1] > p[:, 1:])
    # Equal logits at the cut compete with whatever follows them.
    matters = ranked[:, :-1] >= ranked[:, k - 1 : k]
    return where((kept_apart | ~matters).all(axis=1, keepdims=True), experts, -1)


problem = Problem(
    input=Text(
        Line(Int("n", 1, 128), Int("E", 1, 64), Int("k", 1, "E")),
        Line(Real("logit", -1000, 1000, shape="E", typical=(-4, 4)), repeat="n"),
    ),
    spellings=["negative-zero", "long-numbers"],
    generate_up_to=2**13,
    formula=formula,
    output=Text(Line(Fixed("experts", 0), "|", Fixed("gates", 4), repeat="n"), Line(Fixed("load", 0))),
    ties="either",
    forms=[{"gates": renormalised}, {"gates": log_sum_exp}, {"experts": ranked_by_probability}],
    mistakes=[
        Mistake(
            "ties-to-last-expert",
            "Of equal logits, the lowest index comes first; reversing an ascending sort puts it last.",
            experts=lambda logit, k, E: E - 1 - top_k(logit[:, ::-1], k).indices,
        ),
        Mistake(
            "not-renormalised",
            "Divide the k chosen probabilities by their sum.",
            gates=lambda logit, k: top_k(softmax(logit), k).values,
        ),
        Mistake(
            "softmax-twice",
            "Renormalise the chosen probabilities by their sum, not by a second softmax.",
            gates=lambda logit, k: softmax(top_k(softmax(logit), k).values),
        ),
        Mistake(
            "listed-by-index",
            "List the chosen experts from the largest logit down.",
            gates=lambda gates, logit, k: take_along_axis(gates, top_k(logit, k).indices.argsort()),
            experts=lambda experts: sort(experts),
        ),
        Mistake(
            "load-of-first-choice",
            "An expert's load counts all k choices of each token.",
            load=lambda experts, E: (experts[:, :1] == arange(E)).sum(axis=0),
        ),
    ],
)
