"""A grader: a suite, with the precision and the limits that it is graded at. It judges single runs."""

from __future__ import annotations

import threading
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from judge.comparison.compare import Comparison, Mismatch, compare
from judge.comparison.expected import ENOUGH_JUDGED, Expected, judged_share
from judge.comparison.token_rules import TokenRules
from judge.comparison.tolerance import Tolerance, compare_tokens
from judge.errors import InputError, JudgeFault, UsageError
from judge.execution import Limits, Outcome, Program, Runner
from judge.execution.program import Call
from judge.files import checksum, label, require_text
from judge.grading.guesses import as_guess, is_guess
from judge.grading.options import Options
from judge.grading.range_cache import Known, judge_checksum, recall
from judge.grading.results import CaseResult, share_judged
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem
from judge.suites.family_names import SPELLED
from judge.suites.suite import StoredCase, Suite

if TYPE_CHECKING:
    from judge.grading.checker import Checker

# An output may be this much longer than four times the answer.
_OUTPUT_SLACK = 4 << 20
# The ICPC format's default limit.
_PACKAGE_OUTPUT_SLACK = 8 << 20


@dataclass(frozen=True, eq=False)
class ReadyCase:
    """A case that is ready to run."""

    stored: StoredCase
    stdin: bytes
    answer: str
    advisory: str | None
    rules: TokenRules | None = None  # a package's, if it has no validator of its own
    excused: int = 0
    excuse: str | None = None

    @cached_property
    def judged(self) -> float:
        return judged_share(self.answer, self.advisory, self.excused)

    @property
    def characters(self) -> int:
        return len(self.stdin) + len(self.answer)


