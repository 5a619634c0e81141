"""Cropping a model's tensors, so that it still gives some cells of its full results.

Each crop is found by trial. It holds if the same cells come from two crops that differ, and if nan in what
is left out reaches none of them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product, takewhile
from math import prod
from typing import NamedTuple

import torch

from judge.kernels.signature import sampled_rows
from judge.models.candidate import selected

Tensors = Sequence[torch.Tensor]
Axes = dict[int, int]  # an axis of some of the tensors, by their places

# A sample shrinks towards so many cells, over all arguments and results.
WANTED_CELLS = 1 << 19
_TRIAL_CELLS, _TRIAL_ROWS = 1 << 21, range(3, 300)
_FEWEST_ROWS = 2
_MOST_GROUPS = 64
# A window's sides leave out a multiple of this, so that the usual strides keep their phase.
_PERIOD = 24
_WINDOW_SIDES = (_PERIOD, 4 * _PERIOD)
_LAST_INT32 = (1 << 31) - 1


class Cut(NamedTuple):
    """The same indices along an axis of some arguments, and what they give along an axis of each result."""

    axes: Axes
    indices: Sequence[int]
    result_axes: Sequence[int]
    result_size: int  # in the full results
    result_indices: Sequence[int]  # likewise
    valid: Sequence[int] | None = None  # where those lie in the crop's results. None if each row gives one


@dataclass
class Sample:
    run: Callable[[Tensors], Tensors]
    tensors: Tensors
    cuts: list[Cut] = field(default_factory=list)

    def cropped(self, tensors: Tensors, *more: Cut) -> list[torch.Tensor]:
        cuts = [*self.cuts, *more]
        return [
            selected(tensor, {cut.axes[at]: cut.indices for cut in cuts if at in cut.axes}).clone()
            for at, tensor in enumerate(tensors)
        ]

    def results(self, cropped: Tensors) -> list[torch.Tensor]:
        return [
            selected(result, {cut.result_axes[at]: cut.valid for cut in self.cuts if cut.valid})
            for at, result in enumerate(self.run(cropped))
        ]

    def argument_cells(self) -> int:
        def size(at: int, axis: int, full: int) -> int:
            return next((len(cut.indices) for cut in self.cuts if cut.axes.get(at) == axis), full)

        return sum(
            prod(size(at, *each) for each in enumerate(tensor.shape))
            for at, tensor in enumerate(self.tensors)
        )

    def cells(self) -> int:
        if (cells := self.argument_cells()) > _TRIAL_CELLS << 3:
            return cells
        return cells + sum(each.numel() for each in self.run(self.cropped(self.tensors)))

    def free_groups(self) -> Iterator[Axes]:
        """Axes of one size that may have to shrink together, the longest first."""
        taken = {pair for cut in self.cuts for pair in cut.axes.items()}
        for size in sorted({size for each in self.tensors for size in each.shape if size > 3}, reverse=True):
            choices = [
                [*((at, axis) for axis, own in enumerate(each.shape) if own == size), None]
                for at, each in enumerate(self.tensors)
            ]
            groups = (dict(filter(None, each)) for each in islice(product(*choices), _MOST_GROUPS))
            yield from (each for each in groups if each and taken.isdisjoint(each.items()))

    def size_of(self, axes: Axes) -> int:
        at, axis = next(iter(axes.items()))
        return self.tensors[at].shape[axis]

    def trial(self, axes: Axes, indices: Sequence[int], poisoned: Sequence[int] = ()) -> Tensors:
        """No results at all if the model refuses this crop."""
        cropped = self.cropped(self.tensors, Cut(axes, indices, (), 0, ()))
        for at, axis in axes.items():
            if poisoned and cropped[at].is_floating_point():
                cropped[at].index_fill_(axis, torch.tensor(poisoned), torch.nan)
        try:
            return self.results(cropped)
        except Exception:
            return []


def _changed_axes(first: Tensors, second: Tensors) -> list[int] | None:
    """Of each result, the one axis whose size differs."""
    if not first or [each.ndim for each in first] != [each.ndim for each in second]:
        return None
    changed = [
        [at for at in range(a.ndim) if a.shape[at] != b.shape[at]] for a, b in zip(first, second, strict=True)
    ]
    return [each[0] for each in changed] if all(len(each) == 1 for each in changed) else None


def _agreeing(
    first: Tensors, second: Tensors, axes: Sequence[int], here: Sequence[int], there: Sequence[int]
) -> list[bool]:
    """For each pair of slices, whether they are equal but for rounding."""
    agrees = torch.ones(len(here), dtype=torch.bool)
    for a, b, axis in zip(first, second, axes, strict=True):
        noise = torch.finfo(a.dtype).eps ** 0.5 if a.is_floating_point() else 0
        a, b = (selected(each, {axis: at}).float().movedim(axis, 0) for each, at in ((a, here), (b, there)))
        scale = float(a.nan_to_num(0, 0, 0).abs().mean())
        agrees &= torch.isclose(a, b, noise, noise * scale, equal_nan=True).reshape(len(here), -1).all(-1)
    return agrees.tolist()


def _rows(sample: Sample, axes: Axes) -> Cut | None:
    """If each index gives one slice of the results, wherever it stands and whatever stands beside it."""
    size = sample.size_of(axes)
    count = min(max(_TRIAL_CELLS * size // sample.argument_cells(), _TRIAL_ROWS.start), _TRIAL_ROWS.stop)
    rows = sampled_rows(size, count)
    few = sample.trial(axes, [rows[-1], rows[0]])
    many = sample.trial(axes, rows, poisoned=range(1, len(rows) - 1)) if few else []
    if not (changed := _changed_axes(few, many)):
        return None
    sizes = {(a.shape[at], b.shape[at]) for a, b, at in zip(few, many, changed, strict=True)}
    if sizes != {(2, len(rows))} or not all(_agreeing(few, many, changed, [0, 1], [len(rows) - 1, 0])):
        return None
    return Cut(axes, rows, changed, size, rows)


def _window(side: int, sample: Sample, axes: Axes) -> Cut | None:
    """Both ends of an axis, if the results near them draw on nothing else, as a convolution's do."""
    size = sample.size_of(axes)
    head, tail = range(side), range(size - side - size % _PERIOD, size)
    if size < 2 * (side + _PERIOD):
        return None
    short = sample.trial(axes, [*head, *tail])
    middle = range(side, side + _PERIOD)
    long = sample.trial(axes, [*head, *middle, *tail], poisoned=middle) if short else []
    if not (changed := _changed_axes(short, long)):
        return None
    sizes = {(a.shape[at], b.shape[at]) for a, b, at in zip(short, long, changed, strict=True)}
    (length, longer), *others = sizes
    # The other half belongs to the other end.
    ends = range(length * side // (side + len(tail))), range(length - 1, length // 2, -1)

    def agreeing(end: range, shift: int) -> int:
        agrees = _agreeing(short, long, changed, end, [at + shift for at in end]) if end else []
        return len(list(takewhile(bool, agrees)))

    first, last = agreeing(ends[0], 0), agreeing(ends[1], longer - length)
    if others or longer < length or not first:
        return None
    full = length + (longer - length) * (tail.start - side) // _PERIOD
    valid = [*range(first), *range(length - last, length)]
    return Cut(axes, [*head, *tail], changed, full, [*range(first), *range(full - last, full)], valid)


def _with_rows(sample: Sample, cut: Cut, count: int) -> Cut:
    """An index of 32 bits goes wrong at the first cell past its range, so those rows come first."""
    places = [(sample.tensors[at], axis) for at, axis in cut.axes.items()]
    overflows = [
        cell // each.stride(axis) % cut.result_size
        for each, axis in places
        for cell in (_LAST_INT32, _LAST_INT32 + 1)
        if each.numel() > cell and each.stride(axis)
    ]
    rows = sampled_rows(cut.result_size, count, overflows)
    return cut._replace(indices=rows, result_indices=rows)


def _add_cuts(
    sample: Sample, find: Callable[[Sample, Axes], Cut | None], is_enough: Callable[[], bool]
) -> None:
    tried: list[Axes] = []
    while not is_enough() and (
        axes := next((each for each in sample.free_groups() if each not in tried), None)
    ):
        tried.append(axes)
        cut = find(sample, axes)
        taken = {pair for each in sample.cuts for pair in enumerate(each.result_axes)}
        if cut and taken.isdisjoint(enumerate(cut.result_axes)):
            sample.cuts.append(cut if cut.valid else _with_rows(sample, cut, _FEWEST_ROWS))


def sample_of(run: Callable[[Tensors], Tensors], tensors: Tensors) -> Sample:
    """As small as it can be made, and then with as many rows as its size allows."""
    sample = Sample(run, tensors)
    if sample.argument_cells() <= WANTED_CELLS and sample.cells() <= WANTED_CELLS:
        return sample
    _add_cuts(sample, _rows, lambda: False)
    for side in _WINDOW_SIDES:
        _add_cuts(sample, partial(_window, side), lambda: sample.cells() <= WANTED_CELLS)
    while sample.cells() <= WANTED_CELLS // 2 and (
        growing := [cut for cut in sample.cuts if not cut.valid and len(cut.indices) < cut.result_size]
    ):
        cut = min(growing, key=lambda each: len(each.indices))
        sample.cuts[sample.cuts.index(cut)] = _with_rows(sample, cut, 2 * len(cut.indices))
    return sample
