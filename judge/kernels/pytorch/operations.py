"""ATen's operations as steps of a formula. A rule's parameters have the names of the operation's schema.

What has no rule here is taken apart by PyTorch's own decompositions.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from judge.compositions.reductions import WELFORDS_ROUNDINGS
from judge.errors import AuthorError
from judge.kernels.formula import leaf
from judge.kernels.libraries import real_type_of
from judge.kernels.narrowing import maybe_rounded, narrow
from judge.kernels.pytorch import windows
from judge.kernels.pytorch.kinks import blurred, winners
from judge.numerics import functions
from judge.numerics.array import Array
from judge.numerics.functions import (
    arange,
    array,
    erf,
    exp,
    log,
    maximum,
    minimum,
    pi,
    sigmoid,
    sort,
    sqrt,
    take_along_axis,
    tanh,
    where,
    with_roundings,
)
from judge.numerics.graph import Node
from judge.numerics.numpy_names import xp
from judge.numerics.precisions import BFLOAT16, FLOAT32
from judge.numerics.primitives import LARGER, MAX, NEG
from judge.numerics.usual_forms import origin

Dims = int | Sequence[int] | None
OPERATIONS: dict[str, Callable[..., Any]] = {**windows.pools(2), **windows.pools(3)}
OPERATIONS |= {"convolution": windows.convolution, "convolution_backward": windows.convolution_backward}


def _rule(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def enter(function: Callable[..., Any]) -> Callable[..., Any]:
        OPERATIONS.update(dict.fromkeys(names, function))
        return function

    return enter


def constant(value: float, beside: Any = None) -> Array:
    """A Python number. Beside a narrow tensor, PyTorch rounds it to that type."""
    cells = array(value) if isinstance(value, int) else Array(leaf(np.array(value)))
    held_as = real_type_of(beside) or FLOAT32
    is_rounded = (
        held_as.bits < FLOAT32.bits
        and math.isfinite(value)
        and held_as.store(np.array(float(value))) != value
    )
    return maybe_rounded(cells, held_as) if is_rounded else cells


def made_constant(cells: Array, tensor: Any) -> Array:
    """One such as `full(0.1)` was rounded to its type, where a kernel may hold more of it."""
    held_as = real_type_of(tensor)
    if held_as is None:
        return cells
    values = tensor.detach().double().cpu().numpy()
    is_plain = (values * 16 == np.rint(values * 16)) & (BFLOAT16.store(values) == values) | (
        values == np.rint(values)
    )
    return (
        cells if is_plain.all() else where(is_plain, cells, maybe_rounded(with_roundings(cells, 1), held_as))
    )


# Cell by cell.

_NUMPYS_NAMES = {
    "asin": "arcsin", "acos": "arccos", "atan": "arctan", "asinh": "arcsinh", "acosh": "arccosh",
    "atanh": "arctanh", "neg": "negative", "abs": "absolute", "round": "rint", "logical_not": "logical_not",
}  # fmt: skip
_SAME_NAMES = (
    "exp exp2 expm1 log log2 log10 log1p sqrt sin cos tan sinh cosh tanh erf erfc floor ceil trunc reciprocal"
)


def _unary(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x: function(x)


def _binary(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, other: function(x, other)


def _of_truths(function: Callable[..., Any], *args: Array) -> Any:
    if any(each.node.kind != "bool" for each in args):
        raise AuthorError("an operation on the bits of computed integers is not covered")
    return function(*args)


for _name, _own in ({name: name for name in _SAME_NAMES.split()} | _NUMPYS_NAMES).items():
    OPERATIONS[_name] = _unary(getattr(xp, _own))
for _name in (
    "maximum",
    "minimum",
    "remainder",
    "fmod",
    "hypot",
    "logical_and",
    "logical_or",
    "logical_xor",
    "floor_divide",
):
    OPERATIONS[_name] = _binary(getattr(xp, _name))
for _name in ("lt", "le", "gt", "ge", "ne"):
    OPERATIONS[_name] = _binary(partial(lambda test, a, b: test(blurred(a), b), getattr(operator, _name)))
OPERATIONS |= {
    "mul": _binary(operator.mul), "atan2": _binary(functions.arctan2),
    "bitwise_and": _binary(partial(_of_truths, operator.and_)),
    "bitwise_or": _binary(partial(_of_truths, operator.or_)),
    "bitwise_not": _unary(partial(_of_truths, operator.invert)),
    "clone": _unary(array), "_to_copy": _unary(array),
    "copy": lambda x, src: src, "fill": lambda x, value: value,
    "rsqrt": lambda x: 1 / sqrt(x), "relu": lambda x: maximum(x, 0),
    "sign": lambda x: xp.sign(blurred(x)), "sgn": lambda x: xp.sign(blurred(x)),
    "isnan": lambda x: array(xp.isnan(x)), "isinf": lambda x: array(xp.isinf(x)),
    "where": lambda condition, x, other: where(condition, x, other),
    "masked_fill": lambda x, mask, value: where(mask, value, x),
    "clamp": lambda x, min, max: xp.clip(x, min, max),
    "clamp_min": lambda x, min: maximum(x, min), "clamp_max": lambda x, max: minimum(x, max),
    "hardtanh": lambda x, min_val, max_val: xp.clip(x, min_val, max_val),
    "pow": lambda x, exponent: x ** _exponent(exponent),
}  # fmt: skip


def _exponent(exponent: Any) -> Any:
    """A whole one needs no logarithm, nor does a half."""
    value = exponent.node.detail if isinstance(exponent, Array) and not exponent.node.args else None
    is_plain = isinstance(value, np.ndarray) and not value.ndim and (value % 1 == 0 or abs(value) == 0.5)
    return float(value) if is_plain else exponent  # type: ignore[arg-type]


def _times(value: Array, factor: Any) -> Array:
    return value if isinstance(factor, int) and factor == 1 else value * factor


@_rule("add")
def _add(x: Array, other: Array, alpha: Any = 1) -> Array:
    return x + _times(other, alpha)


@_rule("sub")
def _subtract(x: Array, other: Array, alpha: Any = 1) -> Array:
    return x - _times(other, alpha)


@_rule("div")
def _divide(x: Array, other: Array, rounding_mode: str | None = None) -> Array:
    if rounding_mode is None:
        return x / other
    return x // other if rounding_mode == "floor" else functions.trunc(x / other)


def _maximum_in(node: Node) -> Node | None:
    """Of which a value is a copy, or the minimum."""
    found = origin(node)
    found = origin(found.args[0]) if found.op is NEG else found
    return found if found.op is MAX else None


def _is_taken_from(maximum: Node, cells: Node, *, is_negated: bool) -> bool:
    source = origin(maximum.args[0])
    if is_negated:
        return source.op is NEG and origin(source.args[0]) is origin(cells)
    return source is origin(cells)


@_rule("eq")
def _equal(x: Array, other: Array) -> Array:
    """The gradient of a maximum asks which cells are equal to it. One surely is."""
    for peak, cells in ((x, other), (other, x)):
        found = _maximum_in(peak.node)
        if found and not _is_taken_from(found, cells.node, is_negated=origin(peak.node).op is NEG):
            found = None
        if x.node is other.node or (found and found.args[0].shape[-1] == 1 and peak.size == cells.size):
            return functions.ones(x.shape) > 0
        if found and peak.size < cells.size == math.prod(found.args[0].shape):
            shape = (1,) * (cells.ndim - peak.ndim) + peak.shape
            axes = [at for at in range(cells.ndim) if shape[at] < cells.shape[at]]
            last, signed = range(-len(axes), 0), -cells if origin(peak.node).op is NEG else cells
            rows = xp.moveaxis(signed, axes, last)
            flat = rows.reshape(*rows.shape[: -len(axes)], -1)
            return array(xp.moveaxis(winners(flat).reshape(rows.shape), last, axes))
    return blurred(x) == other


@_rule("threshold_backward")
def _threshold_backward(grad_output: Array, x: Array, threshold: Array) -> Array:
    """ReLU keeps only its result, in which every negative cell would seem to lie on the kink."""
    is_relu = x.node.op is LARGER and x.node.args[1].known is not None and not np.any(x.node.args[1].known)
    before = Array(x.node.args[0]) if is_relu and x.node.args[0].shape == x.node.shape else x
    return where(blurred(before) <= threshold, 0, grad_output)


@_rule("sigmoid")
def _sigmoid(x: Array) -> Array:
    # exp(x) errs in proportion to x where it is computed as exp2(x * log2(e)).
    return sigmoid(with_roundings(x, 2))


@_rule("log_sigmoid_backward")
def _log_sigmoid_backward(grad_output: Array, x: Array, buffer: Array) -> Array:
    """PyTorch's own steps go through a sign, which would make a kink of 0."""
    return array(grad_output * _sigmoid(-x))


