"""Running a kernel on one case, and all that can be wrong with what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from judge.kernels.formula import Formula
from judge.kernels.libraries import Library, read
from judge.kernels.narrowing import Policy
from judge.kernels.signature import Extent, Values
from judge.kernels.verdict import Verdict, verdict_on
from judge.numerics.floats import Objects
from judge.text import plural


@dataclass
class Trial:
    extent: Extent
    results: Sequence[Objects] = ()
    verdict: Verdict = field(default_factory=Verdict)
    fault: str = ""  # what kept the cells from being judged
    error: Exception | None = None  # what the kernel raised

    @property
    def failure(self) -> str | None:
        """The kind of failure, which shrinking keeps."""
        if self.fault:
            return type(self.error).__name__ if self.error else "fault"
        return "cells" if self.verdict.wrong else None


def judged(formula: Formula, extent: Extent, returned: Any, policy: Policy, library: Library | None) -> Trial:
    names = formula.results
    if len(names) > 1 and not (isinstance(returned, tuple | list) and len(returned) == len(names)):
        return Trial(extent, fault=f"It must return {plural(len(names), 'result')}: {', '.join(names)}.")
    results = []
    arrays = returned if len(names) > 1 else [returned]
    for name, array, (shape, is_real) in zip(names, arrays, formula.outline(extent), strict=True):
        if stranger := library and library.stranger(array):
            return Trial(extent, fault=f"{name} is {stranger}.")
        if (reading := read(array)) is None:
            return Trial(extent, fault=f"{name} is of class {type(array).__name__}, and no array of numbers.")
        if reading.values.shape != shape:
            return Trial(extent, fault=f"{name} has the shape {reading.values.shape}, not {shape}.")
        if is_real and reading.type_name not in (None, policy.result.name):
            fault = f"{name} has the type {reading.type_name}, not {policy.result.name}."
            return Trial(extent, fault=f"{fault} If that is meant, say so with result_dtype=.")
        results.append(reading.values)
    return Trial(extent, results, verdict_on(formula, extent, results, policy))


def run(
    kernel: Callable[..., Any], formula: Formula, library: Library, policy: Policy, values: Values
) -> Trial:
    __tracebackhide__ = True
    extent = Extent(formula.signature, values)
    arguments = {
        each.name: values[each.name].item() if each.is_scalar else library.make(values[each.name])
        for each in formula.signature.parameters
    }
    library.soil_free_memory(max(each.size for each in values.values()))
    try:
        with np.errstate(all="ignore"):
            returned = kernel(*arguments.values())
        # A device reports a kernel's error only when its results are read.
        after = {name: read(each) for name, each in arguments.items()}
    except Exception as error:
        if library.has_lists and _may_raise(formula, extent, policy):
            return Trial(extent)
        called = f"\nIt was called with ({', '.join(arguments)})." if isinstance(error, TypeError) else ""
        return Trial(extent, fault=f"It raised {type(error).__name__}: {error}{called}", error=error)
    for name, reading in after.items():
        if reading is None or not np.array_equal(np.asarray(reading.values, np.float64), values[name]):
            return Trial(extent, fault=f"It changed its argument {name}.")
    return judged(formula, extent, returned, policy, library)


def _may_raise(formula: Formula, extent: Extent, policy: Policy) -> bool:
    """Where a kernel would give nan or infinity, Python's own arithmetic raises."""
    unknown = [np.full(shape, np.nan) for shape, _ in formula.outline(extent)]
    return verdict_on(formula, extent, unknown, policy).excused > 0
