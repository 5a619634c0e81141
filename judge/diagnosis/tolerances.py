"""Without a problem, the fault may lie in the tolerance that was given, or not given."""

from dataclasses import replace

from judge.comparison.compare import quoted
from judge.comparison.tolerance import Tolerance, is_number
from judge.diagnosis.parsed_outputs import ParsedOutput, Slip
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
    slips = [(slip, grader.tolerance_for(each.ready)) for each in failures for slip in each.slips]
    reals = [(slip, given) for slip, given in slips if _is_real(slip.answer) and is_number(slip.got)]
    others = [each for each in found if each.id not in _FORMAT_IDS]
    close = [(slip, given) for slip, given in reals if slip.kind in _FORMAT_IDS or _USUAL.accepts(*slip[2:])]
    if unheld := next((slip for slip, given in close if given and not _float64_passes(slip, given)), None):
        summary = f"No 64-bit float is within the tolerance of {quoted(unheld.answer)}."
        fix = "Give --rel-tol if the statement allows a relative error. If not, compute with more digits."
        return [*others, Diagnosis("tolerance-too-fine", summary, fix)]
    if slips and all(given and _is_near_zero(slip, given) for slip, given in slips):
        summary = f"A relative tolerance allows no error where the answer is 0: {quoted(slips[0][0].got)}."
        return [*others, Diagnosis("no-tolerance", summary, _GIVE_ONE)]
    if not close or any(given for _, given in slips):
        return found
    decimals = {_decimals(slip.answer) for slip, _ in close}
    can_be_printed = len(decimals) == 1 and all(_float64_passes(slip, given) for slip, given in close)
    if grader.suite.package:  # it has said that there is no tolerance
        return found if can_be_printed else others
    if can_be_printed and max(decimals) <= _ASKED_DECIMALS:
        return [
            replace(each, fix=f"{each.fix}\n{_GIVE_ONE}") if each.id in _FORMAT_IDS else each
            for each in found
        ]
    if len(close) < len(slips):
        return found if can_be_printed else others
    example = close[0][0]
    summary = f"Close numbers are compared as text: {quoted(example.got)} for {quoted(example.answer)}."
    return [*others, Diagnosis("no-tolerance", summary, _GIVE_ONE)]


def _is_near_zero(slip: Slip, given: Tolerance) -> bool:
    is_zero = is_number(slip.answer) and not float(slip.answer)
    return is_zero and given.absolute is None and _USUAL.accepts(slip.got, slip.answer)


def _is_real(answer: str) -> bool:
    return is_number(answer) and not answer.lstrip("+-").isdigit()


def _decimals(answer: str) -> int:
    return len(answer.partition(".")[2])


def _float64_passes(slip: Slip, tolerance: Tolerance) -> bool:
    """Whether the nearest float does, printed with the answer's decimals or in full."""
    value = float(slip.answer)
    texts = (f"{value:.{_decimals(slip.answer)}f}", repr(value))
    return texts[0] == slip.answer or any(tolerance.accepts(text, slip.answer) for text in texts)
