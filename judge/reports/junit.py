"""--junit: a test suite for each solution or problem, in the XML that Jenkins, GitLab and GitHub read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, tostring

from judge.files import replacing
from judge.grading.results import SolutionResult, Ungraded
from judge.reports.result_text import VERDICTS, detail_lines, excused_note, mismatch_lines
from judge.text import harmless, one_line

if TYPE_CHECKING:
    from judge.grading.verification import Verification


def _test(suite: Element, name: str, seconds: float = 0) -> Element:
    return SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=one_line(name), time=f"{seconds:.3f}"
    )


def _fail(test: Element, kind: str, message: str, text: str) -> None:
    SubElement(test, "failure", type=kind, message=one_line(message)).text = harmless(text)


def _solution(result: SolutionResult) -> Element:
    suite = Element("testsuite", name=one_line(result.path))
    if result.verdict == "CE":
        _fail(_test(suite, "build"), "CE", VERDICTS["CE"], result.build_message)
    if result.verdict is None:
        SubElement(_test(suite, "grading"), "error", message="interrupted")
    if result.verdict == "NV":
        SubElement(_test(suite, "verdict"), "error", type="NV", message=one_line(result.lack_of_verdict))
    for case in result.cases:
        test = _test(suite, case.name, case.cpu_seconds)
        if case.verdict == "NV":
            SubElement(test, "skipped", message=one_line(f"NV: {case.detail}, but {case.unjudged}"))
        elif case.has_failed:
            lines = mismatch_lines(case.mismatch, case.wrong_cells) if case.mismatch else [case.stderr]
            first = result.failure and result.failure.result.name == case.name
            _fail(
                test,
                case.verdict,
                f"{case.verdict}: {case.detail}",
                "\n".join(detail_lines(result) if first else lines),
            )
        elif case.detail:
            SubElement(test, "system-out").text = harmless(f"advisory: {case.detail}")
        elif case.excused:
            SubElement(test, "system-out").text = harmless(excused_note(case.excused, case.excuse))
    return suite


def _ungraded(ungraded: Ungraded) -> Element:
    suite = Element("testsuite", name=one_line(ungraded.path))
    SubElement(_test(suite, "grading"), "error", message=one_line(ungraded.reason))
    return suite


def _verification(report: Verification) -> Element:
    suite = Element("testsuite", name=report.problem)
    for check in report.checks:
        test = _test(suite, f"{check.kind}/{check.name}")
        if check.lacks_evidence:
            SubElement(test, "error", type="NV", message=one_line(check.detail))
        elif check.status == "failed":
            _fail(test, check.kind, check.detail, check.detail)
        elif check.status == "skipped":
            SubElement(test, "skipped", message=one_line(check.detail))
    return suite


def _write(path: Path, suites: Iterable[Element]) -> None:
    with replacing(path) as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="judge">\n')
        for suite in suites:
            for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
                suite.set(total, str(len(suite.findall(f"*/{tag}"))))
            suite.set("tests", str(len(suite)))
            suite.set("time", f"{sum(float(test.attrib['time']) for test in suite):.3f}")
            file.write(tostring(suite, encoding="unicode") + "\n")
        file.write("</testsuites>\n")


def write_junit(path: Path, results: Iterable[SolutionResult], ungraded: Sequence[Ungraded] = ()) -> None:
    _write(path, chain(map(_solution, results), (_ungraded(each) for each in ungraded if each.is_error)))


def write_verification_junit(path: Path, reports: Sequence[Verification]) -> None:
    _write(path, map(_verification, reports))