@_rule("silu")
def _silu(x: Array) -> Array:
    return array(x * _sigmoid(x))


@_rule("gelu")
def _gelu(x: Array, approximate: str) -> Array:
    inner = tanh(sqrt(2 / pi()) * (x + 0.044715 * x**3)) if approximate == "tanh" else erf(x / sqrt(2))
    return x * with_roundings(1 + inner, 8) / 2


@_rule("softplus")
def _softplus(x: Array, beta: Any, threshold: Any) -> Array:
    """A kernel may take log(1 + exp(x)), and need not have the threshold."""
    scaled = _times(x, beta)
    smooth = maximum(scaled, 0) + log(1 + exp(-abs(scaled)))
    return where(scaled > threshold, with_roundings(x, 2), smooth / beta)


# Along axes.


def _axes(x: Array, dim: Dims) -> tuple[int, ...]:
    every = dim is None or dim == [] or not x.ndim
    return tuple(range(x.ndim)) if every else tuple(np.atleast_1d(dim).tolist())  # type: ignore[arg-type]


def _reduction(name: str) -> Callable[..., Any]:
    return lambda x, dim=None, keepdim=False: getattr(xp, name)(x, _axes(x, dim), keepdims=True)


for _name, _own in {
    "sum": "sum",
    "prod": "prod",
    "amax": "max",
    "amin": "min",
    "any": "any",
    "all": "all",
}.items():
    OPERATIONS[_name] = _reduction(_own)
