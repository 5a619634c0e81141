"""Without a problem, the fault may lie in the tolerance that was given, or not given."""

from dataclasses import replace

from judge.comparison.compare import quoted
from judge.comparison.tolerance import Tolerance, is_number
from judge.diagnosis.parsed_outputs import ParsedOutput, WrongWord
from judge.grading.grader import Grader
from judge.grading.results import Diagnosis

# The widest that statements commonly allow.
_USUAL = Tolerance(1e-4, 1e-4)
# An answer with so few decimals was probably rounded on purpose.
_ASKED_DECIMALS = 4
_FORMAT_IDS = ("wrong-decimals", "exponent-notation")
_GIVE_ONE = "If the statement allows an error, give it: --abs-tol 1e-6, or --rel-tol."


def with_tolerance_faults(
    grader: Grader, failures: list[ParsedOutput], found: list[Diagnosis]
) -> list[Diagnosis]:
    """Add what the tolerance explains, and drop advice on printing that could not work."""
    wrong_words = [
        (wrong_word, grader.tolerance_for(each.ready)) for each in failures for wrong_word in each.wrong_words
    ]
    reals = [
        (wrong_word, given)
        for wrong_word, given in wrong_words
        if _is_real(wrong_word.answer) and is_number(wrong_word.got)
    ]
    others = [each for each in found if each.id not in _FORMAT_IDS]
    close = [
        (wrong_word, given)
        for wrong_word, given in reals
        if wrong_word.kind in _FORMAT_IDS or _USUAL.accepts(*wrong_word[2:])
    ]
    if unheld := next(
        (wrong_word for wrong_word, given in close if given and not _float64_passes(wrong_word, given)), None
    ):
        summary = f"No 64-bit float is within the tolerance of {quoted(unheld.answer)}."
        fix = "Give --rel-tol if the statement allows a relative error. If not, compute with more digits."
        return [*others, Diagnosis("tolerance-too-fine", summary, fix)]
    if wrong_words and all(given and _is_near_zero(wrong_word, given) for wrong_word, given in wrong_words):
        summary = (
            f"A relative tolerance allows no error where the answer is 0: {quoted(wrong_words[0][0].got)}."
        )
        return [*others, Diagnosis("no-tolerance", summary, _GIVE_ONE)]
    if not close or any(given for _, given in wrong_words):
        return found
    decimals = {_decimals(wrong_word.answer) for wrong_word, _ in close}
    can_be_printed = len(decimals) == 1 and all(
        _float64_passes(wrong_word, given) for wrong_word, given in close
    )
    if grader.suite.package:  # it has said that there is no tolerance
        return found if can_be_printed else others
    if can_be_printed and max(decimals) <= _ASKED_DECIMALS:
        return [
            replace(each, fix=f"{each.fix}\n{_GIVE_ONE}") if each.id in _FORMAT_IDS else each
            for each in found
        ]
    if len(close) < len(wrong_words):
        return found if can_be_printed else others
    example = close[0][0]
    summary = f"Close numbers are compared as text: {quoted(example.got)} for {quoted(example.answer)}."
    return [*others, Diagnosis("no-tolerance", summary, _GIVE_ONE)]


def _is_near_zero(wrong_word: WrongWord, given: Tolerance) -> bool:
    is_zero = is_number(wrong_word.answer) and not float(wrong_word.answer)
    return is_zero and given.absolute is None and _USUAL.accepts(wrong_word.got, wrong_word.answer)


def _is_real(answer: str) -> bool:
    return is_number(answer) and not answer.lstrip("+-").isdigit()


def _decimals(answer: str) -> int:
    return len(answer.partition(".")[2])


def _float64_passes(wrong_word: WrongWord, tolerance: Tolerance) -> bool:
    """Whether the nearest float does, printed with the answer's decimals or in full."""
    value = float(wrong_word.answer)
    texts = (f"{value:.{_decimals(wrong_word.answer)}f}", repr(value))
    return texts[0] == wrong_word.answer or any(tolerance.accepts(text, wrong_word.answer) for text in texts)
