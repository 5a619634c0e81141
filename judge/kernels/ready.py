"""The ready operators. They use nothing that a user's own cannot."""

from typing import Any

from judge.compositions.reductions import WELFORDS_ROUNDINGS
from judge.kernels.formula import positions
from judge.kernels.hard_inputs import Sizes
from judge.kernels.narrowing import narrow
from judge.kernels.operators import operator
from judge.kernels.signature import Declaration, Integers, Tensor
from judge.numerics.array import Array
from judge.numerics.functions import (
    erf,
    exp,
    log,
    maximum,
    pi,
    sigmoid,
    sqrt,
    take_along_axis,
    tanh,
    where,
    with_roundings,
)
from judge.problems.problem import Mistake

Steps = dict[str, Any]

_EPS = [1e-5, 1e-6, 1e-3, 1e-8]
_SCORES = Tensor("... n", masked=True)
_IGNORED_TARGET = -100  # PyTorch's


def _mistakes_with_eps(root: str) -> list[Mistake]:
    changes = {
        "eps-outside-root": ("Add eps under the root.", lambda mean_square, eps: sqrt(mean_square) + eps),
        "eps-as-floor": ("Add eps to the mean.", lambda mean_square, eps: sqrt(maximum(mean_square, eps))),
        "missing-eps": ("Add eps under the root.", lambda mean_square: sqrt(mean_square)),
    }
    return [
        *(Mistake(id, advice, **{root: change}) for id, (advice, change) in changes.items()),  # type: ignore[arg-type]
        *(Mistake("fixed-eps", f"Use the given eps, not {c}.", eps=lambda c=c: c) for c in (1e-5, 1e-6)),
    ]


def _over_n_minus_one(values: Array) -> Array:
    return (values * values).sum(-1, keepdims=True) / maximum(values.shape[-1] - 1, 1)


@operator(
    {"x": "... n", "w": "n", "eps": _EPS},
    # Welford's and Chan's methods divide as they go, so they round even where a sum would be exact.
    forms=[{"mean_square": lambda x: with_roundings(x * x, WELFORDS_ROUNDINGS).mean(-1, keepdims=True)}],
    mistakes=[
        *_mistakes_with_eps("rms"),
        Mistake("divide-by-n-minus-one", "Divide by n.", mean_square=lambda x: _over_n_minus_one(x)),
        Mistake(
            "mean-subtracted", "RMSNorm does not centre.", mean_square=lambda x: x.var(-1, keepdims=True)
        ),
        Mistake("weight-plus-one", "Multiply by w, not by 1 + w.", w=lambda w: 1 + w),
    ],
)
def rmsnorm(x: Array, w: Array, eps: Array) -> Steps:
    mean_square = (x * x).mean(-1, keepdims=True)
    rms = sqrt(mean_square + eps)
    y = narrow(x * narrow(1 / rms, "reciprocal-root"), "normalised", default=True) * w
    return locals()


@operator(
    {"x": "... n", "w": "n", "b": "n", "eps": _EPS},
    mistakes=[
        *_mistakes_with_eps("deviation"),
        Mistake(
            "divide-by-n-minus-one", "Divide by n.", mean_square=lambda centred: _over_n_minus_one(centred)
        ),
        Mistake("mean-not-subtracted", "Subtract the mean.", mean=lambda: 0),
        Mistake("bias-before-weight", "Add b last.", y=lambda normalised, w, b: (normalised + b) * w),
    ],
)
def layernorm(x: Array, w: Array, b: Array, eps: Array) -> Steps:
    mean = x.mean(-1, keepdims=True)
    centred = x - mean
    mean_square = (centred * centred).mean(-1, keepdims=True)
    deviation = sqrt(mean_square + eps)
    scale = narrow(1 / deviation, "reciprocal-root")
    normalised = centred * scale
    y = narrow(narrow(normalised, "normalised", default=True) * w, "weighted") + b
    return locals()


