"""Running a kernel on one case, and all that can be wrong with what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from judge.kernels.formula import Formula
from judge.kernels.libraries import Library, read
from judge.kernels.narrowing import Policy
from judge.kernels.signature import Block, Extent, Values
from judge.kernels.verdict import Verdict, verdict_on
from judge.numerics.floats import Objects
from judge.text import plural

# Of a larger case, a check judges only some rows.
_MOST_CELLS = 1 << 19


@dataclass
class Trial:
    extent: Extent
    results: Sequence[Objects] = ()
    verdict: Verdict = field(default_factory=Verdict)
    fault: str = ""  # what kept the cells from being judged
    error: Exception | None = None  # what the kernel raised
    returned: Sequence[Any] = ()  # the kernel's own arrays

    @property
    def failure(self) -> str | None:
        """The kind of failure, which shrinking keeps."""
        if self.fault:
            return type(self.error).__name__ if self.error else "fault"
        return "cells" if self.verdict.wrong else None

    def has_changed(self) -> bool:
        """Whether its results have, since they were first read."""
        pairs = zip(map(read, self.returned), self.results, strict=True)
        return not all(now and now.values.tobytes() == then.tobytes() for now, then in pairs)


def judged(
    formula: Formula, extent: Extent, returned: Any, policy: Policy, library: Library | None = None
) -> Trial:
    """With a library, the kernel was called by a check."""
    names, results = formula.results, []
    if len(names) > 1 and not (isinstance(returned, tuple | list) and len(returned) == len(names)):
        return Trial(extent, fault=f"It must return {plural(len(names), 'result')}: {', '.join(names)}.")
    arrays = returned if len(names) > 1 else [returned]
    for name, array, outline, stored_as in zip(
        names, arrays, formula.outline(extent), policy.results, strict=True
    ):
        if stranger := library and library.stranger(array):
            return Trial(extent, fault=f"{name} is {stranger}.")
        if (reading := read(array)) is None:
            return Trial(extent, fault=f"{name} is of class {type(array).__name__}, and no array of numbers.")
        if reading.values.shape != outline.shape:
            return Trial(extent, fault=f"{name} has the shape {reading.values.shape}, not {outline.shape}.")
        if outline.is_real and reading.type_name not in (None, stored_as.name):
            fault = f"{name} has the type {reading.type_name}, not {stored_as.name}."
            return Trial(extent, fault=f"{fault} If that is meant, say so with result_dtype=.")
        results.append(reading.values.copy() if library else reading.values)
    blocks = _sample(extent, results) if library and extent.cells > _MOST_CELLS else None
    return Trial(extent, results, verdict_on(formula, extent, results, policy, only=blocks), returned=arrays)


def _sample(extent: Extent, results: Sequence[Objects]) -> list[Block]:
    """Rows that hold a nan, or only zeros, come first."""
    rank, suspects = len(extent.independent), list[int]()
    for each in results if rank else ():
        cells = np.asarray(each, np.float32).reshape(-1, extent.independent[-1], each[(0,) * rank].size)
        suspects += np.flatnonzero((np.isnan(cells).any(-1) | ~cells.any(-1)).any(0)).tolist()
    return extent.sampled_blocks(_MOST_CELLS, suspects)


@dataclass(frozen=True)
class Bench:
    """A kernel, with all that it takes to try it on a case."""

    kernel: Callable[..., Any]
    formula: Formula
    library: Library
    policy: Policy
    in_place: Sequence[str] = ()  # the arguments that it may change. Without a result, they are its results

    def arguments(self, values: Values, strided: bool | str | None = False) -> dict[str, Any]:
        return {
            each.name: values[each.name].item()
            if each.is_scalar
            else self.library.make(values[each.name], each.dtype, strided)
            for each in self.formula.signature.parameters
        }

    def call(self, arguments: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        with np.errstate(all="ignore"):
            returned = self.kernel(*arguments.values())
        if returned is None and self.in_place:
            written = [arguments[name] for name in self.in_place]
            return written if len(self.formula.results) > 1 else written[0]
        return returned

    def run(self, values: Values, strided: bool | str | None = False) -> Trial:
        __tracebackhide__ = True
        extent, arguments = Extent(self.formula.signature, values), self.arguments(values, strided)
        self.library.soil_free_memory(max(each.size for each in values.values()))
        try:
            returned = self.call(arguments)
            # A device reports a kernel's error only when its results are read.
            after = {name: read(each) for name, each in arguments.items() if name not in self.in_place}
        except Exception as error:
            if self.library.has_lists and self._may_raise(extent):
                return Trial(extent)
            called = f"\nIt was called with ({', '.join(arguments)})." if isinstance(error, TypeError) else ""
            return Trial(extent, fault=f"It raised {type(error).__name__}: {error}{called}", error=error)
        for name, reading in after.items():
            if reading is None or not np.array_equal(
                np.asarray(reading.values, float), values[name], equal_nan=True
            ):
                return Trial(
                    extent,
                    fault=f"It changed its argument {name}. If that is meant, say in_place=[{name!r}].",
                )
        return judged(self.formula, extent, returned, self.policy, self.library)

    def _may_raise(self, extent: Extent) -> bool:
        """Where a kernel would give nan or infinity, Python's own arithmetic raises."""
        unknown = [np.full(each.shape, np.nan) for each in self.formula.outline(extent)]
        return verdict_on(self.formula, extent, unknown, self.policy).unbounded > 0
