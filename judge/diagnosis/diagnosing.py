"""From a solution's outputs to the names of its mistakes. Its name and its source play no part."""

from collections.abc import Iterator
from dataclasses import replace

from judge.comparison.compare import quoted
from judge.diagnosis.advice import with_fix
from judge.diagnosis.crashes import crash_pattern, zero_divisor
from judge.diagnosis.inquiry import Finding, Inquiry
from judge.diagnosis.layout import misplaced, zeros_left_out
from judge.diagnosis.miscounts import by_whole_outputs
from judge.diagnosis.observation import observe
from judge.diagnosis.readings import Reading, counted_cases, crashed_in_arithmetic, read_failures, read_passes
from judge.diagnosis.spelling import SUMMARIES
from judge.diagnosis.tolerances import with_tolerance_faults
from judge.grading.exam import Exam
from judge.grading.results import Diagnosis, SolutionResult


def diagnose(exam: Exam, result: SolutionResult) -> SolutionResult:
    problem, cases = exam.problem, counted_cases(exam, result)
    failures, passes = read_failures(exam, cases), read_passes(exam, cases)
    finding, notes = Finding(), [observe(exam, failures)]
    if moved := misplaced(exam, failures, passes):
        finding = Finding(moved)
    elif problem and (whole := by_whole_outputs(exam, problem, failures, passes)):
        finding = Finding(whole)
    elif problem:
        inquiry = Inquiry(exam, problem, failures, passes)
        finding = inquiry.finding()
        notes += [f"the cases that ran fit each of {', '.join(finding.rivals)}"] * bool(finding.rivals)
        notes += [f"a known mistake could not be tried: {fault}" for fault in inquiry.faults]
    found = [*finding.diagnoses, *_seen(failures)]
    if not finding.diagnoses:
        found += zeros_left_out(exam, failures)
    if finding.covers_breakdowns:
        found = [each for each in found if each.id != "nan-or-inf"]
        cases = [pair for pair in cases if not crashed_in_arithmetic(pair[1])]
    if problem:
        pattern = crash_pattern(problem, cases, complete=len(result.cases) == result.total)
        found += pattern if pattern or finding.covers_breakdowns else zero_divisor(exam, failures, passes)
    decimals = _decimals(exam, failures)
    found = [with_fix(each, problem, result.language, decimals) for each in found]
    return replace(
        result,
        diagnoses=tuple(found if problem else with_tolerance_faults(exam, failures, found)),
        observation="; ".join(filter(None, notes)),
    )


def _seen(failures: list[Reading]) -> Iterator[Diagnosis]:
    """What the text shows by itself."""
    if stray := next((each.stray for each in failures if each.stray), ""):
        yield Diagnosis("debug-output", f"There is other text beside the answer, such as {quoted(stray)!r}.")
    examples = {slip.kind: slip for each in reversed(failures) for slip in reversed(each.slips)}
    for id, summary in SUMMARIES.items():
        if slip := examples.get(id):
            yield Diagnosis(id, f"{summary}: {quoted(slip.got)} for {quoted(slip.answer)}.")


def _decimals(exam: Exam, failures: list[Reading]) -> int:
    """Of the first wrong number, for the code in a fix."""
    for reading in failures:
        for slip in reading.slips[:1]:
            if exam.problem is None:
                return len(slip.answer.partition(".")[2])
            return exam.expected(reading.question.case).place(slip.word).decimals or 0
    return 0
