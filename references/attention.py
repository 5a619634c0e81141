from judge import Fixed, Int, Json, Mistake, Problem, Real, exp, log, sqrt, where


def split(x, heads):
    """From (row, column) to (head, row, column of the head)."""
    return x.reshape(len(x), heads, -1).swapaxes(0, 1)


def formula(case):
    q, k, v = (split(x, case.heads) for x in (case.Q, case.K, case.V))
    visible = case.mask == 1
    root = sqrt(case.width // case.heads)
    score = q @ k.swapaxes(1, 2) / root
    peak = score.max(axis=-1, keepdims=True, where=visible)
    weight = where(visible, exp(score - peak), 0)
    total = weight.sum(axis=-1, keepdims=True)
    p = where(visible, weight / total, 0)
    mixed = p @ v
    output = mixed.swapaxes(0, 1).reshape(case.n, case.width)
    return locals()


def log_sum_exp(visible, score, peak, total):
    return where(visible, exp(score - (peak + log(total))), 0)


def divided_last(visible, weight, v, total):
    return where(visible.any(axis=-1, keepdims=True), weight @ v / total, 0)


def masked_with(filler):
    """The masked scores stay in the sum, changed by `filler`."""

    def weights(visible, score):
        masked = where(visible, score, filler(score))
        weight = exp(masked - masked.max(axis=-1, keepdims=True))
        return where(visible.any(axis=-1, keepdims=True), weight / weight.sum(axis=-1, keepdims=True), 0)

    return weights


def dealt(x, heads):
    return x.reshape(len(x), -1, heads).transpose(2, 0, 1)


problem = Problem(
    input=Json(
        Int("heads", 1, 16, typical=(1, 4)),
        Real("Q", -100, 100, shape=("n", "width"), typical=(-2, 2)),
        Real("K", -100, 100, shape=("m", "width"), typical=(-2, 2)),
        Real("V", -100, 100, shape=("m", "width")),
        Int("mask", 0, 1, shape=("n", "m")),
        implied=[Int("n", 1, 64), Int("m", 1, 64), Int("width", 1, 64)],
    ),
    spellings=["exponents", "negative-zero", "long-numbers", "layout", "order"],
    constraints={"heads divides the width": lambda heads, width: width % heads == 0},
    generate_up_to=2048,
    formula=formula,
    output=Json(Fixed("output", 4, trailing_zeros=False)),
    ties="either",
    negative_zero="allowed",
    forms=[
        {"score": lambda q, k, root: (q / root) @ k.swapaxes(1, 2)},
        {"p": log_sum_exp},
        {"mixed": divided_last},
    ],
    mistakes=[
        Mistake("missing-scale", "Divide the scores by sqrt(d).", root=lambda: 1),
        Mistake(
            "scale-by-width",
            "Divide the scores by the root of one head's width, not of the whole width.",
            root=lambda width: sqrt(width),
        ),
        Mistake(
            "empty-row-attends",
            "A query that sees no key gives zeros; -1e9 as a mask gives it weights all the same.",
            p=lambda visible, p, m: where(visible.any(axis=-1, keepdims=True), p, 1 / m),
        ),
        Mistake(
            "mask-after-softmax",
            "Masked keys take no part in the softmax's sum.",
            total=lambda score, peak: exp(score - peak).sum(axis=-1, keepdims=True),
        ),
        *(
            Mistake(
                "weak-mask",
                "Leave masked keys out of the maximum and the sum: a legal score can outweigh your mask.",
                p=masked_with(filler),
            )
            for filler in (lambda score: -1e4, lambda score: score - 1e4, lambda score: score - 1e5)
        ),
        Mistake(
            "interleaved-heads",
            "A head's columns are consecutive.",
            q=lambda Q, heads: dealt(Q, heads),
            k=lambda K, heads: dealt(K, heads),
            v=lambda V, heads: dealt(V, heads),
            output=lambda mixed, n: mixed.transpose(1, 2, 0).reshape(n, -1),
        ),
        Mistake(
            "heads-not-transposed",
            "Put each query's heads side by side: swap the head and row axes before reshaping.",
            output=lambda mixed, n: mixed.reshape(n, -1),
        ),
    ],
)
