"""How far off the wrong numbers are. This is measured, so it holds whatever the mistake is."""

import math
from decimal import Decimal
from statistics import median

from judge.comparison.tolerance import is_number
from judge.diagnosis.parsed_outputs import ParsedOutput, expected_of, number_in
from judge.grading.grader import Grader
from judge.text import plural

_SAME_RATIO = 1e-3


def observe(grader: Grader, failures: list[ParsedOutput]) -> str:
    pairs = [
        (parsed, wrong_word, number_in(wrong_word.got) - number_in(wrong_word.answer))
        for parsed in failures
        for wrong_word in parsed.wrong_words
        if wrong_word.kind == "value"
    ]
    pairs = [each for each in pairs if math.isfinite(each[2])]
    if not pairs:
        return ""
    errors = [abs(error) for _, _, error in pairs]
    total = sum(parsed.result.wrong_cells for parsed in failures)
    count = plural(len(pairs), "wrong number")
    parts = [
        f"{count} looked at" if any(each.words is None for each in failures) and total > len(pairs) else count
    ]
    if grader.problem and len(grader.problem.printed) > 1:
        names = {
            expected_of(grader, parsed.ready).place(wrong_word.word).name.partition("[")[0]
            for parsed, wrong_word, _ in pairs
        }
        parts[0] += f", in {', '.join(sorted(filter(None, names)))}"
    values = [(number_in(wrong_word.got), number_in(wrong_word.answer)) for _, wrong_word, _ in pairs]
    if all(got == -answer != 0 for got, answer in values):
        return f"the sign is wrong, and the size is right ({parts[0]})"
    if not any(errors):
        return f"the same to 15 digits, but written otherwise ({parts[0]})"
    if factor := _common_factor(values):
        return f"{factor} ({parts[0]})"
    if all(abs(error) < 1.5 * _step(wrong_word.got, wrong_word.answer) for _, wrong_word, error in pairs):
        parts.append("one step of the last decimal")
    elif len(pairs) == 1:
        parts.append(f"{errors[0]:.3g}")
    else:
        parts.append(f"{median(errors):.3g} at the median, and {max(errors):.3g} at most")
    if len(pairs) > 2:
        if all(got * answer < 0 for got, answer in values):
            parts.append("and the sign is always wrong")
        elif all(got * answer >= 0 and abs(got) > abs(answer) for got, answer in values):
            parts.append("always too large in size")
        elif all(got * answer >= 0 and abs(got) < abs(answer) for got, answer in values):
            parts.append("always too small in size")
    return f"off by {', '.join(parts[1:])} ({parts[0]})"


def _step(*words: str) -> float:
    """Of the last digit, which an exponent moves."""
    return 10.0 ** min(int(Decimal(word).as_tuple().exponent) if is_number(word) else 0 for word in words)


def _common_factor(values: list[tuple[float, float]]) -> str | None:
    """A whole number by which all are too large or too small. One value shows only a power of ten."""
    if not all(got * answer > 0 for got, answer in values):
        return None
    for size, ratios in (("large", [g / a for g, a in values]), ("small", [a / g for g, a in values])):
        whole = round(min(median(ratios), 1e300))
        is_telling = len(set(values)) > 1 or not str(whole).rstrip("0").removeprefix("1")
        if (
            whole > 1
            and is_telling
            and all(math.isclose(each, whole, rel_tol=_SAME_RATIO) for each in ratios)
        ):
            return f"{whole:g} times too {size}"
    return None
