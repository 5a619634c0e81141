"""Sums, products of matrices, maxima and orders of traced arrays."""

import operator
from collections.abc import Callable
from functools import cmp_to_key, partial, reduce
from math import prod
from typing import Any

import numpy as np

from judge.numerics.bound import REACH, Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Bools, Floats, Objects, quantum
from judge.numerics.primitives import TABLE
from judge.numerics.whole_bound import DEVIATES
from judge.tracing import choices, number_functions, steps
from judge.tracing.arrays import TracedArray, as_array, new_array, noise_in, traced
from judge.tracing.state import run
from judge.tracing.steps import has_zero, is_safe
from judge.tracing.tape import Term

Axis = int | tuple[int, ...] | None


def reduced(rule: Callable[[TracedArray], Any], x: Any, axis: Axis = None, keepdims: bool = False) -> Any:
    """Apply a rule that turns each row into a cell, over any axes."""
    x = as_array(x)
    if x.mid.ndim == 1 and axis is None and not keepdims:
        return rule(x)
    shape, every = x.mid.shape, range(x.mid.ndim)
    axes = list(every) if axis is None else [every[each] for each in np.atleast_1d(axis).tolist()]
    kept = [each for each in every if each not in axes]
    if axes != [len(shape) - 1]:
        rows = (*(shape[each] for each in kept), prod(shape[each] for each in axes))
        x = x.moved(lambda plane: plane.transpose(*kept, *axes).reshape(rows) if shape else plane[None])
    result = rule(x)
    return result.reshape([1 if at in axes else shape[at] for at in every]) if keepdims else result


def along(rule: Callable[[TracedArray], Any], x: Any, axis: int | None) -> Any:
    """Apply a rule that turns each row into a row."""
    if axis is None:
        return rule(as_array(x).moved(np.ravel))
    return rule(as_array(x).moved(lambda plane: plane.swapaxes(axis, -1))).swapaxes(axis, -1)


def _summed(rows: TracedArray, adding: Callable[..., Any], term_at: Callable[[int], Term]) -> Any:
    """The bound of `Number.__add__`, for all the joins at once."""
    mid, carried, mass, count = [adding(plane, -1) for plane in rows.planes[:4]]
    radius = np.asarray(carried + run.unit * abs(count * mass - adding(rows.count * rows.mass, -1)))
    run.count_array_additions(rows.mid.size)
    if has_zero(carried):
        step = quantum(rows.mid).min(-1, initial=np.inf, keepdims=mid.shape == rows.mid.shape)
        radius[(carried == 0) & (mass < step * run.exact_below)] = 0
    if not is_safe(radius):
        is_meant = (adding(~np.isfinite(rows.mid), -1) > 0) & np.isfinite(carried)
        radius = np.where(is_meant, 0, np.where(mass + radius < run.float_type.largest, radius, np.inf))
        mass = np.where(is_meant, 0, mass)
    noise = None
    if run.whole:
        noise = steps.with_fresh([adding(noise_in(rows), -2)], radius - carried, radius)
        radius = steps.tightened(mid, radius, noise)
    return new_array(mid, radius, term_at, noise, (mass, count), rows.mid.size)


def total(rows: TracedArray) -> Any:
    ids = rows.ids.copy().reshape(prod(rows.shape[:-1]), rows.shape[-1])
    return _summed(rows, np.add.reduce, lambda at: ("sum", *ids[at].tolist()))


def running_total(rows: TracedArray) -> Any:
    ids, length = rows.ids.flatten(), rows.shape[-1]

    def term_at(at: int) -> Term:
        return ("add", first + at - 1, ids.item(at)) if at % length else ids.item(at)

    result = _summed(rows, np.cumsum, term_at)
    first = result.ids.item(0) if ids.size else 0
    return result


