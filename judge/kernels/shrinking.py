"""Making a failing case smaller and plainer."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from judge.kernels.hard_inputs import ROWS, HardInputs
from judge.kernels.signature import Integers, Tensor, Values
from judge.kernels.trials import Trial

# A large case costs more to try, so it counts as several.
_MOST_TRIALS, _CELLS_PER_TRIAL = 200, 20_000


def shrunk(failed: Trial, inputs: HardInputs, run: Callable[[Values], Trial]) -> Trial:
    left = _MOST_TRIALS
    for step in (_cuts, _plainer):
        candidates = step(failed, inputs)
        while left > 0 and (values := next(candidates, None)):
            trial = run(values)
            left -= 1 + trial.extent.cells // _CELLS_PER_TRIAL
            if trial.failure == failed.failure:
                failed, candidates = trial, step(trial, inputs)
    return failed


def _cuts(failed: Trial, inputs: HardInputs) -> Iterator[Values]:
    """Keep the start or the end of one axis, at a size that the check allows."""
    sizes = failed.extent.sizes | ({ROWS: failed.extent.batch[-1]} if inputs.has_rows else {})
    for share in (0, 1 / 2, 3 / 4, 7 / 8, 1):
        for name, allowed in inputs.allowed.items():
            smaller = [each for each in allowed if each < sizes[name]]
            if smaller:
                kept = smaller[min(int(share * len(smaller)), len(smaller) - 1)]
                for part in (slice(kept), slice(-kept, None)):
                    yield _cut(failed.extent.values, inputs, sizes | {name: kept}, name, part)


def _cut(values: Values, inputs: HardInputs, sizes: dict[str, int], name: str, part: slice) -> Values:
    cut = {}
    for each in inputs.signature.parameters:
        index: list[Any] = [part if axis == name else slice(None) for axis in inputs.axes(each)]
        cut[each.name] = values[each.name][(..., *index)]
        if isinstance(each.kind, Integers) and each.name not in inputs.scalars:
            cut[each.name] = np.asarray(cut[each.name].clip(0, each.kind._highest(sizes)))
    return cut


def _plainer(failed: Trial, inputs: HardInputs) -> Iterator[Values]:
    """Turn one argument into zeros, ones, whole numbers or quarters: the first that it is not yet."""
    values = failed.extent.values
    for each in inputs.signature.parameters:
        if isinstance(each.kind, Tensor) and each.name not in inputs.scalars:
            old = values[each.name]
            for plain in (np.zeros(old.shape), np.ones(old.shape), np.rint(old), np.rint(4 * old) / 4):
                if np.array_equal(new := inputs.fitted(plain + 0.0, each.kind), old):
                    break
                yield {**values, each.name: new}
