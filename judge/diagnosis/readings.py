"""Reading outputs as evidence: which words are wrong numbers, and which are badly spelled."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.comparison.compare import in_key_order
from judge.comparison.expected import Expected
from judge.diagnosis.spelling import slip_of
from judge.diagnosis.stray_text import without_stray_text
from judge.grading.exam import Exam, Question
from judge.grading.results import CaseResult, SolutionResult

# In characters of input and answer. A larger case is read only if no smaller one fails, and a huge one
# never: its first mismatch stands for it.
SMALL, HUGE = 24 << 10, 400 << 10
_FAILING_TOTAL = 160 << 10
_ARITHMETIC = re.compile(r"OverflowError|ZeroDivisionError|FloatingPointError|math domain|float NaN|SIGFPE")


class Slip(NamedTuple):
    kind: str  # a diagnosis's ID, or "value" or "other"
    word: int
    got: str
    answer: str


@dataclass(eq=False)
class Reading:
    question: Question
    result: CaseResult
    output: str  # without stray text
    stray: str = ""  # the first piece of it
    words: list[str] | None = None  # None unless they pair with the answer's
    slips: list[Slip] = field(default_factory=list)

    @property
    def crashed_in_arithmetic(self) -> bool:
        return crashed_in_arithmetic(self.result)

    def has(self, kind: str) -> bool:
        return any(slip.kind == kind for slip in self.slips)


def crashed_in_arithmetic(result: CaseResult) -> bool:
    # Only the last line: a traceback's others quote the source.
    last = result.stderr.rstrip().rpartition("\n")[2]
    return result.verdict == "RE" and bool(_ARITHMETIC.search(f"{last} {result.detail}"))


def number_in(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        return math.nan


def size_of(question: Question) -> int:
    return len(question.stdin) + len(question.answer)


def expected_of(exam: Exam, question: Question) -> Expected:
    return exam.expected(question.case) if exam.problem else Expected(question.answer)


def counted_cases(exam: Exam, result: SolutionResult) -> list[tuple[Question, CaseResult]]:
    """The cases that ran and are not advisory."""
    questions = {each.case.name: each for each in exam.questions}
    return [(questions[case.name], case) for case in result.cases if not case.advisory]


def read_failures(exam: Exam, cases: list[tuple[Question, CaseResult]]) -> list[Reading]:
    """A reading of each failing case, smallest first. Some are left at their first mismatch."""
    readings: list[Reading] = []
    spent = 0
    failing = sorted((pair for pair in cases if pair[1].verdict != "AC"), key=lambda pair: size_of(pair[0]))
    for question, result in failing:
        size = len(question.stdin) + max(len(question.answer), len(result.output or ""))
        wrong = result.mismatch
        affordable = size <= SMALL and spent <= _FAILING_TOTAL if spent else size <= HUGE
        if wrong and result.output is not None and affordable:
            spent += size
            readings.append(_read(exam, question, result, result.output))
            continue
        readings.append(Reading(question, result, ""))
        if wrong and wrong.word is not None and wrong.got and wrong.answer:
            readings[-1].slips = [_slip(exam, question, wrong.word, wrong.got, wrong.answer)]
    return readings


def read_passes(exam: Exam, cases: list[tuple[Question, CaseResult]]) -> list[Reading]:
    """Left unsplit until needed. Ties come first, since they contradict the most."""
    passing = [
        Reading(question, result, question.answer if result.output is None else result.output)
        for question, result in cases
        if result.verdict == "AC" and not result.output_dropped and size_of(question) <= SMALL
    ]
    return sorted(passing, key=lambda reading: "ties" not in reading.result.family)


def words_of(expected: Expected, output: str) -> list[str]:
    keyed = expected.answer.startswith(('{"', "{'")) and output != expected.answer
    return expected.split(in_key_order(expected.answer, output) if keyed else output)


def _read(exam: Exam, question: Question, result: CaseResult, output: str) -> Reading:
    expected = expected_of(exam, question)
    answers = expected.split(expected.answer)
    reading = Reading(question, result, output)
    if len(words_of(expected, output)) != len(answers) or _is_glued(result):
        reading.output, reading.stray = without_stray_text(expected, output)
    words = words_of(expected, reading.output)
    if len(words) == len(answers):
        reading.words = words
        wrong = exam.compare(question, reading.output).wrong_words
        reading.slips = [_slip(exam, question, word, words[word], answers[word]) for word in wrong]
    return reading


def _is_glued(result: CaseResult) -> bool:
    """A prompt without a blank after it joins the first number."""
    return result.mismatch is not None and result.mismatch.word == 0


def _slip(exam: Exam, question: Question, word: int, got: str, answer: str) -> Slip:
    return Slip(slip_of(exam, question, word, got, answer), word, got, answer)