OPERATIONS |= {
    name: lambda x, dim=None, keepdim=False, name=name: getattr(xp.atleast_1d(x), name)(dim)
    for name in ("argmax", "argmin")
}


@_rule("mean")
def _mean(x: Array, dim: Dims = None, keepdim: bool = False) -> Array:
    return with_roundings(x, WELFORDS_ROUNDINGS).mean(_axes(x, dim), keepdims=True)


@_rule("var_mean")
def _variance_and_mean(
    x: Array, dim: Dims = None, correction: Any = None, keepdim: bool = False
) -> list[Array]:
    lost = 1 if correction is None else correction
    return [x.var(_axes(x, dim), ddof=lost, keepdims=True), _mean(x, dim)]


@_rule("var")
def _variance(x: Array, dim: Dims = None, correction: Any = None, keepdim: bool = False) -> Array:
    return array(_variance_and_mean(x, dim, correction)[0])


def _rows(x: Array, dim: int) -> Array:
    return xp.moveaxis(xp.atleast_1d(x), dim, -1)  # type: ignore[no-any-return]


def _along(rule: Callable[..., Any], dim: int, *arrays: Array) -> Any:
    """Apply a rule for the last axis along another."""
    result = rule(*(_rows(each, dim) for each in arrays))
    return (
        [xp.moveaxis(each, -1, dim) for each in result]
        if isinstance(result, list)
        else xp.moveaxis(result, -1, dim)
    )


def _first(count: int | None, is_descending: bool, rows: Array) -> list[Array]:
    keys = -rows if is_descending else rows
    values = sort(keys)[..., :count]
    return [-values if is_descending else values, keys.argsort()[..., :count]]


def _extreme(name: str) -> Callable[..., Any]:
    def rule(x: Array, dim: int | None = None, keepdim: bool = False, other: Array | None = None) -> Any:
        if other is not None:
            return (maximum if name == "max" else minimum)(x, other)
        value = getattr(x, name)(_axes(x, dim), keepdims=True)
        return value if dim is None else [value, _along(partial(_first, 1, name == "max"), dim, x)[1]]

    return rule


def _scattered(x: Array, index: Array, values: Array, *, adds: bool) -> Array:
    """Along the last axis, where the indices were computed."""
    if x.shape[:-1] != index.shape[:-1]:
        raise AuthorError("a scatter by computed indices into only some rows is not covered")
    hits = index[..., None, :] == arange(x.shape[-1])[:, None]
    values = values[tuple(map(slice, index.shape))] if values.size > 1 else values
    if adds:
        return x + where(hits, values[..., None, :], 0).sum(-1)
    columns = zip(
        xp.moveaxis(hits, -1, 0), xp.moveaxis(xp.broadcast_to(values, index.shape), -1, 0), strict=True
    )
    return reduce(lambda old, pair: where(pair[0], pair[1][..., None], old), columns, x)


def _scatter(
    x: Array, dim: int, index: Array, src: Any = None, value: Any = None, *, adds: bool = False
) -> Any:
    values = xp.broadcast_to(value, index.shape) if src is None else src
    return _along(partial(_scattered, adds=adds), dim, x, index, values)


def _running_minimum(x: Array, dim: int) -> list[Array]:
    values, places = _along(_running_maximum, dim, -x)
    return [-values, places]


def _kth_value(x: Array, k: int, dim: int, keepdim: bool) -> list[Array]:
    return [each.take([k - 1], dim) for each in _along(partial(_first, k, False), dim, x)]


def _distances(x1: Array, x2: Array, p: float, compute_mode: object) -> Any:
    return xp.linalg_norm(x1[..., None, :] - x2[..., None, :, :], p, -1)


