"""Traced runs of a reference on one input: the true one, and one for each way of its close choices."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from judge.execution import Limits
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem
from judge.references.running import METER, run_hosted, sources, text_of
from judge.tracing.messages import BRANCH, SEPARATOR, SIDES, Report, Request, Turn

_LIMITS = Limits(cpu_seconds=120, memory_mb=4096)
MOST_PATHS = 64
# For all replays of one input, in a report's units of work. A costly reference still gets the fewest.
_WORK, _FEWEST_REPLAYS = 4_000_000, 6
_START_WORK = 12_000
# A turned path may take so many times as long as the true one.
_PATIENCE, _LEAST_SECONDS = 20, 4
# So many paths in a row must bring no news, before the others are taken to bring none.
_QUIET_SAMPLES = 3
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


class Paths:
    """The distinct outcomes of the close choices. If there are too many to follow, they are only samples."""

    def __init__(self, problem: Problem, text: str, true: Trace) -> None:
        self._problem, self._text, self._true = problem, text, true
        self._replays = min(max(_WORK // max(true.report.work, 1), _FEWEST_REPLAYS), MOST_PATHS)
        self._found = {true.outcome: true}
        self._samples = 0
        self.leaning: list[Trace] = []
        self.is_complete = not true.turns or self._follow()
        if not self.is_complete:
            self._try_telling_paths()

    @property
    def traces(self) -> list[Trace]:
        return list(self._found.values())

    @property
    def is_sampled(self) -> bool:
        return self._samples > 0

    def more_samples(self) -> list[Trace]:
        """A few, or none once the replays are spent."""
        if self._samples >= max(self._replays // 2, _FEWEST_REPLAYS):
            return []
        return [self._sample() for _ in range(_QUIET_SAMPLES)]

    def ends(self, trace: Trace) -> list[Trace]:
        """The same path, with each printed number at the low end of its range, and at the high end."""
        sides = SIDES if trace.report.ends else ()
        return [trace.sides.get(side) or self._replay(replace(trace.request, side=side)) for side in sides]

    def _replay(self, request: Request) -> Trace:
        seconds = min(max(_PATIENCE * self._true.report.seconds, _LEAST_SECONDS), _LIMITS.cpu_seconds)
        # It may yet have to start again with the costly bound.
        limits = replace(_LIMITS, cpu_seconds=seconds)
        return traced(self._problem, self._text, request, limits)

    def _turned(self, **changes: Any) -> Trace:
        most_drawn = _MORE_CHOICES * len(self._true.turns) + _LEAST_CHOICES
        trace = self._replay(replace(self._true.request, most_drawn=most_drawn, **changes))
        self._found.setdefault(trace.outcome, trace)
        return trace

    def _sample(self) -> Trace:
        """Turn a random half or quarter of the choices."""
        self._samples += 1
        return self._turned(chance=0.25 if self._samples % 3 == 2 else 0.5, seed=self._samples)

    def _try_telling_paths(self) -> None:
        if not self.leaning:
            self.leaning = [self._turned(lean=side) for side in SIDES]
            self._turned(chance=1)
            self._sample()
            if len(self._found) > 1:
                self.more_samples()

    def _follow(self) -> bool:
        """Breadth first. Whether every outcome was reached."""
        if len(self._true.turns) > _FEWEST_REPLAYS:
            self._try_telling_paths()
            # The printed digits have settled, as at the end of a bisection.
            if len(self._found) == 1:
                return True
            if len(self._found) >= _FEWEST_REPLAYS - 1 or len(self._true.turns) > self._replays // 2:
                return False
        queue, idle, seen = [self._true], set[Turn](), set[frozenset[Turn]]()
        for parent in queue:
            held = dict(parent.request.turns)
            for turn in parent.turns:
                # A held choice comes up again where `==` went one way, and `<` then has two.
                turns = frozenset((held | dict([turn])).items())
                if turn in idle or turns in seen:
                    continue
                if len(seen) == self._replays:
                    return False
                seen.add(turns)
                child = self._turned(turns=tuple(sorted(turns)))
                if child.outcome == parent.outcome and set(child.turns) <= set(parent.turns):
                    idle.add(turn)
                else:
                    queue.append(child)
        # A choice that changes nothing alone may still matter together with others.
        outcomes = len(self._found)
        if idle and len(seen) > 1:
            self._try_telling_paths()
        return len(self._found) == outcomes
