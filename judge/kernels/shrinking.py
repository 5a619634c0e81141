"""Making a failing case smaller and plainer."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from judge.kernels.hard_inputs import ROWS, HardInputs
from judge.kernels.signature import Integers, Values
from judge.kernels.trials import Trial

# A large case costs more to try, so it counts as several.
_MOST_TRIALS, _CELLS_PER_TRIAL, _MOST_SECONDS = 200, 20_000, 4


def shrunk(failed: Trial, inputs: HardInputs, run: Callable[[Values], Trial]) -> Trial:
    left, deadline = _MOST_TRIALS, time.monotonic() + _MOST_SECONDS
    for step in (_cuts, _plainer):
        candidates = step(failed, inputs)
        while (
            left > 0
            and time.monotonic() < deadline
            and (values := next(filter(inputs.is_legal, candidates), None))
        ):
            trial = run(values)
            left -= 1 + trial.extent.cells // _CELLS_PER_TRIAL
            if trial.failure == failed.failure:
                failed, candidates = trial, step(trial, inputs)
    return failed


def _cuts(failed: Trial, inputs: HardInputs) -> Iterator[Values]:
    """Keep the start or the end of one axis, at a size that the check allows."""
    sizes = dict(failed.extent.sizes)
    if inputs.has_rows and failed.extent.batch:
        sizes[ROWS] = failed.extent.batch[-1]
    for share in (0, 1 / 2, 3 / 4, 7 / 8, 1):
        for name, allowed in inputs.allowed.items():
            if smaller := allowed[: bisect_left(allowed, sizes.get(name, 0))]:
                names = [name, *(each for each, leader in inputs.followers.items() if leader == name)]
                kept = smaller[min(int(share * len(smaller)), len(smaller) - 1)]
                for part in (slice(kept), slice(-kept, None)):
                    yield _cut(failed.extent.values, inputs, sizes | dict.fromkeys(names, kept), names, part)


def _cut(values: Values, inputs: HardInputs, sizes: dict[str, int], names: list[str], part: slice) -> Values:
    cut = {}
    for each in inputs.signature.parameters:
        axes = inputs.axes(each) if ROWS in sizes else each.axes
        index: list[Any] = [part if axis in names else slice(None) for axis in axes]
        cut[each.name] = kept = values[each.name][(..., *index)]
        if isinstance(each.kind, Integers) and each.dtype is None and each.name not in inputs.scalars:
            cut[each.name] = np.asarray(np.minimum(kept, each.kind._highest(sizes)))
    return cut


def _plainer(failed: Trial, inputs: HardInputs) -> Iterator[Values]:
    """Turn one argument into zeros, ones, whole numbers or quarters: the first that it is not yet."""
    values = failed.extent.values
    for each in inputs.signature.parameters:
        if each.name in inputs.redrawn and each.name not in inputs.scalars:
            old = values[each.name]
            is_mask = old <= -inputs.storage.largest
            for plain in (
                np.zeros(old.shape),
                np.ones(old.shape),
                np.rint(old),
                np.round(old.clip(-1e30, 1e30) * 4) / 4,
            ):
                if np.array_equal(new := np.where(is_mask, old, inputs.fitted(plain + 0.0, each)), old):
                    break
                yield {**values, each.name: new}
