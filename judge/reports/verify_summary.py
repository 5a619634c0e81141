"""`judge verify`'s findings on a terminal."""

from collections import Counter
from collections.abc import Iterator

from judge.drawing.strength import Strength, Survivor
from judge.grading.verification import Verification
from judge.problems.case import shorten
from judge.reports.console import say
from judge.reports.terminal import badge
from judge.text import one_line, plural

_WIDTH = 90


def show_verification(report: Verification) -> None:
    passed = Counter(check.kind for check in report.checks if check.status == "passed")
    cases, right, wrong = passed["case"], passed["accepted"], passed["wrong"]
    print(badge({"AC": "OK    ", "NV": "NV    ", "WA": "FAILED"}[report.verdict], report.passed), end=" ")
    graded = (
        f"{plural(right, 'right solution')} {'passes' if right == 1 else 'pass'} and "
        f"{plural(wrong, 'wrong one')} {'fails' if wrong == 1 else 'fail'}"
    )
    hold = "holds" if cases == 1 else "hold"
    say(f"{report.problem}: {plural(cases, 'case')} from {report.origin} {hold}; {graded}.")
    if report.passed and not any(check.kind in ("accepted", "wrong") for check in report.checks):
        folder = f"solutions/{report.problem}"
        say(f"       To test a generated suite on solutions, put them in {folder}/accepted/ and wrong/.")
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
    for line in _strength_lines(report.strength) if report.strength else ():
        say(f"       {line}")
    for warning in report.warnings:
        say(f"       Warning: {warning}.")
    for check in report.checks:
        if check.status != "passed":
            say(f"       {check.status}: {check.kind} {one_line(check.name)}: {one_line(check.detail)}")


def _strength_lines(strength: Strength) -> Iterator[str]:
    """The survivors of one line of source stand together, with the likeliest as the example."""
    mutants = plural(strength.mutants, "mutant")
    yield f"Strength: the cases kill {strength.killed} of {mutants} ({strength.share:.1%})."
    by_line: dict[tuple[str, int], list[Survivor]] = {}
    for each in strength.survivors:
        by_line.setdefault((each.file, each.line), []).append(each)
    for (file, line), (first, *others) in sorted(by_line.items()):
        yield f"  {one_line(file)}:{line}: {one_line(shorten(first.source, _WIDTH))}"
        # Half an expression would only mislead, and the JSON report has the whole.
        example = f", {one_line(first.change)}" if len(first.change) <= _WIDTH else ""
        more = f", and {len(others)} more" if others else ""
        yield f"    survives: {first.id}{example}{more}"
    if strength.survivors:
        yield "A survivor is a small mistake that no case catches, and some can change no output at all."
        yield "`judge gen --effort 3` hunts longer, and `judge add` keeps an input of your own."