def _masked(visible: Array | bool, values: Array, filler: Any = 0) -> Array:
    return values if visible is True else where(visible, values, filler)


def _exponentials(score: Array, visible: Array | bool = True) -> Steps:
    """The steps that every softmax begins with."""
    peak = score.max(-1, keepdims=True, where=visible)
    shifted = score - peak
    weight = narrow(_masked(visible, exp(shifted)), "exponentials", any_scale=True)
    total = weight.sum(-1, keepdims=True)
    return locals()


@operator({"x": _SCORES}, results=["p"])
def softmax(x: Array) -> Steps:
    steps = _exponentials(x)
    return steps | {"p": steps["weight"] / steps["total"]}


def _log_of(total: Array) -> Array:
    """On a CPU, PyTorch's own log_softmax holds both the sum and its logarithm in the storage type."""
    return narrow(log(narrow(total, "log-sum", default=True)), "log-sum", default=True)


@operator({"x": _SCORES})
def log_softmax(x: Array) -> Steps:
    steps = _exponentials(x)
    return steps | {"y": steps["shifted"] - _log_of(steps["total"])}


@operator(
    {"logits": _SCORES, "target": Integers("...", below="n", ignored=_IGNORED_TARGET)}, results=["loss"]
)
def cross_entropy(logits: Array, target: Array) -> Steps:
    steps = _exponentials(logits)
    losses = take_along_axis(_log_of(steps["total"]) - steps["shifted"], maximum(target, 0)[..., None])[
        ..., 0
    ]
    return steps | {"loss": where(target == _IGNORED_TARGET, 0, losses)}


def _tanh_gelu(x: Array) -> Array:
    return 1 + tanh(sqrt(2 / pi()) * (x + 0.044715 * x**3))


@operator(
    {"x": "... n"},
    forms=[{"gate": lambda gate: with_roundings(gate, 8)}],  # as one call of erfc
    mistakes=[
        Mistake("tanh-approximation", "This operator is the exact GELU, with erf.", gate=_tanh_gelu),
        Mistake("sigmoid-approximation", "Use erf.", gate=lambda x: 2 * sigmoid(1.702 * x)),
    ],
)
def gelu(x: Array) -> Steps:
    gate = 1 + erf(x / sqrt(2))
    y = x * gate / 2
    return locals()


@operator({"x": "... n"})
def silu(x: Array) -> Steps:
    # exp(x) errs in proportion to x where it is computed as exp2(x * log2(e)).
    gate = sigmoid(with_roundings(x, 2))
    y = x * narrow(gate, "sigmoid")
    return locals()


@operator({"a": "... m* k", "b": "... k n"})
def matmul(a: Array, b: Array) -> Array:
    return a @ b


def _attention(q: Array, k: Array, v: Array, visible: Array | bool) -> Steps:
    scale = 1 / sqrt(q.shape[-1])
    product = narrow(narrow(q, "scaled-q", any_scale=True) @ k.swapaxes(-1, -2), "scores")
    steps = _exponentials(narrow(product * scale, "scores"), visible)
    p = steps["weight"] / steps["total"]
    return steps | {"scale": scale, "p": p, "y": narrow(p, "weights", default=True, any_scale=True) @ v}


_KEYS = Tensor("... keys width", grouped=True)
_QKV: dict[str, Declaration] = {"q": "... tokens* width", "k": _KEYS, "v": _KEYS}
_ATTENTION_SIZES: Sizes = {"tokens": range(1, 4098), "width": range(1, 257), "keys": "tokens"}
# A kernel may also scale q and k before it multiplies them.
_ATTENTION_FORMS = [{"q": lambda q: with_roundings(q, 2)}]
_SCALE = "Scale the scores by width ** -0.5."
_WRONG_SCALES = [
    Mistake("missing-scale", _SCALE, scale=lambda: 1),
    Mistake("scale-by-width", _SCALE, scale=lambda q: 1 / q.shape[-1]),
    Mistake("scale-by-tokens", _SCALE, scale=lambda k: 1 / sqrt(k.shape[-2])),
]


