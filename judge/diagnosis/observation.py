"""How far off the wrong numbers are. This is measured, so it holds whatever the mistake is."""

import math
from statistics import median

from judge.diagnosis.parsed_outputs import ParsedOutput, expected_of, number_in
from judge.grading.grader import Grader
from judge.text import plural


def observe(grader: Grader, failures: list[ParsedOutput]) -> str:
    pairs = [
        (parsed, slip, number_in(slip.got) - number_in(slip.answer))
        for parsed in failures
        for slip in parsed.slips
        if slip.kind == "value"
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
            expected_of(grader, parsed.ready).place(slip.word).name.partition("[")[0]
            for parsed, slip, _ in pairs
        }
        parts[0] += f", in {', '.join(sorted(filter(None, names)))}"
    values = [(number_in(slip.got), number_in(slip.answer)) for _, slip, _ in pairs]
    if all(got == -answer != 0 for got, answer in values):
        return f"the sign is wrong, and the size is right ({parts[0]})"
    if not any(errors):
        return f"the same to 15 digits, but written otherwise ({parts[0]})"
    if all(abs(error) < 1.5 * _step(slip.got, slip.answer) for _, slip, error in pairs):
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
    return 10.0 ** -max(len(word.partition(".")[2]) for word in words)
