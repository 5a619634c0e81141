"""Positive evidence of float32. Its ranges are so wide that passing them proves little."""

from collections.abc import Iterable

import numpy as np

from judge.diagnosis.exhibits import Exhibit
from judge.numerics.floats import FLOAT32, Bools, Floats

# Programs that read and compute in float32, and those that only keep their input in it.
_PROGRAMS = (("float32", "float32"), ("float32", "float64"))
_FAR = 3  # steps: no rounding rule errs by as much
_COARSE = 32  # steps between neighbouring floats, so that few other numbers hit one by chance
_ENOUGH = 3
_ENOUGH_FLIPS = 12


def shows_float32(failing: Iterable[Exhibit], passing: Iterable[Exhibit]) -> bool:
    exhibits = [*failing, *passing]
    printed = np.concatenate([each.printed for each in exhibits])
    answer = np.concatenate([each.sheet.answer for each in exhibits])
    wrong = np.concatenate([each.wrong for each in exhibits])
    with np.errstate(all="ignore"):
        for program in _PROGRAMS:
            model = np.rint(np.concatenate([each.sheet.simulated(None, *program) for each in exhibits]))
            known = np.isfinite(model) & np.isfinite(printed)
            if _errs_alike(printed[known], model[known], answer[known], wrong[known]):
                return True
        return any(_is_on_the_grid(exhibits, field) for field in range(len(exhibits[0].sheet.counts)))


def _errs_alike(printed: Floats, model: Floats, answer: Floats, wrong: Bools) -> bool:
    error = np.abs(model - answer)
    far = error >= _FAR + 1e-12 * np.abs(answer)
    if far.sum() >= _ENOUGH:
        # Another order of operations gives other errors, but reading the input gives the same.
        same = far & wrong & (np.abs(printed - model) <= 1 + 0.05 * error)
        return bool(same.sum() >= max(_ENOUGH, far.sum() / 4) and wrong[far].mean() >= 0.6)
    # Only roundings flip. Noise flips them both ways, where a mistake pushes one way.
    grew = (np.abs(printed) > np.abs(answer))[wrong]
    shared = (wrong & (error > 0)).sum()
    is_noise = grew.size >= _ENOUGH_FLIPS and 0.25 <= grew.mean() <= 0.75
    return bool(is_noise and shared >= 0.4 * max(wrong.sum(), (error > 0).sum()))


def _is_on_the_grid(exhibits: list[Exhibit], field: int) -> bool:
    """Whether a field's large values, right or wrong, are float32 numbers though the answers are not."""
    printed, answer, scale = (
        np.concatenate([each.sheet.by_field(pick(each))[field] for each in exhibits])
        for pick in (lambda e: e.printed, lambda e: e.sheet.answer, lambda e: e.sheet.scale)
    )

    def held(steps: Floats) -> Bools:
        near = 0.51 + 1e-15 * np.abs(steps)
        as_value = np.abs(FLOAT32.store(steps / scale) * scale - steps) <= near
        return np.asarray(as_value | (np.abs(FLOAT32.store(steps) - steps) <= near))

    telling = (np.abs(printed) * FLOAT32.unit >= _COARSE) & ~held(answer)
    return np.unique(printed[telling]).size >= _ENOUGH and bool(held(printed)[telling].mean() >= 0.9)
