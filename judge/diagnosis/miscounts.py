"""Known mistakes, told from whole outputs: where they change which cells are printed, or no step is fixed."""

from contextlib import suppress

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.comparison.from_formula import expect
from judge.diagnosis.memo import MEMO
from judge.diagnosis.parsed_outputs import ParsedOutput
from judge.errors import AuthorError
from judge.grading.grader import Grader, ReadyCase
from judge.grading.results import Diagnosis
from judge.mutants.catalogue import flaw_of
from judge.problems.fields import Float
from judge.problems.input_reader import read_case
from judge.problems.problem import Mistake, Problem
from judge.problems.worked import Worked


def by_whole_outputs(
    grader: Grader, problem: Problem, failures: list[ParsedOutput], passes: list[ParsedOutput]
) -> tuple[Diagnosis, ...]:
    printed = [each for each in failures if each.output]
    if not any(field.only or isinstance(field, Float) for field in problem.printed):
        return ()

    def expected(ready: ReadyCase, mistake: Mistake) -> Expected:
        def make() -> Expected:
            worked = Worked(problem, read_case(problem, ready.stdin.decode()), mutant=mistake.changes)
            return expect(worked, grader.precision)

        return MEMO.get((ready, mistake), make, lambda made: 4 * len(made.answer))

    standing: dict[str, Diagnosis] = {}
    for mistake in problem.mistakes:
        with suppress(AuthorError):
            if all(compare(expected(e.ready, mistake), e.output).passed for e in printed + passes) and any(
                not expected(each.ready, mistake).advisory for each in printed
            ):
                standing.setdefault(mistake.id, Diagnosis(*flaw_of(mistake)))
    return tuple(standing.values()) if len(standing) == 1 else ()