@dataclass(eq=False)
class Grader:
    """Without a problem, outputs go to the checker, or are compared with the answer files token by token."""

    problem: Problem | None
    suite: Suite
    precision: Precision
    limits: Limits
    tolerance: Tolerance  # the user's own
    checker: Checker | None = None
    cases: list[ReadyCase] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on faults in the cases
    known: dict[str, Known] = field(default_factory=dict)  # by case name
    _locks: defaultdict[str, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))

    @property
    def name(self) -> str | None:
        return self.problem.name if self.problem else None

    @property
    def is_diagnosable(self) -> bool:
        """A checker's verdicts give nothing to go by."""
        return self.checker is None

    @property
    def hidden(self) -> tuple[Path, ...]:
        """What a solution must not read."""
        return self.suite.folders

    @cached_property
    def checksum(self) -> str:
        """Of all that can change a verdict here, but for the case and the solution."""
        reference = self.problem.checksum if self.problem else ""
        settings = (
            self.precision,
            self.limits,
            self._output_bytes,
            self.tolerance,
            self.suite.package and (self.suite.package.is_legacy, self.suite.package.allows_writing),
            self.checker and self.checker.checksum,
        )
        return checksum(judge_checksum(), reference, repr(settings))

    @property
    def _output_bytes(self) -> int | None:
        """The limit that a package states."""
        return self.suite.package.output_bytes if self.suite.package else None

    def files(self) -> list[Path]:
        """What it was read from."""
        cases = [path for case in self.suite.cases for path in (case.path, case.answer_path) if path]
        reference = [self.problem.path, *dict(self.problem.dependencies)] if self.problem else []
        validators = self.checker.validators if self.checker else ()
        package = self.suite.package.settings_files() if self.suite.package else []
        return [*cases, *reference, *package, *(path for each in validators for path in each.origins)]

    def tolerance_for(self, ready: ReadyCase) -> Tolerance:
        return ready.rules.tolerance if ready.rules else self.tolerance

    def expected(self, case: StoredCase) -> Expected:
        """The accepted ranges, worked out at most once. Needs a problem."""
        assert self.problem is not None
        with self._locks.setdefault(case.name, threading.Lock()):
            if case.name not in self.known:
                self.known[case.name] = self._checked(case, self.problem)
        return self.known[case.name].expected

    def _checked(self, case: StoredCase, problem: Problem) -> Known:
        again = f"If the problem has changed, run `judge gen {problem.name}`."
        try:
            known = recall(problem, case.input, self.precision)
        except InputError as error:
            if case.entry is None:
                raise InputError(f"{label(case.path)}: {error}") from None
            if case.entry.seed is None:
                again = "It was added with `judge add`: mend or delete it, and run `judge gen`."
            raise JudgeFault(f"a stored case is not valid: {label(case.path)}: {error}. {again}") from None
        if (
            case.entry
            and case.entry.seed is not None
            and not is_answer(problem, known.expected, case.answer or "")
        ):
            raise JudgeFault(f"the stored answer of {label(case.path)} is not the reference's. {again}")
        return known

    def compare(self, ready: ReadyCase, output: str) -> Comparison:
        if output == ready.answer:
            return Comparison("AC", None, (), ready.advisory, ready.excused, ready.excuse, ready.judged)
        if self.problem:
            return compare(self.expected(ready.stored), output)
        if ready.rules:
            return ready.rules.compare(ready.answer, output)
        return compare_tokens(ready.answer, output, self.tolerance)

    def limits_for(self, answer: str) -> Limits:
        slack = _PACKAGE_OUTPUT_SLACK if self.suite.package or self.checker else _OUTPUT_SLACK
        return replace(self.limits, output_bytes=self._output_bytes or 4 * len(answer) + slack)

    def run(self, ready: ReadyCase, program: Program, runner: Runner) -> CaseResult:
        package, limits = self.suite.package, self.limits_for(ready.answer)
        call = Call(is_read_only=bool(package and not package.allows_writing))
        outcome = runner.run(program, ready.stdin, limits, call)
        is_over = len(outcome.stdout) + outcome.stderr_bytes > limits.output_bytes
        if is_over and package and not package.is_legacy and outcome.status == "OK":
            detail = f"output and stderr over {limits.output_bytes:,} bytes together"
            outcome = replace(outcome, status="OLE", detail=detail)
        if self.checker and outcome.status == "OK":
            texts = (ready.stdin, ready.answer)
            return self.judge(
                ready, outcome, self.checker.compare(runner, program, ready.stored, texts, outcome.stdout)
            )
        return self.judge(ready, outcome)

    def judge(self, ready: ReadyCase, outcome: Outcome, comparison: Comparison | None = None) -> CaseResult:
        """`comparison` is a checker's."""
        # A package's validator forgives neither a byte-order mark nor CR.
        output = outcome.stdout.decode(errors="replace") if ready.rules else output_of(outcome)
        if comparison is None and outcome.status == "OK":
            comparison = self._compared(ready, outcome.stdout, output)
        advisory = ready.advisory
        if self.problem and (comparison is None or output != ready.answer):
            # What the manifest says may stem from other bounds, or lack this precision.
            advisory = self.expected(ready.stored).advisory
        result = case_result(ready.stored.name, ready.stored.family, outcome, comparison, advisory)
        if self.problem and result.has_failed and is_guess(self.problem, ready.stored):
            result = as_guess(self.problem, result)
        return result if output == ready.answer else replace(result, output=output)

    def _compared(self, ready: ReadyCase, raw: bytes, output: str) -> Comparison:
        if "\ufffd" in ready.answer and output.count("\ufffd") > raw.count("\ufffd".encode()):
            # Bytes that are not text were read as that character, and must not pass for it.
            output = raw.decode(errors="backslashreplace")
        return self.compare(ready, output)


def output_of(outcome: Outcome) -> str:
    return outcome.stdout.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def case_result(
    name: str, family: str, outcome: Outcome, comparison: Comparison | None, advisory: str | None
) -> CaseResult:
    """`comparison` is None if the program did not end well."""
    verdict, wrong = (comparison.verdict, comparison.mismatch) if comparison else (outcome.status, None)
    detail = summary(wrong) if wrong else outcome.detail
    if advisory:
        # Any number may be right here, so only a crash or a malformed output is worth a note.
        worth_a_note = verdict != "AC" and not (wrong and wrong.kind == "value")
        detail = f"{verdict}, {detail}; it does not count, since {advisory}" if worth_a_note else ""
        verdict, wrong = "AC", None
    return CaseResult(
        name=name,
        family=family,
        verdict=verdict,
        advisory=advisory is not None,
        judged=0 if advisory else comparison.judged if comparison else 1,
        unjudged=advisory or (comparison and (comparison.doubt or comparison.excuse)) or "",
        excused=comparison.excused if comparison else 0,
        excuse=comparison.excuse if comparison else None,
        cpu_seconds=round(outcome.cpu_seconds, 4),
        memory_mb=round(outcome.memory_mb, 1),
        detail=detail,
        hint=outcome.hint if verdict != "AC" else "",
        stderr_bytes=outcome.stderr_bytes,
        mismatch=wrong,
        wrong_cells=len(comparison.wrong_words) if comparison and wrong else 0,
        stderr=outcome.stderr if detail else "",
    )


