"""Traced runs of a reference on one input: the true one, and one for each way of its close choices."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

from judge.execution import Limits
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem
from judge.references.paths import Paths, Way
from judge.references.running import METER, native_output, run_hosted, sources, text_of
from judge.tracing.messages import BRANCH, SEPARATOR, SIDES, Report, Request, Turn

_LIMITS = Limits(cpu_seconds=120, memory_mb=4096)
# For all replays of one input, in a report's units of work.
_WORK = 4_000_000
_START_WORK = 12_000
# A turned path may take so many times as long as the true one.
_PATIENCE, _LEAST_SECONDS = 20, 4
# A turned path may meet so many times the true one's close choices, before the rest go the true way.
_MORE_CHOICES, _LEAST_CHOICES = 4, 100


class Untraceable(Exception):
    """The reference cannot be followed on this input. The message says where."""


class PathFails(Untraceable):
    """The reference crashes or does not end."""


@dataclass(frozen=True)
class Trace:
    request: Request
    text: str
    report: Report
    sides: dict[int, "Trace"] = field(default_factory=dict)  # those that its forks have shown

    @cached_property
    def turns(self) -> list[Turn]:
        return [(key, way) for key, way in self.report.turns]

    @property
    def held(self) -> tuple[Turn, ...]:
        return self.request.turns

    @property
    def outcome(self) -> tuple[str, int]:
        return self.text, self.report.ends


def _read(request: Request, stdout: bytes) -> Trace | None:
    output, found, plain = stdout.rpartition(SEPARATOR)
    is_whole = found and plain.endswith(b"}")
    return Trace(request, text_of(output), Report(**json.loads(plain))) if is_whole else None


def traced(problem: Problem, text: str, request: Request, limits: Limits = _LIMITS) -> Trace:
    outcome = run_hosted(problem, "tracing.main", asdict(request), text, limits)
    start, *branches = outcome.stdout.split(BRANCH)
    if outcome.status != "OK" or not (trace := _read(request, start + b"".join(branches[-1:]))):
        METER.seconds += outcome.cpu_seconds
        raise PathFails(f"{request.main}: {outcome.detail or 'it leaves without the usual ending'}")
    report = trace.report
    METER.seconds += (_START_WORK + report.work * (1 + len(branches) // 2)) / 1e6
    if report.needs_whole:
        return traced(problem, text, replace(request, whole=True), limits)
    # A number out of an array gives inf where a float raises. The ordinary run shows which this one is.
    may_be_numpys = report.divided_by_zero and not request.most_drawn and not request.divides_like_numpy
    if may_be_numpys and (report.has_crashed or trace.text != native_output(problem, text)):
        with suppress(Untraceable):
            other = traced(problem, text, replace(request, divides_like_numpy=True), limits)
            if report.has_crashed or other.text == native_output(problem, text):
                return other
    if report.refusal:
        raise (PathFails if report.has_crashed else Untraceable)(report.refusal)
    for side, branch in zip(SIDES, branches[:-1], strict=False):
        end = _read(replace(request, side=side), start + branch)
        if end and not end.report.refusal and not end.report.needs_whole:
            trace.sides[side] = end
    return trace


def true_trace(problem: Problem, text: str, precision: Precision) -> Trace:
    options = problem.ties, problem.equal_sums_tie, problem.abs_tol, problem.rel_tol
    return traced(problem, text, Request(next(iter(sources(problem))), precision, *options))


class TracedPaths(Paths[Trace]):
    def __init__(self, problem: Problem, text: str, true: Trace) -> None:
        self._problem, self._text = problem, text
        super().__init__(true, _WORK // max(true.report.work, 1))

    def ends(self, trace: Trace) -> list[Trace]:
        """The same path, with each printed number at the low end of its range, and at the high end."""
        sides = SIDES if trace.report.ends else ()
        return [trace.sides.get(side) or self._run(replace(trace.request, side=side)) for side in sides]

    def _run(self, request: Request) -> Trace:
        seconds = min(max(_PATIENCE * self.true.report.seconds, _LEAST_SECONDS), _LIMITS.cpu_seconds)
        # It may yet have to start again with the costly bound.
        return traced(self._problem, self._text, request, replace(_LIMITS, cpu_seconds=seconds))

    def replay(self, way: Way) -> Trace:
        most_drawn = _MORE_CHOICES * len(self.true.turns) + _LEAST_CHOICES
        return self._run(replace(self.true.request, most_drawn=most_drawn, **way._asdict()))
