"""A solution's result in words, as lines of plain and harmless text."""

from collections.abc import Iterator

from judge.comparison.compare import Mismatch
from judge.grading.results import Failure, SolutionResult
from judge.text import harmless, listed, one_line, plural

VERDICTS = {
    "AC": "accepted",
    "WA": "wrong answer",
    "PE": "presentation error",
    "RE": "runtime error",
    "TLE": "time limit exceeded",
    "MLE": "memory limit exceeded",
    "OLE": "output limit exceeded",
    "CE": "compilation error",
    "NV": "no verdict",
}
_SMALL_CHARACTERS, _SMALL_LINES = 700, 40
# A failure should fit one screen.
_INPUT_LINES, _WORKED_LINES, _STDERR_LINES, _BUILD_LINES, _LINE_LENGTH = 12, 6, 8, 20, 200
_NOTES_SHOWN, _FAMILIES_SHOWN = 3, 4


def row(label: str, text: str) -> Iterator[str]:
    """Every line of the text is indented, so that none of it can pose as the judge's own."""
    for number, line in enumerate(harmless(text).rstrip("\n").split("\n")):
        yield f"  {'' if number else label:<10} {line}".rstrip()


def _cut(lines: list[str]) -> str:
    return "\n".join(line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}..." for line in lines)


def is_small(text: str) -> bool:
    return len(text) <= _SMALL_CHARACTERS and text.count("\n") <= _SMALL_LINES


def tally(result: SolutionResult) -> str:
    if result.verdict == "CE":
        return VERDICTS["CE"]
    failed, left = sum(case.has_failed for case in result.cases), result.total - len(result.cases)
    advisory = sum(case.advisory for case in result.cases)
    if failed:
        text = f"{VERDICTS[result.verdict or 'WA']}; {failed} of {plural(len(result.cases), 'case')} failed"
    elif result.verdict == "NV":
        text = f"{VERDICTS['NV']}; none of {plural(len(result.cases), 'case')} failed"
    else:
        text = f"{plural(len(result.cases), 'case')} passed" + (f" ({advisory} advisory)" if advisory else "")
        if excused := sum(case.excused for case in result.cases):
            text += f" with {plural(excused, 'cell')} excused"
        if result.cases and result.judged < 1:
            text += f", so {min(result.judged, 0.99):.0%} of the suite was judged"
    if left:
        text += f", {left} not run"
    if result.cases and not failed:
        cpu, memory = max(c.cpu_seconds for c in result.cases), max(c.memory_mb for c in result.cases)
        text += f", in at most {max(cpu, 0.01):.2f} s and {memory:.0f} MB"
    return text


def mismatch_lines(wrong: Mismatch, wrong_cells: int) -> Iterator[str]:
    more = f" (and {plural(wrong_cells - 1, 'more cell')})" if wrong_cells > 1 else ""
    yield from row("where", f"{wrong.place}: {wrong.message}{more}")
    yield from row("got", wrong.got or "(nothing)")
    yield from row("answer", wrong.answer or "(nothing)")
    if wrong.accepted:
        yield from row("accepted", " to ".join(wrong.accepted))


def undecided_note(cells: int) -> str:
    return f"{plural(cells, 'cell')} undecided: no precision tells it from a tie, so both neighbours pass"


def untraced_note(reason: str) -> str:
    return f"the ranges come from nudged inputs, since {reason}"


def excused_note(cells: int, excuse: str | None) -> str:
    return f"{plural(cells, 'cell')} excused, since {excuse}"


def _input_text(failure: Failure) -> str:
    lines = failure.input.rstrip("\n").split("\n")
    if not is_small(failure.input):
        return f"{plural(len(lines), 'line')}, too large to show" + (
            f" ({failure.sizes})" if failure.sizes else ""
        )
    if len(lines) > _INPUT_LINES:
        lines[_INPUT_LINES - 1 :] = [f"... and {len(lines) - _INPUT_LINES + 1} more lines"]
    return "\n".join(lines)


def failure_lines(failure: Failure) -> Iterator[str]:
    case = failure.result
    if case.mismatch:
        yield from mismatch_lines(case.mismatch, case.wrong_cells)
    else:
        yield from row("cause", case.detail)
        if case.stderr.strip():
            yield from row("stderr", _cut(case.stderr.rstrip().split("\n")[-_STDERR_LINES:]))
    if case.hint:
        yield from row("hint", f"{case.hint}.")
    if failure.untraced and case.mismatch:
        yield from row("note", untraced_note(failure.untraced))
    if failure.undecided:
        yield from row("note", undecided_note(failure.undecided))
    yield from row("input", _input_text(failure))
    if failure.explanation:
        yield from row("worked out", "\n".join(failure.explanation[-_WORKED_LINES:]))
    if failure.reproduce:
        yield from row("reproduce", failure.reproduce)


def finding_lines(result: SolutionResult) -> Iterator[str]:
    """The diagnoses, or else which families fail and which pass."""
    for diagnosis in result.diagnoses:
        yield from row("diagnosis", f"{diagnosis.id}: {diagnosis.summary}")
        if diagnosis.fix:
            yield from row("fix", diagnosis.fix)
    families = result.failed_by_family()
    if not result.diagnoses and len(families) > 1 and not any(failed for failed, _ in families.values()):
        yield from row("note", "it passes the small stored cases, so this input is worth keeping")
    elif not result.diagnoses and len(families) > 1:
        worst = sorted(families.items(), key=lambda pair: -pair[1][0] / pair[1][1])
        failing = [f"{name} ({failed}/{ran})" for name, (failed, ran) in worst if failed]
        yield from row("fails", listed(failing, _FAMILIES_SHOWN))
        passing = [name for name, (failed, _) in families.items() if not failed]
        is_few = len(passing) <= _FAMILIES_SHOWN
        yield from row(
            "passes", (", ".join(passing) or "none") if is_few else f"the other {len(passing)} families"
        )
    if not result.diagnoses and result.observation:
        yield from row("observed", result.observation)


def detail_lines(result: SolutionResult) -> Iterator[str]:
    """All that follows a solution's verdict."""
    if result.build_message:
        yield from row("compiler", _cut(result.build_message.rstrip().split("\n")[:_BUILD_LINES]))
    if result.verdict == "NV":
        yield from row("why", f"{result.lack_of_verdict}.")
    if failure := result.failure:
        yield from finding_lines(result) if failure.result.has_failed and result.verdict != "CE" else ()
        if result.flaky:
            yield from row("flaky", "the program's output varies between runs of one input")
        yield from row(
            "case", one_line(failure.result.name) + (f": {failure.about}" if failure.about else "")
        )
        if result.shrunk:
            yield from row("reproduce", failure.reproduce)
            yield f"  A smaller input that also gets {result.shrunk.result.verdict}:"
        yield from failure_lines(result.shrunk or failure)
    notes = [case for case in result.cases if case.advisory and case.detail]
    for case in notes[:_NOTES_SHOWN]:
        yield from row("note", f"advisory case {one_line(case.name)}: {case.detail}")
    if len(notes) > _NOTES_SHOWN:
        yield from row("note", f"and {plural(len(notes) - _NOTES_SHOWN, 'more advisory case')} like that")
    if excusing := [case for case in result.cases if case.excused]:
        others = f" (and in {plural(len(excusing) - 1, 'more case')})" if len(excusing) > 1 else ""
        first = excusing[0]
        yield from row(
            "note", f"case {one_line(first.name)}: {excused_note(first.excused, first.excuse)}{others}"
        )
