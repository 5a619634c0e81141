"""Positive evidence of float32. Its ranges are so wide that passing them proves little."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

import numpy as np

from judge.diagnosis.forecasts import TracedCase
from judge.diagnosis.memo import remembered
from judge.diagnosis.printed_cells import PrintedCells
from judge.numerics.array import Array
from judge.numerics.floats import Bools, Floats
from judge.numerics.graph import Node, ancestry
from judge.numerics.precisions import FLOAT32
from judge.numerics.primitives import INPUT
from judge.problems.trace import arrays_in

_FAR = 3  # steps: no rounding rule errs by as much
_COARSE = 32  # steps between neighbouring floats, so that few other numbers hit one by chance
_ENOUGH = 3
_ENOUGH_FLIPS = 12


class _Float32Part(NamedTuple):
    """Which part of a program is in float32."""

    extent: Literal["all", "input", "value", "up to value"]
    name: str = ""

    def nodes(self, traced: TracedCase) -> Container[Node]:
        if not self.name:
            return {node for node in ancestry(traced.nodes) if self.extent == "all" or node.op is INPUT}
        value = traced.named.get(self.name)
        chosen = [value.node] if isinstance(value, Array) else []
        return set(chosen if self.extent == "value" else ancestry(chosen))

    def cells(self, traced: TracedCase) -> Floats:
        def run() -> Floats:
            return np.asarray(np.rint(traced.run(traced.named, self.nodes(traced))))

        return remembered((traced.ready, self), run, lambda made: made.nbytes)


class _Cells:
    """The cells of many outputs in a row."""

    def __init__(self, outputs: list[PrintedCells]) -> None:
        self._traced = [each.traced for each in outputs]
        self.printed = np.concatenate([each.printed for each in outputs])
        self.answer = np.concatenate([each.traced.answer for each in outputs])
        self.wrong = np.concatenate([each.wrong for each in outputs])

    def _model(self, part: _Float32Part) -> tuple[Floats, Floats]:
        """What such a program prints, and its error. That is 0 where nothing can be compared."""
        model = np.concatenate([part.cells(traced) for traced in self._traced])
        return model, np.where(np.isfinite(model + self.printed), np.abs(model - self.answer), 0)

    def err_like(self, part: _Float32Part) -> bool:
        model, error = self._model(part)
        far = error >= _FAR + 1e-12 * np.abs(self.answer)
        # Another order of operations gives other errors, but storing the same value gives the same.
        same = far & self.wrong & (np.abs(self.printed - model) <= 1 + 0.05 * error)
        return bool(same.sum() >= max(_ENOUGH, far.sum() / 4) and self.wrong[far].mean() >= 0.6)

    def flip_like(self, part: _Float32Part) -> bool:
        """For where only roundings flip. Noise flips them both ways, and a mistake pushes one way."""
        _, error = self._model(part)
        grew = (np.abs(self.printed) > np.abs(self.answer))[self.wrong]
        is_noise = grew.size >= _ENOUGH_FLIPS and 0.25 <= grew.mean() <= 0.75
        shared = (self.wrong & (error > 0)).sum()
        alike = shared >= 0.4 * max(self.wrong.sum(), (error > 0).sum())
        return bool(is_noise and alike and (error >= _FAR).sum() < _ENOUGH)


def shows_float32(failing: Iterable[PrintedCells], passing: Iterable[PrintedCells]) -> bool:
    suspects = list(failing)
    outputs, traced = [*suspects, *passing], suspects[0].traced
    everything, failed = _Cells(outputs), _Cells(suspects)
    whole = [_Float32Part("all"), _Float32Part("input")]
    names = arrays_in(traced.named)
    parts = [
        each for name in names for each in (_Float32Part("value", name), _Float32Part("up to value", name))
    ]
    with np.errstate(all="ignore"):
        return (
            any(_is_on_the_grid(outputs, field) for field in range(len(traced.counts)))
            or any(everything.err_like(each) or everything.flip_like(each) for each in whole)
            or any(failed.err_like(each) and everything.err_like(each) for each in parts)
        )


def _is_on_the_grid(outputs: list[PrintedCells], field: int) -> bool:
    """Whether a field's large values, right or wrong, are float32 numbers though the answers are not."""
    parts = [
        [
            each.traced.by_field(cells)[field]
            for cells in (each.printed, each.traced.answer, each.traced.scale)
        ]
        for each in outputs
    ]
    printed, answer, scale = np.concatenate(parts, axis=1)

    def held(steps: Floats) -> Bools:
        near = 0.51 + 1e-15 * np.abs(steps)
        as_value = np.abs(FLOAT32.store(steps / scale) * scale - steps) <= near
        return np.asarray(as_value | (np.abs(FLOAT32.store(steps) - steps) <= near))

    telling = (np.abs(printed) * FLOAT32.unit >= _COARSE) & ~held(answer)
    return np.unique(printed[telling]).size >= _ENOUGH and bool(held(printed)[telling].mean() >= 0.9)
