"""From a reference program and an input to the plain data that outputs are compared with."""

from dataclasses import replace
from functools import cached_property, lru_cache

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.errors import AuthorError
from judge.files import label
from judge.numerics.precisions import Precision
from judge.problems.input_writer import clean_text
from judge.problems.problem import Problem
from judge.references.black_box import from_nudges
from judge.references.from_traces import FromTraces
from judge.references.nudging import Nudged, nudged
from judge.references.running import METER, indented, native_output, native_run
from judge.references.solved import Solved
from judge.references.traces import Untraceable, true_trace

# A right solution may be this many times slower than the reference.
_SLOWER = 4


@lru_cache(maxsize=64)
def expect_of_program(problem: Problem, text: str, precision: Precision) -> Expected:
    """By tracing where that gives bounds, and else from nudged inputs."""
    native = native_output(problem, text)
    if not native.strip():
        raise AuthorError(f"the reference {label(problem.program_path)} prints nothing for:{indented(text)}")

    def as_black_box(reason: str, runs: Nudged | None = None) -> Expected:
        runs = nudged(problem, text, precision) if runs is None else runs
        return replace(from_nudges(problem, text, native, runs, precision), untraced=reason)

    if not problem.is_traced:
        return as_black_box(f"{problem.program_path.name} is not traced")
    if precision == "exact" and (usual := expect_of_program(problem, text, problem.precision)).untraced:
        return usual
    try:
        traces = FromTraces(problem, text, native, true_trace(problem, text, precision))
    except Untraceable as refusal:
        return as_black_box(f"tracing ends at {refusal}")
    try:
        expected = traces.expected()
    except Untraceable as loss:
        expected = traces.unbounded(str(loss))
    if expected.excused and not expected.advisory and (runs := nudged(problem, text, precision)):
        # A bound may be far wider than the errors that really arise.
        sharper = as_black_box(expected.excuse or "", runs)
        if sharper.judged > expected.judged or sharper.advisory:
            return sharper
    if precision == "exact" or traces.is_agreed(expected):
        return expected
    wrong = compare(expected, native).mismatch
    return as_black_box(f"tracing does not give line {wrong and wrong.line} of its output")


class SolvedByProgram(Solved):
    kind = "program"

    @cached_property
    def _clean_text(self) -> str:
        return clean_text(self.problem, self.case)

    def _expect(self, precision: Precision) -> Expected:
        before = METER.seconds
        try:
            return expect_of_program(self.problem, self._clean_text, precision)
        finally:
            self.seconds += METER.seconds - before

    @property
    def passing_output(self) -> str:
        return native_output(self.problem, self._clean_text)

    @property
    def untraced(self) -> str:
        return self.expected().untraced

    @property
    def is_quick(self) -> bool:
        return native_run(self.problem, self._clean_text).cpu_seconds * _SLOWER <= self.problem.time_limit

    def remark(self) -> str | None:
        """Where the program's own floats give another text than its answer, apart from digits in full."""
        expected = self.expected()
        in_full = {at: each for at, each in expected.widened.items() if expected.place(at).spelling == "any"}
        strict = replace(
            expected, widened=in_full, excused=frozenset(), others=(), outline=None, doubted=None
        )
        if not (wrong := compare(strict, self.passing_output).mismatch):
            return None
        cause = f" A close choice at {expected.close_choice} decides it." if expected.close_choice else ""
        return (
            f"this is the answer in exact arithmetic.{cause} In floats, "
            f"{self.problem.program_path.name} prints {wrong.got} for {wrong.answer} on line {wrong.line}"
        )