def summary(wrong: Mismatch) -> str:
    return f"{wrong.place}: {wrong.message}"


def blank_grader(problem: Problem | None, options: Options, suite: Suite | None = None) -> Grader:
    """A grader whose cases are not yet checked, or that has none."""
    defaults = Limits(problem.time_limit, problem.memory_limit) if problem else Limits()
    if suite and suite.package:
        defaults = Limits(suite.package.time_limit or defaults.cpu_seconds, suite.package.memory_limit)
    limits = Limits(options.time_limit or defaults.cpu_seconds, options.memory_limit or defaults.memory_mb)
    precision = options.precision or (problem.precision if problem else "float64")
    return Grader(problem, suite or Suite((), "", ()), precision, limits, options.tolerance)


def make_grader(
    problem: Problem | None, suite: Suite, options: Options, checker: Checker | None = None
) -> Grader:
    """Check the suite, so that a fault in it never becomes a verdict."""
    suite.require_whole()
    grader = blank_grader(problem, options, suite)
    grader.checker = checker
    grader.notes += suite.notes
    for case in suite.cases:
        if problem is None:
            if case.answer is None:
                grader.notes.append(
                    f"{label(case.path)} has no answer file (.ans or .out), so it is left out"
                )
            else:
                grader.cases.append(_bare_case(grader, case, case.answer))
        elif case.answer is not None and case.entry and case.entry.reference == problem.checksum:
            advisory = case.entry.advisory.get(grader.precision)
            excused = case.entry.excused.get(grader.precision, (0, None))
            grader.cases.append(ReadyCase(case, case.input.encode(), case.answer, advisory, None, *excused))
        else:
            expected = grader.expected(case)
            is_spelled = case.name.startswith(SPELLED) and problem.spellings
            stdin = (case.input if is_spelled else grader.known[case.name].input).encode()
            excused = len(expected.excused), expected.excuse
            grader.cases.append(ReadyCase(case, stdin, expected.answer, expected.advisory, None, *excused))
            if disagreement := check_answer(expected, case):
                grader.notes.append(f"{disagreement}; the reference decides")
    if not grader.cases:
        raise UsageError(
            f"no input in {suite.origin} has an answer file. Name a problem with -p, or add X.ans."
        )
    if problem and share_judged([ready.judged for ready in grader.cases]) < ENOUGH_JUDGED:
        grader.cases = [_with_fresh_notes(grader, ready) for ready in grader.cases]
    return grader


def _with_fresh_notes(grader: Grader, ready: ReadyCase) -> ReadyCase:
    """The version that stored a case may have excused what now has a range."""
    if ready.judged == 1:
        return ready
    expected = grader.expected(ready.stored)
    return replace(ready, advisory=expected.advisory, excused=len(expected.excused), excuse=expected.excuse)


def _bare_case(grader: Grader, case: StoredCase, answer: str) -> ReadyCase:
    require_text(case.path, case.input)
    require_text(case.answer_path or case.path, answer)
    rules = None
    if (package := grader.suite.package) and not grader.checker:
        try:
            # Flags for a validator that the user's tolerance has replaced may mean anything.
            rules = TokenRules.from_flags(() if package.validators else case.arguments)
        except ValueError as error:
            raise UsageError(f"the package {label(package.root)}, for {case.name}: {error}") from None
        rules = replace(rules, tolerance=grader.tolerance or rules.tolerance)
    return ReadyCase(case, case.input.encode(), answer, None, rules)


def is_answer(problem: Problem, expected: Expected, stored: str) -> bool:
    """A program's last digits may come from floats, which differ between machines."""
    return stored == expected.answer or (bool(problem.program) and compare(expected, stored).passed)


def check_answer(expected: Expected, case: StoredCase) -> str | None:
    """Say how an answer file that the judge did not write is wrong, if it is."""
    result = compare(expected, expected.answer if case.answer is None else case.answer)
    if result.passed or (wrong := result.mismatch) is None:
        return None
    return (
        f"the answer file of {label(case.path)} is wrong at {summary(wrong)} "
        f"(it has {wrong.got!r}, and the reference {wrong.answer!r})"
    )
