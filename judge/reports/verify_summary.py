"""`judge verify`'s findings on a terminal."""

from collections import Counter

from judge.grading.verification import Verification
from judge.reports.terminal import badge, say
from judge.text import one_line, plural


def show_verification(report: Verification) -> None:
    passed = Counter(check.kind for check in report.checks if check.status == "passed")
    cases, right, wrong = passed["case"], passed["accepted"], passed["wrong"]
    print(badge("OK    " if report.passed else "FAILED", report.passed), end=" ")
    say(
        f"{report.problem}: {plural(cases, 'case')} from {report.origin} "
        f"{'holds' if cases == 1 else 'hold'}; "
        f"{plural(right, 'right solution')} {'passes' if right == 1 else 'pass'} and "
        f"{plural(wrong, 'wrong one')} {'fails' if wrong == 1 else 'fail'}."
    )
    say(
        f"       {report.advisory_share:.1%} of the cases are advisory; "
        f"{report.widened_share:.1%} of a case's cells have a widened range."
    )
    if report.excused_share:
        say(f"       {report.excused_share:.1%} of a case's cells are excused, as nothing bounds them.")
    if report.other_version:
        say(
            f"       Another version of the generator made {plural(report.other_version, 'input')}: "
            "checked by checksum, validity and answer, not by seed."
        )
    for check in report.checks:
        if check.status != "passed":
            say(f"       {check.status}: {check.kind} {one_line(check.name)}: {one_line(check.detail)}")