def _gathered(rows: Array, at: Array) -> Array:
    return take_along_axis(rows[tuple(map(slice, at.shape[:-1]))], at)


def _index_select(x: Array, dim: int, index: Array) -> Any:
    leading = [slice(None)] * (x.ndim - 1)
    return xp.moveaxis(_rows(x, dim)[(*leading, index)], -1, dim)


OPERATIONS |= {
    "max": _extreme("max"), "min": _extreme("min"),
    "sort": lambda x, dim=-1, descending=False: _along(partial(_first, None, descending), dim, x),
    "topk": lambda x, k, dim, largest: _along(partial(_first, k, largest), dim, x),
    "kthvalue": _kth_value,
    "_cdist_forward": _distances,
    "cumsum": lambda x, dim: xp.atleast_1d(x).cumsum(dim),
    "cumprod": lambda x, dim: xp.cumprod(xp.atleast_1d(x), dim),
    "cummax": lambda x, dim: _along(_running_maximum, dim, x),
    "cummin": _running_minimum,
    "gather": lambda x, dim, index: _along(_gathered, dim, x, index),
    "scatter": _scatter, "scatter_add": partial(_scatter, adds=True),
    "index_select": _index_select,
    "embedding": lambda weight, indices, padding_idx: weight[indices],
}  # fmt: skip


def _up_to_each(rows: Array) -> Array:
    """For each cell, its row with all later cells masked."""
    return where(np.tri(rows.shape[-1], dtype=bool), rows[..., None, :], -np.inf)


def _running_maximum(rows: Array) -> list[Array]:
    return [_up_to_each(rows).max(-1), (-_up_to_each(rows)).argsort()[..., 0]]


def _exponentials(x: Array, dim: Dims) -> tuple[Array, Array, Array]:
    """The maximum, the scores less that, and the sum of their exponentials."""
    peak = x.max(_axes(x, dim), keepdims=True)
    shifted = x - peak
    return peak, shifted, exp(shifted).sum(_axes(x, dim), keepdims=True)


@_rule("_softmax", "_safe_softmax")
def _softmax(x: Array, dim: int) -> Array:
    """A fused kernel rounds attention's weights before they meet v, and before they are divided."""
    _, shifted, total = _exponentials(x, dim)
    return narrow(exp(shifted) / total, "weights", default=True, any_scale=True)


@_rule("_log_softmax")
def _log_softmax(x: Array, dim: int) -> Array:
    _, shifted, total = _exponentials(x, dim)
    held = partial(narrow, allowance="log-sum", default=True, any_scale=True)
    return shifted - held(log(held(total)))


@_rule("logsumexp")
def _logsumexp(x: Array, dim: Dims, keepdim: bool = False) -> Array:
    peak, _, total = _exponentials(x, dim)
    return peak + log(narrow(total, "log-sum", default=True, any_scale=True))


@_rule("logcumsumexp", "_logcumsumexp")
def _running_logsumexp(x: Array, dim: int) -> Any:
    return _along(lambda rows: _logsumexp(_up_to_each(rows), -1)[..., 0], dim, x)


@_rule("_softmax_backward_data")
def _softmax_backward(grad_output: Array, output: Array, dim: int) -> Array:
    """Attention's gradient may take the sum from its rounded result."""
    held = partial(narrow, allowance="weights", default=True, any_scale=True)
    total = (output * held(grad_output)).sum(_axes(output, dim), keepdims=True)
    return held(output * (grad_output - held(total)))


def _product(
    x: Array, mat2: Array | None = None, vec: Array | None = None, tensor: Array | None = None
) -> Array:
    return x @ next(each for each in (mat2, vec, tensor) if each is not None)


def _added_to(x: Array, product: Array, beta: Any, alpha: Any) -> Array:
    """PyTorch may store the product before it adds."""
    scaled = _times(narrow(product, "product", default=True, any_scale=True), alpha)
    return scaled if isinstance(beta, int) and not beta else scaled + _times(x, beta)


OPERATIONS |= dict.fromkeys(("mm", "bmm", "mv", "dot"), _product) | {
    "addmm": lambda x, mat1, mat2, beta, alpha: _added_to(x, mat1 @ mat2, beta, alpha),
    "addmv": lambda x, mat, vec, beta, alpha: _added_to(x, mat @ vec, beta, alpha),
    "baddbmm": lambda x, batch1, batch2, beta, alpha: _added_to(x, batch1 @ batch2, beta, alpha),
    "_scaled_mm": lambda x, mat2, scale_a, scale_b, bias: (
        x @ mat2 * scale_a * scale_b + (0 if bias is None else bias)
    ),
}