@operator(_QKV, sizes=_ATTENTION_SIZES, forms=_ATTENTION_FORMS, mistakes=_WRONG_SCALES)
def attention(q: Array, k: Array, v: Array) -> Steps:
    return _attention(q, k, v, True)


_CAUSAL = "Token i sees the tokens j <= i."


@operator(
    _QKV,
    sizes=_ATTENTION_SIZES,
    forms=_ATTENTION_FORMS,
    mistakes=[
        *_WRONG_SCALES,
        Mistake("missing-causal-mask", _CAUSAL, visible=lambda: True),
        Mistake("sees-next-token", _CAUSAL, visible=lambda i, j: j <= i + 1),
        Mistake("mask-transposed", _CAUSAL, visible=lambda i, j: j >= i),
        Mistake("aligned-at-the-end", _CAUSAL, visible=lambda i, j, q, k: j <= i + k.shape[-2] - q.shape[-2]),
    ],
)
def causal_attention(q: Array, k: Array, v: Array) -> Steps:
    i, j = positions(q, -2)[:, None], positions(k, -2)
    return _attention(q, k, v, j <= i) | {"i": i, "j": j}


@operator(
    {
        "x": "... n",
        "r": "... n",
        "alpha": "...",
        "lengths": Integers("...", up_to="n"),
        "gamma": "n",
        "beta": "n",
        "eps": _EPS,
    },
    results=["y", "rms", "energy"],
    mistakes=[
        *_mistakes_with_eps("rms"),
        Mistake("divide-by-n", "Divide the energy by max(length, 1).", count=lambda x: x.shape[-1]),
        Mistake("padding-in-energy", "Sum only the valid squares.", energy=lambda h: (h * h).sum(-1)),
        Mistake("beta-in-padding", "Padding is 0, not beta.", y=lambda valid, y, beta: where(valid, y, beta)),
    ],
)
def masked_rmsnorm(
    x: Array, r: Array, alpha: Array, lengths: Array, gamma: Array, beta: Array, eps: Array
) -> Steps:
    valid = positions(x, -1) < lengths[..., None]
    h = narrow(x + alpha[..., None] * r, "residual")
    energy = (h * h).sum(-1, where=valid)
    count = maximum(lengths, 1)
    mean_square = energy / count
    rms = sqrt(mean_square + eps)
    y = where(valid, narrow(h / rms[..., None], "normalised", default=True) * gamma + beta, 0)
    return locals()


@operator(
    {"scores": "sequences* heads* tokens* tokens", "lengths": Integers("sequences*", up_to="tokens")},
    results=["p"],
    sizes={"sequences": range(1, 4), "heads": range(1, 4), "tokens": range(1, 257)},
    forms=[{"score": lambda scores, j, slope: scores + j * slope}],  # i * slope is the same all along
    mistakes=[
        Mistake(
            "live-padded-rows", "Rows past the length are 0.", visible=lambda i, j, n: (j <= i) & (j < n)
        ),
        Mistake("missing-causal-mask", _CAUSAL, visible=lambda i, j, n: (j < n) & (i < n)),
        Mistake("wrong-slope", "Head h, from 0, has the slope h + 1.", slope=lambda slope: slope - 1),
    ],
)
def causal_padded_softmax(scores: Array, lengths: Array) -> Steps:
    i, j, n = positions(scores, 2)[:, None], positions(scores, 3), lengths[:, None, None, None]
    slope = positions(scores, 1)[:, None, None] + 1
    steps = _exponentials(scores - (i - j) * slope, (j <= i) & (i < n))
    p = where(steps["visible"], steps["weight"] / steps["total"], 0)
    return steps | locals()
