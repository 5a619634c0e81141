"""Traced runs of a reference on one input: the true one, and one for each way of its close choices."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

from judge.errors import AuthorError
from judge.execution import Limits
from judge.files import label
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem
from judge.programs.running import indented, run_hosted, sources, text_of
from judge.tracing.messages import BRANCH, SEPARATOR, SIDES, Report, Request, Turn

_LIMITS = Limits(cpu_seconds=120, memory_mb=4096)
MOST_PATHS = 64
# For all replays of one input, in a report's units of work. A costly reference still gets the fewest.
_WORK, _FEWEST_REPLAYS = 4_000_000, 6
# A turned path may take so many times as long as the true one.
_PATIENCE, _LEAST_SECONDS = 20, 4
_WAY_OUT = (
    "Write that step with arithmetic, math or numpy. Or set traced=False in the problem, with abs_tol or "
    "rel_tol, to compare with its plain output."
)


class Untraceable(AuthorError):
    """The reference cannot be followed on this input."""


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
    name = label(problem.program_path)
    if outcome.status != "OK" or not (trace := _read(request, start + b"".join(branches[-1:]))):
        cause = outcome.detail or "it leaves without Python's usual ending"
        way_out = "Give it smaller inputs." if outcome.status in ("TLE", "MLE") else _WAY_OUT
        raise Untraceable(
            f"the reference {name} cannot be traced: {cause}. {way_out}{indented(outcome.stderr)}"
        )
    report = trace.report
    if report.needs_whole:
        return traced(problem, text, replace(request, whole=True), limits)
    if report.refusal:
        folder = name.removesuffix(request.main)
        raise Untraceable(f"the reference cannot be followed at {folder}{report.refusal}.\n{_WAY_OUT}")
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
        self.is_complete = not true.turns or self._follow()
        if not self.is_complete:
            self._sample(max(self._replays // 4, _FEWEST_REPLAYS))

    @property
    def traces(self) -> list[Trace]:
        return list(self._found.values())

    @property
    def is_sampled(self) -> bool:
        return self._samples > 0

    def ends(self, trace: Trace) -> list[Trace]:
        """The same path, with each printed number at the low end of its range, and at the high end."""
        sides = SIDES if trace.report.ends else ()
        return [trace.sides.get(side) or self._replay(replace(trace.request, side=side)) for side in sides]

    def _replay(self, request: Request) -> Trace:
        seconds = min(max(_PATIENCE * self._true.report.seconds, _LEAST_SECONDS), _LIMITS.cpu_seconds)
        # It may yet have to start again with the costly bound.
        limits = replace(_LIMITS, cpu_seconds=seconds)
        return traced(self._problem, self._text, request, limits)

    def _turned(self, turns: Iterable[Turn], chance: float = 0, seed: int = 0) -> Trace:
        trace = self._replay(replace(self._true.request, turns=tuple(turns), chance=chance, seed=seed))
        self._found.setdefault(trace.outcome, trace)
        return trace

    def _sample(self, count: int) -> None:
        """Turn all choices, and then random halves and quarters of them."""
        for seed in range(self._samples, count):
            self._turned((), (0.5, 0.25, 0.5)[seed % 3] if seed else 1, seed)
        self._samples = max(self._samples, count)

    def _follow(self) -> bool:
        """Breadth first. Whether every outcome was reached."""
        if len(self._true.turns) > self._replays // 2:
            self._sample(max(self._replays // 4, _FEWEST_REPLAYS))
            return len(self._found) == 1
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
                child = self._turned(sorted(turns))
                if child.outcome == parent.outcome and set(child.turns) <= set(parent.turns):
                    idle.add(turn)
                else:
                    queue.append(child)
        # A choice that changes nothing alone may still matter together with others.
        outcomes = len(self._found)
        if idle and len(seen) > 1:
            self._sample(_FEWEST_REPLAYS)
        return len(self._found) == outcomes
