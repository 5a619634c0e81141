"""How far off the wrong numbers are. This is measured, so it holds whatever the mistake is."""

import math
from statistics import median

from judge.diagnosis.readings import Reading, expected_of, number_in
from judge.grading.exam import Exam


def observe(exam: Exam, failures: list[Reading]) -> str:
    pairs = [
        (reading, slip, number_in(slip.got) - number_in(slip.answer))
        for reading in failures
        for slip in reading.slips
        if slip.kind == "value"
    ]
    pairs = [each for each in pairs if math.isfinite(each[2])]
    if not pairs:
        return ""
    errors = [abs(error) for _, _, error in pairs]
    total = sum(reading.result.wrong_cells for reading in failures)
    count = f"{len(pairs):,} wrong number{'s' * (len(pairs) > 1)}"
    parts = [
        f"{count} looked at" if any(each.words is None for each in failures) and total > len(pairs) else count
    ]
    if exam.problem and len(exam.problem.printed) > 1:
        names = {
            expected_of(exam, reading.question).place(slip.word).name.partition("[")[0]
            for reading, slip, _ in pairs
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
