"""Known mistakes that change which cells are printed, so that outputs cannot be paired cell by cell."""

from contextlib import suppress

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.comparison.expecting import expect
from judge.diagnosis.memo import MEMO
from judge.diagnosis.readings import Reading
from judge.diagnosis.variants import diagnosis_of
from judge.errors import AuthorError
from judge.grading.exam import Exam, Question
from judge.grading.results import Diagnosis
from judge.problems.problem import Mistake, Problem
from judge.problems.reading import read_case
from judge.problems.solving import Worked


def by_whole_outputs(
    exam: Exam, problem: Problem, failures: list[Reading], passes: list[Reading]
) -> tuple[Diagnosis, ...]:
    printed = [each for each in failures if each.output]
    if not any(getattr(field, "only", None) for field in problem.printed):
        return ()

    def expected(question: Question, mistake: Mistake) -> Expected:
        def make() -> Expected:
            worked = Worked(problem, read_case(problem, question.stdin.decode()), mistake=mistake.changes)
            return expect(worked, exam.precision)

        return MEMO.get((question, mistake), make, lambda made: 4 * len(made.answer))

    standing: dict[str, Diagnosis] = {}
    for mistake in problem.mistakes:
        with suppress(AuthorError):
            if all(compare(expected(e.question, mistake), e.output).passed for e in printed + passes) and any(
                not expected(each.question, mistake).advisory for each in printed
            ):
                standing.setdefault(mistake.id, diagnosis_of(mistake))
    return tuple(standing.values()) if len(standing) == 1 else ()