def matmul(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    mid = np.asarray(a.mid @ b.mid)
    left, right, length = np.abs(a.mid), np.abs(b.mid), a.mid.shape[-1]
    mass = left @ right
    explained = left @ b.radius + a.radius @ right
    carried = explained + 3.0 * (a.radius @ b.radius)
    radius = np.asarray(carried + (length * run.unit * (mass + REACH * carried) + run.tiny))
    run.count_array_additions(mid.size * min(length, 16))
    ids = a.ids.copy(), b.ids.copy()
    if not is_safe(radius):  # infinities are followed term by term
        return total(operator.mul(*_paired(a, b))).reshape(mid.shape)
    if has_zero(carried):
        bounds = map(Bound, _as_matrices(a.mid, b.mid), _as_matrices(a.radius, b.radius))
        radius = TABLE["matmul"].bound(run.float_type, *bounds).radius.reshape(mid.shape)
    noise = None
    if run.whole:
        moved = product_noise(a, b).reshape(*mid.shape, DEVIATES)
        noise = steps.with_fresh([moved], radius - explained, radius)
        radius = steps.tightened(mid, radius, noise)

    def term_at(at: int) -> Term:
        rows, columns = np.broadcast_arrays(*_paired(*ids))
        place = np.unravel_index(at, rows.shape[:-1])
        return ("dot", *rows[place].tolist(), *columns[place].tolist())

    summed = mass, np.full(mid.shape, float(length))
    return new_array(mid, radius, term_at, noise, summed, a.mid.size + b.mid.size)


def _as_matrices(a: Any, b: Any) -> tuple[Any, Any]:
    return a[None] if a.ndim == 1 else a, b[:, None] if b.ndim == 1 else b


def _paired(a: Any, b: Any) -> tuple[Any, Any]:
    """For each cell of a product, its row and its column."""
    rows, columns = _as_matrices(a, b)
    return rows[..., :, None, :], columns.swapaxes(-1, -2)[..., None, :, :]


def product_noise(a: TracedArray, b: TracedArray) -> Floats:
    if b.ndim == 1:
        return np.asarray(b.mid @ noise_in(a) + a.mid @ noise_in(b))
    by_left = b.mid.swapaxes(-1, -2)[..., None, :, :] @ (noise_in(a)[None] if a.ndim == 1 else noise_in(a))
    flat = noise_in(b).reshape(*b.shape[:-1], b.shape[-1] * DEVIATES)
    return np.asarray(by_left + (a.mid @ flat).reshape(by_left.shape))


def _contest(name: str, rows: TracedArray) -> tuple[Objects, Bools, list[tuple[int, ...]]]:
    """The winners by `mid`, the cells that could win, and the rows in which that is in doubt."""
    run.work += 20 + rows.mid.size // 50
    mid, doubt = rows.mid if name == "max" else -rows.mid, MARGIN * rows.radius
    contends = mid + doubt >= (mid - doubt).max(-1, keepdims=True)
    is_clear = np.count_nonzero(contends) == prod(mid.shape[:-1]) and not np.isnan(mid).any()
    doubtful: Any = [] if is_clear else np.argwhere((contends.sum(-1) > 1) & (contends & (doubt > 0)).any(-1))
    return np.asarray(mid.argmax(-1)), contends, [tuple(each) for each in doubtful]


def extreme(name: str, rows: TracedArray) -> Any:
    winners, contends, doubtful = _contest(name, rows)
    result = rows[(*np.indices((*winners.shape, 1), sparse=True)[:-1], winners[..., None])]
    for row in doubtful:
        result[row] = reduce(partial(number_functions.extreme, name), rows[row][contends[row]].numbers())
    return result[..., 0]


def winner(name: str, rows: TracedArray) -> Any:
    """The lowest index wins a tie."""
    winners, contends, doubtful = _contest(name, rows)
    for row in doubtful:
        winners[row] = (max if name == "max" else min)(
            np.flatnonzero(contends[row]), key=rows[row].__getitem__
        )
    return winners[()]


def ranks(rows: TracedArray, *, ties_are_free: bool = False) -> Objects:
    """Integers that are ordered as the numbers are along each row, so that numpy can do the rest."""
    run.work += 30 + rows.mid.size // 10
    order = rows.mid.argsort(-1, kind="stable")
    mid, doubt = (np.take_along_axis(each, order, -1) for each in (rows.mid, MARGIN * rows.radius))
    is_nan = np.isnan(mid)
    mid, doubt = np.where(is_nan, np.inf, mid), np.where(is_nan, 0, doubt)
    highest = np.maximum.accumulate(mid + doubt, -1)
    lowest = np.minimum.accumulate((mid - doubt)[..., ::-1], -1)[..., ::-1]
    starts = np.ones(mid.shape, bool)
    starts[..., 1:] = highest[..., :-1] < lowest[..., 1:]
    starts |= is_nan  # which come last
    # Each cell of a group that may be equal gets the group's first place, until it is looked at.
    places = np.maximum.accumulate(np.where(starts, np.arange(mid.shape[-1]), 0), -1)
    found = np.empty_like(order)
    np.put_along_axis(found, order, places, -1)
    for *row, start in {(*each[:-1], places[tuple(each)]) for each in np.argwhere(~starts).tolist()}:
        at = tuple(row)
        members = np.flatnonzero(found[at] == start)
        if ties_are_free or rows.radius[at][members].any():
            found[at][members] += _ranks_within(rows[at][members].numbers(), members.tolist(), ties_are_free)
    return found


def _ranks_within(numbers: list[Any], places: list[int], ties_are_free: bool) -> list[int]:
    def ordering(first: int, second: int) -> int:
        a, b = numbers[first], numbers[second]
        order = -1 if a < b else 1 if b < a else 0
        if order or not ties_are_free:
            return order
        key = hash((choices.key_of(a.term, a.mid), *sorted((places[first], places[second]))))
        return choices.choose(key, lambda: 1, lambda taken: [-taken]) * (-1 if first < second else 1)

    order = sorted(range(len(numbers)), key=cmp_to_key(ordering))
    found = [0] * len(order)
    for place in range(1, len(order)):
        is_tie = not ordering(order[place - 1], order[place])
        found[order[place]] = found[order[place - 1]] if is_tie else place
    return found


def joint_ranks(*arrays: Any) -> list[Objects]:
    parts = [as_array(each) for each in arrays]
    whole = ranks(as_array(traced([each for part in parts for each in part.numbers()])))
    pieces = np.split(whole, np.cumsum([part.size for part in parts])[:-1])
    return [piece.reshape(part.shape) for piece, part in zip(pieces, parts, strict=True)]
