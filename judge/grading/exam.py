"""An exam: a suite, with the precision and the limits that it is graded at. It judges single runs."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from judge.cases.suite import StoredCase, Suite
from judge.comparison.compare import Comparison, Mismatch, compare
from judge.comparison.expected import Expected
from judge.comparison.tolerance import Tolerance, compare_tokens
from judge.errors import InputError, JudgeFault, UsageError
from judge.execution import Limits, Outcome
from judge.files import checksum, label
from judge.grading.known import Known, judge_checksum, recall
from judge.grading.options import Options
from judge.grading.results import CaseResult
from judge.problems.problem import Precision, Problem

# An output may be this much longer than four times the answer.
_OUTPUT_SLACK = 4 << 20


@dataclass(frozen=True, eq=False)
class Question:
    """A case that is ready to run."""

    case: StoredCase
    stdin: bytes
    answer: str
    advisory: str | None


@dataclass(eq=False)
class Exam:
    """Without a problem, outputs are compared with the answer files, token by token."""

    problem: Problem | None
    suite: Suite
    precision: Precision
    limits: Limits
    tolerance: Tolerance
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on answer files that are missing or wrong
    known: dict[str, Known] = field(default_factory=dict)  # by case name
    _locks: defaultdict[str, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))

    @property
    def name(self) -> str | None:
        return self.problem.name if self.problem else None

    @property
    def hidden(self) -> tuple[Path, ...]:
        """What a solution must not read."""
        return self.suite.folders

    @cached_property
    def checksum(self) -> str:
        """Of all that can change a verdict here, but for the case and the solution."""
        source = self.problem.source if self.problem else ""
        return checksum(judge_checksum(), source, self.precision, repr(self.limits), repr(self.tolerance))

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
            if self.suite.bare:
                raise InputError(f"{label(case.path)}: {error}") from None
            raise JudgeFault(f"a stored case is not valid: {label(case.path)}: {error}. {again}") from None
        if case.entry and case.entry.seed is not None and case.answer != known.expected.answer:
            raise JudgeFault(f"the stored answer of {label(case.path)} is not the reference's. {again}")
        return known

    def compare(self, question: Question, output: str) -> Comparison:
        if output == question.answer:
            return Comparison("AC", advisory=question.advisory)
        if self.problem is None:
            return compare_tokens(question.answer, output, self.tolerance)
        return compare(self.expected(question.case), output)

    def limits_for(self, answer: str) -> Limits:
        return replace(self.limits, output_bytes=4 * len(answer) + _OUTPUT_SLACK)

    def judge(self, question: Question, outcome: Outcome) -> CaseResult:
        output = output_of(outcome)
        comparison = self.compare(question, output) if outcome.status == "OK" else None
        advisory = question.advisory
        if self.problem and (comparison is None or output != question.answer):
            # What the manifest says may stem from other bounds, or lack this precision.
            advisory = self.expected(question.case).advisory
        result = case_result(question.case.name, question.case.family, outcome, comparison, advisory)
        return result if output == question.answer else replace(result, output=output)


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
        cpu_seconds=round(outcome.cpu_seconds, 4),
        memory_mb=round(outcome.memory_mb, 1),
        detail=detail,
        mismatch=wrong,
        wrong_cells=len(comparison.wrong_words) if comparison and wrong else 0,
        stderr=outcome.stderr if detail else "",
    )


def summary(wrong: Mismatch) -> str:
    return f"{wrong.place}: {wrong.message}"


def blank_exam(problem: Problem | None, options: Options, suite: Suite | None = None) -> Exam:
    """An exam whose cases are not yet checked, or that has none."""
    defaults = Limits(problem.time_limit, problem.memory_limit) if problem else Limits()
    limits = Limits(options.time_limit or defaults.cpu_seconds, options.memory_limit or defaults.memory_mb)
    precision = options.precision or (problem.precision if problem else "float64")
    return Exam(problem, suite or Suite((), "", ()), precision, limits, options.tolerance)


def set_exam(problem: Problem | None, suite: Suite, options: Options) -> Exam:
    """Check the suite, so that a fault in it never becomes a verdict."""
    suite.require_whole()
    exam = blank_exam(problem, options, suite)
    reference = checksum(problem.source) if problem else None
    for case in suite.cases:
        if problem is None and case.answer is None:
            exam.notes.append(f"{label(case.path)} has no answer file (.ans or .out), so it is left out")
        elif case.answer is not None and (
            problem is None or (case.entry and case.entry.reference == reference)
        ):
            advisory = case.entry.advisory.get(exam.precision) if case.entry else None
            exam.questions.append(Question(case, case.input.encode(), case.answer, advisory))
        else:
            expected = exam.expected(case)
            stdin = exam.known[case.name].input.encode()
            exam.questions.append(Question(case, stdin, expected.answer, expected.advisory))
            if disagreement := check_answer(expected, case):
                exam.notes.append(f"{disagreement}; the reference decides")
    if not exam.questions:
        raise UsageError(
            f"no input in {suite.origin} has an answer file. Name a problem with -p, or add X.ans."
        )
    return exam


def check_answer(expected: Expected, case: StoredCase) -> str | None:
    """Say how an answer file that the judge did not write is wrong, if it is."""
    result = compare(expected, expected.answer if case.answer is None else case.answer)
    if result.passed or (wrong := result.mismatch) is None:
        return None
    return (
        f"the answer file of {label(case.path)} is wrong at {summary(wrong)} "
        f"(it has {wrong.got!r}, and the reference {wrong.answer!r})"
    )
