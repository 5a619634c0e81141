"""Reading outputs as evidence: which words are wrong numbers, and which are badly spelled."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.comparison.compare import in_key_order
from judge.comparison.expected import Expected
from judge.diagnosis.stray_text import without_stray_text
from judge.diagnosis.word_faults import slip_of
from judge.grading.grader import Grader, ReadyCase
from judge.grading.results import CaseResult, SolutionResult

# In characters of input and answer. A larger case is read only if no smaller one fails, and a huge one
# never: its first mismatch stands for it.
SMALL, HUGE = 24 << 10, 400 << 10
_FAILING_TOTAL = 160 << 10
_ARITHMETIC = re.compile(r"OverflowError|ZeroDivisionError|FloatingPointError|math domain|float NaN|SIGFPE")


class WrongWord(NamedTuple):
    kind: str  # a diagnosis's ID, or "value" or "other"
    word: int
    got: str
    answer: str


@dataclass(eq=False)
class ParsedOutput:
    ready: ReadyCase
    result: CaseResult
    output: str  # without stray text
    stray: str = ""  # the first piece of it
    words: list[str] | None = None  # None unless they pair with the answer's
    wrong_words: list[WrongWord] = field(default_factory=list)

    @property
    def crashed_in_arithmetic(self) -> bool:
        return crashed_in_arithmetic(self.result)

    def has(self, kind: str) -> bool:
        return any(wrong_word.kind == kind for wrong_word in self.wrong_words)


def crashed_in_arithmetic(result: CaseResult) -> bool:
    # Only the last line: a traceback's others quote the source.
    last = result.stderr.rstrip().rpartition("\n")[2]
    return result.verdict == "RE" and bool(_ARITHMETIC.search(f"{last} {result.detail}"))


def number_in(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        return math.nan


def expected_of(grader: Grader, ready: ReadyCase) -> Expected:
    return grader.expected(ready.stored) if grader.problem else Expected(ready.answer)


def counted_cases(grader: Grader, result: SolutionResult) -> list[tuple[ReadyCase, CaseResult]]:
    """The cases that ran and have a verdict."""
    cases = {each.stored.name: each for each in grader.cases}
    return [(cases[case.name], case) for case in result.cases if not case.advisory and case.verdict != "NV"]


def read_failures(grader: Grader, cases: list[tuple[ReadyCase, CaseResult]]) -> list[ParsedOutput]:
    """Each failing case's output, smallest first. Some are left at their first mismatch."""
    outputs: list[ParsedOutput] = []
    spent = 0
    failing = sorted((pair for pair in cases if pair[1].verdict != "AC"), key=lambda pair: pair[0].characters)
    for ready, result in failing:
        size = len(ready.stdin) + max(len(ready.answer), len(result.output or ""))
        wrong = result.mismatch
        affordable = size <= SMALL and spent <= _FAILING_TOTAL if spent else size <= HUGE
        if wrong and result.output is not None and affordable:
            spent += size
            outputs.append(_read(grader, ready, result, result.output))
            continue
        outputs.append(ParsedOutput(ready, result, ""))
        if wrong and wrong.word is not None and wrong.got and wrong.answer:
            outputs[-1].wrong_words = [_slip(grader, ready, wrong.word, wrong.got, wrong.answer)]
    return outputs


def read_passes(grader: Grader, cases: list[tuple[ReadyCase, CaseResult]]) -> list[ParsedOutput]:
    """Left unsplit until needed. Ties come first, since they contradict the most."""
    passing = [
        ParsedOutput(ready, result, ready.answer if result.output is None else result.output)
        for ready, result in cases
        if result.verdict == "AC" and not result.output_dropped and ready.characters <= SMALL
    ]
    return sorted(passing, key=lambda parsed: "ties" not in parsed.result.family)


def words_of(expected: Expected, output: str) -> list[str]:
    keyed = expected.answer.startswith(('{"', "{'")) and output != expected.answer
    return expected.split(in_key_order(expected.answer, output) if keyed else output)


def _read(grader: Grader, ready: ReadyCase, result: CaseResult, output: str) -> ParsedOutput:
    expected = expected_of(grader, ready)
    answers = expected.split(expected.answer)
    parsed = ParsedOutput(ready, result, output)
    if len(words_of(expected, output)) != len(answers) or _is_glued(result):
        parsed.output, parsed.stray = without_stray_text(expected, output)
    words = words_of(expected, parsed.output)
    if len(words) == len(answers):
        parsed.words = words
        wrong = grader.compare(ready, parsed.output).wrong_words
        parsed.wrong_words = [_slip(grader, ready, word, words[word], answers[word]) for word in wrong]
    return parsed


def _is_glued(result: CaseResult) -> bool:
    """A prompt without a blank after it joins the first number."""
    return result.mismatch is not None and result.mismatch.word == 0


def _slip(grader: Grader, ready: ReadyCase, word: int, got: str, answer: str) -> WrongWord:
    return WrongWord(slip_of(grader, ready, word, got, answer), word, got, answer)
