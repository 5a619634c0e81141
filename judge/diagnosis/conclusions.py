"""From a solution's outputs to the names of its mistakes. Its name and its source play no part."""

from collections.abc import Iterator
from dataclasses import replace

from judge.comparison.compare import quoted
from judge.diagnosis.advice import with_fix
from judge.diagnosis.crashes import crash_pattern, zero_divisor
from judge.diagnosis.layout import misplaced, zeros_left_out
from judge.diagnosis.observation import observe
from judge.diagnosis.parsed_outputs import (
    ParsedOutput,
    counted_cases,
    crashed_in_arithmetic,
    read_failures,
    read_passes,
)
from judge.diagnosis.suspects import Finding, SuspectSearch
from judge.diagnosis.tolerances import with_tolerance_faults
from judge.diagnosis.whole_outputs import by_whole_outputs
from judge.diagnosis.word_faults import SUMMARIES
from judge.grading.grader import Grader
from judge.grading.results import Diagnosis, SolutionResult
from judge.mutants.runners import shared_mutant_runner
from judge.problems.fields import Float
from judge.problems.problem import Problem


def with_diagnoses(grader: Grader, result: SolutionResult) -> SolutionResult:
    problem, cases = grader.problem, counted_cases(grader, result)
    failures, passes = read_failures(grader, cases), read_passes(grader, cases)
    finding, notes = Finding(), [observe(grader, failures)]
    if moved := misplaced(grader, failures, passes):
        finding = Finding(moved)
    elif problem and (whole := _by_whole_outputs(grader, problem, failures, passes)):
        finding = Finding(whole)
    elif problem and _has_fixed_cells(problem):
        search = SuspectSearch(grader, problem, failures, passes)
        finding = search.finding()
        if finding.rivals:
            notes.append(f"the cases that ran fit each of {', '.join(finding.rivals)}")
        notes += [f"a known mistake could not be tried: {fault}" for fault in search.faults]
    # A program's lines may depend on its numbers, so a wrong number can look like a fault of the text.
    is_text_telling = not (problem and problem.program) or _only_text_differs(failures, passes)
    found = [*finding.diagnoses, *(_seen(failures) if is_text_telling else ())]
    if not finding.diagnoses and is_text_telling:
        found += zeros_left_out(grader, failures)
    if finding.covers_breakdowns:
        found = [each for each in found if each.id != "nan-or-inf"]
        cases = [pair for pair in cases if not crashed_in_arithmetic(pair[1])]
    if problem and not problem.program:
        pattern = crash_pattern(problem, cases, complete=len(result.cases) == result.total)
        found += pattern if pattern or finding.covers_breakdowns else zero_divisor(grader, failures, passes)
    decimals = _decimals(grader, failures)
    found = [with_fix(each, problem, result.language, decimals) for each in found]
    is_derived = problem and not any(grader.expected(each.ready.stored).untraced for each in failures)
    return replace(
        result,
        diagnoses=tuple(found if is_derived else with_tolerance_faults(grader, failures, found)),
        observation="; ".join(filter(None, notes)),
    )


def _has_fixed_cells(problem: Problem) -> bool:
    return not problem.program and not any(isinstance(field, Float) for field in problem.printed)


def _by_whole_outputs(
    grader: Grader, problem: Problem, failures: list[ParsedOutput], passes: list[ParsedOutput]
) -> tuple[Diagnosis, ...]:
    """For a formula with fixed cells, only to see whether a known mistake changes which are printed."""
    is_fixed = _has_fixed_cells(problem)
    if is_fixed and not any(field.only for field in problem.printed):
        return ()
    runner = shared_mutant_runner(problem)
    return by_whole_outputs(grader, runner, failures, passes, only_known=is_fixed) if runner else ()


def _only_text_differs(failures: list[ParsedOutput], passes: list[ParsedOutput]) -> bool:
    printed = [each for each in failures if each.output]
    has_other_words = any(each.words is None or each.has("value") or each.has("other") for each in printed)
    return not has_other_words and not (passes and any(each.stray for each in printed))


def _seen(failures: list[ParsedOutput]) -> Iterator[Diagnosis]:
    """What the text shows by itself."""
    if stray := next((each.stray for each in failures if each.stray), ""):
        yield Diagnosis("debug-output", f"There is other text beside the answer, such as {quoted(stray)!r}.")
    examples = {
        wrong_word.kind: wrong_word
        for each in reversed(failures)
        for wrong_word in reversed(each.wrong_words)
    }
    for id, summary in SUMMARIES.items():
        if wrong_word := examples.get(id):
            yield Diagnosis(id, f"{summary}: {quoted(wrong_word.got)} for {quoted(wrong_word.answer)}.")


def _decimals(grader: Grader, failures: list[ParsedOutput]) -> int:
    """Of the first wrong number, for the code in a fix."""
    for parsed in failures:
        for wrong_word in parsed.wrong_words[:1]:
            if grader.problem is None:
                return len(wrong_word.answer.partition(".")[2])
            return grader.expected(parsed.ready.stored).place(wrong_word.word).decimals or 0
    return 0
