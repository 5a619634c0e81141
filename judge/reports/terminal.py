"""Verdicts as a terminal shows them. Piped output has no colour."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

import typer

from judge.comparison.compare import Comparison
from judge.files import label
from judge.grading.results import SolutionResult, Ungraded
from judge.reports.console import say, table, warn
from judge.reports.result_text import (
    VERDICTS,
    detail_lines,
    excused_note,
    mismatch_lines,
    tally,
    undecided_note,
)
from judge.text import listed, one_line, plural

_FAILURES_IN_FULL = 3


def badge(word: str, good: bool) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return word
    return typer.style(word, fg="green" if good else "red", bold=True)


def _verdict(result: SolutionResult) -> str:
    return badge(f"{result.verdict or '--':<3}", result.passed)


def show_solution(result: SolutionResult) -> None:
    print(
        f"{_verdict(result)} {one_line(label(result.path))}: {tally(result)}",
        *detail_lines(result),
        sep="\n",
        flush=True,
    )


def show_comparison(comparison: Comparison, undecided: int) -> None:
    verdict = "NV" if comparison.lacks_evidence else "AC" if comparison.passed else comparison.verdict
    print(badge(verdict, verdict == "AC"), VERDICTS[verdict])
    if comparison.doubt:
        say(f"Note: it differs, but {comparison.doubt}.")
    if comparison.advisory:
        say(f"Note: this input is advisory, since {comparison.advisory}. No output fails on it.")
    if comparison.mismatch:
        print(*mismatch_lines(comparison.mismatch, len(comparison.wrong_words)), sep="\n")
    if comparison.excused:
        say(f"Note: {excused_note(comparison.excused, comparison.excuse)}.")
    if undecided:
        say(f"Note: {undecided_note(undecided)}.")


def show_batch(results: Iterable[SolutionResult]) -> None:
    """One line for each solution, grouped by verdict. The first few failures come before it, in full."""
    for result in islice((each for each in results if not each.passed), _FAILURES_IN_FULL):
        show_solution(result)
        print()
    order = [*VERDICTS, "--"]
    rows = []
    for result in results:
        case = result.failure and result.failure.result
        cause = case.detail if case else result.build_message.strip().partition("\n")[0][:100]
        if case and case.mismatch and case.mismatch.word is not None:
            cause += f" (got {case.mismatch.got}, answer {case.mismatch.answer})"
        if result.verdict == "NV":
            cause = result.lack_of_verdict
        elif result.passed and result.judged < 1:
            cause = f"{min(result.judged, 0.99):.0%} of the suite was judged"
        if case and case.hint:
            cause += f". {case.hint}"
        found = ", ".join(each.id for each in result.diagnoses)
        rows.append([result.verdict or "--", label(result.path), case.family if case else "", found, cause])
    rows.sort(key=lambda row: order.index(row[0]))
    heading, *lines = table([["", "solution", "first failing family", "diagnosis", "cause"], *rows])
    print(heading)
    for line in lines:
        print(badge(line[:3], line.startswith("AC")) + line[3:])
    counts = Counter(row[0].replace("--", "unfinished") for row in rows)
    totals = ", ".join(f"{number} {name}" for name, number in counts.items())
    say(f"{plural(len(rows), 'solution')}: {totals}.")


def show_ungraded(ungraded: Sequence[Ungraded]) -> None:
    for (is_error, reason), same in groupby(sorted(ungraded, key=_cause), _cause):
        (warn if is_error else say)(
            f"Not graded: {listed([label(each.path) for each in same], 50)}: {reason}"
        )


def _cause(ungraded: Ungraded) -> tuple[bool, str]:
    return ungraded.is_error, ungraded.reason
