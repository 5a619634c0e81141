"""Convolutions and pools in any number of dimensions, and their gradients. Each is a gather of windows."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from judge.kernels.pytorch.kinks import winners
from judge.kernels.pytorch.movements import summed_into
from judge.numerics.array import Array
from judge.numerics.floats import Objects
from judge.numerics.functions import array, concatenate, take_along_axis, where, zeros
from judge.numerics.graph import check_size

Sizes = Sequence[int]
_PADDING, _BEYOND = -1, -2
_LOWEST = -1e38  # for padding, which never wins


def _each(given: Sizes, rank: int) -> list[int]:
    return list(given) * rank if len(given) == 1 else list(given)


def _taps(
    sizes: Sizes, counts: Sizes, kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes
) -> Objects:
    """For each of `counts` windows, the flat places of its taps in a grid of these sizes."""
    rank, axes = len(sizes), []
    for size, count, width, step, pad, gap in zip(
        sizes, counts, *(_each(x, rank) for x in (kernel, stride, padding, dilation)), strict=True
    ):
        at = np.arange(count)[:, None] * step + np.arange(width) * gap - pad
        axes.append(np.where(at >= size + pad, _BEYOND, np.where((at < 0) | (at >= size), _PADDING, at)))
    return _joined(sizes, axes)


def _joined(sizes: Sizes, axes: Sequence[Objects]) -> Objects:
    check_size((prod(each.size for each in axes),))
    places = np.zeros((1, 1), int)
    for size, axis in zip(sizes, axes, strict=True):
        outer, inner = places[:, None, :, None], axis[None, :, None, :]
        places = np.where((outer < 0) | (inner < 0), np.minimum(outer, inner), outer * size + inner)
        places = places.reshape(places.shape[0] * places.shape[1], -1)
    return places


def _gathered(x: Array, taps: Objects, rank: int) -> Array:
    """With the axes of the windows and of their taps last. Padding is 0."""
    flat = x.reshape(*x.shape[:-rank], prod(x.shape[-rank:]))
    check_size((*flat.shape[:-1], *taps.shape))
    return concatenate([flat, zeros((*flat.shape[:-1], 1))], -1)[..., np.maximum(taps, -1)]


def _scattered(values: Array, taps: Objects, sizes: Sizes) -> Array:
    """The transpose of `_gathered`."""
    lead, cells = values.shape[:-2], prod(sizes)
    places = np.where(taps < 0, -1, taps + cells * np.arange(prod(lead))[:, None, None])
    return summed_into(prod(lead) * cells, places, values).reshape(*lead, *sizes)


def _columns(x: Array, taps: Objects, groups: int) -> Array:
    """Batch, group, window, and the taps of all the group's channels."""
    windows = _gathered(x, taps, x.ndim - 2).reshape(len(x), groups, x.shape[1] // groups, *taps.shape)
    return windows.swapaxes(2, 3).reshape(len(x), groups, len(taps), x.shape[1] // groups * taps.shape[1])


def _grouped(y: Array, groups: int) -> Array:
    return y.reshape(len(y), groups, y.shape[1] // groups, prod(y.shape[2:]))


def _filters(weight: Array, groups: int) -> Array:
    return weight.reshape(groups, len(weight) // groups, prod(weight.shape[1:]))


def _correlated(x: Array, weight: Array, taps: Objects, groups: int) -> Array:
    return _filters(weight, groups) @ _columns(x, taps, groups).swapaxes(-1, -2)


def _spread(y: Array, weight: Array, taps: Objects, groups: int, sizes: Sizes) -> Array:
    """The transpose of `_correlated`."""
    parts = _grouped(y, groups).swapaxes(-1, -2) @ _filters(weight, groups)
    parts = parts.reshape(len(y), groups, len(taps), weight.shape[1], taps.shape[1]).swapaxes(2, 3)
    return _scattered(parts.reshape(len(y), groups * weight.shape[1], *taps.shape), taps, sizes)


def convolution(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Sizes,
    padding: Sizes,
    dilation: Sizes,
    transposed: bool,
    output_padding: Sizes,
    groups: int,
) -> Array:
    rank, kernel = x.ndim - 2, weight.shape[2:]
    axes = zip(
        x.shape[2:],
        kernel,
        *(_each(each, rank) for each in (stride, padding, dilation, output_padding)),
        strict=True,
    )
    sizes = [
        (n - 1) * step - 2 * pad + gap * (width - 1) + more + 1
        if transposed
        else (n + 2 * pad - gap * (width - 1) - 1) // step + 1
        for n, width, step, pad, gap, more in axes
    ]
    if transposed:
        y = _spread(x, weight, _taps(sizes, x.shape[2:], kernel, stride, padding, dilation), groups, sizes)
    else:
        y = _correlated(x, weight, _taps(x.shape[2:], sizes, kernel, stride, padding, dilation), groups)
        y = y.reshape(len(x), len(weight), *sizes)
    return y if bias is None else y + bias.reshape(-1, *[1] * rank)


def convolution_backward(
    grad_output: Array,
    x: Array,
    weight: Array,
    bias_sizes: Any,
    stride: Sizes,
    padding: Sizes,
    dilation: Sizes,
    transposed: bool,
    output_padding: Sizes,
    groups: int,
    output_mask: Sequence[bool],
) -> list[Array]:
    wide, narrow = (grad_output, x) if transposed else (x, grad_output)
    taps = _taps(wide.shape[2:], narrow.shape[2:], weight.shape[2:], stride, padding, dilation)
    by_input = (
        _correlated(grad_output, weight, taps, groups)
        if transposed
        else _spread(grad_output, weight, taps, groups, x.shape[2:])
    )
    columns, rows = (
        _columns(wide, taps, groups).swapaxes(0, 1),
        _grouped(narrow, groups).transpose(1, 2, 0, 3),
    )
    terms = len(x) * len(taps)
    by_weight = rows.reshape(groups, rows.shape[1], terms) @ columns.reshape(groups, terms, columns.shape[-1])
    return [by_input, by_weight, grad_output.sum((0, *range(2, x.ndim)))]


def _pool_taps(
    x: Array, rank: int, kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes, ceil_mode: bool
) -> Objects:
    stride, counts = stride or kernel, []
    for size, width, step, pad, gap in zip(
        x.shape[-rank:], *(_each(each, rank) for each in (kernel, stride, padding, dilation)), strict=True
    ):
        count = (size + 2 * pad - gap * (width - 1) - 1 + ceil_mode * (step - 1)) // step + 1
        # The last window must begin before the padding does.
        counts.append(count - (ceil_mode and (count - 1) * step >= size + pad))
    return _taps(x.shape[-rank:], counts, kernel, stride, padding, dilation)


def _adaptive_taps(sizes: Sizes, counts: Sizes) -> Objects:
    axes = []
    for size, count in zip(sizes, counts, strict=True):
        starts, ends = np.arange(count) * size // count, -(-np.arange(1, count + 1) * size // count)
        at = starts[:, None] + np.arange((ends - starts).max())
        axes.append(np.where(at < ends[:, None], at, _BEYOND))
    return _joined(sizes, axes)


def _largest(x: Array, taps: Objects, rank: int) -> list[Array]:
    windows = _gathered(x, taps, rank)
    winner = (-where(taps >= 0, windows, _LOWEST)).argsort()[..., :1]
    return [windows.max(-1, where=taps >= 0), take_along_axis(array(taps)[(None,) * (x.ndim - rank)], winner)]


def _to_the_winners(gradient: Array, x: Array, taps: Objects, rank: int) -> Array:
    wins = winners(where(taps >= 0, _gathered(x, taps, rank), _LOWEST))
    return _scattered(where(wins, gradient.reshape(*x.shape[:-rank], -1, 1), 0), taps, x.shape[-rank:])


def _to_all(gradient: Array, x: Array, taps: Objects, rank: int, divisors: Any) -> Array:
    shares = gradient.reshape(*x.shape[:-rank], -1) / divisors
    return _scattered(shares[..., None].repeat(taps.shape[1], -1), taps, x.shape[-rank:])


def pools(rank: int) -> dict[str, Any]:
    """By ATen's names."""

    def maximum(
        x: Array,
        kernel_size: Sizes,
        stride: Sizes,
        padding: Sizes,
        dilation: Sizes,
        ceil_mode: bool,
        grad_output: Array | None = None,
        indices: Any = None,
    ) -> Any:
        taps = _pool_taps(x, rank, kernel_size, stride, padding, dilation, ceil_mode)
        return _largest(x, taps, rank) if grad_output is None else _to_the_winners(grad_output, x, taps, rank)

    def average(
        x: Array,
        kernel_size: Sizes,
        stride: Sizes,
        padding: Sizes,
        ceil_mode: bool,
        count_include_pad: bool,
        divisor_override: int | None,
        grad_output: Array | None = None,
    ) -> Array:
        taps = _pool_taps(x, rank, kernel_size, stride, padding, [1], ceil_mode)
        divisors = divisor_override or (taps >= (_PADDING if count_include_pad else 0)).sum(-1)
        return (
            _gathered(x, taps, rank).sum(-1) / divisors
            if grad_output is None
            else _to_all(grad_output, x, taps, rank, divisors)
        )

    def adaptive_maximum(
        x: Array, output_size: Sizes = (), grad_output: Array | None = None, indices: Any = None
    ) -> Any:
        taps = _adaptive_taps(
            x.shape[-rank:], output_size if grad_output is None else grad_output.shape[-rank:]
        )
        return _largest(x, taps, rank) if grad_output is None else _to_the_winners(grad_output, x, taps, rank)

    def adaptive_average(x: Array, output_size: Sizes = (), grad_output: Array | None = None) -> Array:
        taps = _adaptive_taps(
            x.shape[-rank:], output_size if grad_output is None else grad_output.shape[-rank:]
        )
        divisors = (taps >= 0).sum(-1)
        return (
            _gathered(x, taps, rank).sum(-1) / divisors
            if grad_output is None
            else _to_all(grad_output, x, taps, rank, divisors)
        )

    rules = {
        f"max_pool{rank}d_with_indices": maximum,
        f"avg_pool{rank}d": average,
        f"adaptive_max_pool{rank}d": adaptive_maximum,
        f"_adaptive_avg_pool{rank}d": adaptive_average,
    }
    return rules | {f"{name}_backward": rule for name, rule in rules.items()}
