"""Naming a mistake by the mutant whose whole text is the solution's, where no cell can be foretold alone."""

from itertools import chain, repeat

from judge.comparison.compare import compare
from judge.comparison.expected import Expected
from judge.comparison.hulls import step_of
from judge.diagnosis.memo import remembered
from judge.diagnosis.naming import FAR_OFF, diagnoses_of, simplest, witnesses_needed
from judge.diagnosis.parsed_outputs import ParsedOutput, number_in, words_of
from judge.grading.grader import Grader, ReadyCase
from judge.grading.results import Diagnosis
from judge.mutants.mutant import Mutant
from judge.mutants.runners import Job, MutantRunner, Run
from judge.problems.input_reader import read_case

# For trying mutants on the first failure, and again for checking those that fit.
_WORK = 4e6
_AGREEMENT, _UNEXPLAINED = 1e-9, 1e-2


def by_whole_outputs(
    grader: Grader,
    runner: MutantRunner,
    failures: list[ParsedOutput],
    passes: list[ParsedOutput],
    *,
    only_known: bool,
) -> tuple[Diagnosis, ...]:
    printed = [each for each in failures if each.output and not each.stray]
    return _named(grader, runner, printed, passes, only_known) if printed else ()


def _named(
    grader: Grader,
    runner: MutantRunner,
    failures: list[ParsedOutput],
    passes: list[ParsedOutput],
    only_known: bool,
) -> tuple[Diagnosis, ...]:
    first = min((_job(runner, each.ready) for each in failures[:3]), key=lambda job: _own(job).work)
    own = _own(first)
    mutants = remembered((runner, own.output), lambda: runner.mutants([own]), lambda made: 1000 * len(made))
    standing = [
        each for each in mutants if each.can_differ(own.seen, own.gaps) and (each.mistakes or not only_known)
    ]
    standing = sorted(standing, key=lambda each: not each.is_hunted)[: int(_WORK / max(own.work / 3, 1))]
    spent = 0.0
    for parsed in sorted(failures, key=lambda each: _job(runner, each.ready) is not first) + passes:
        job, expected = _job(runner, parsed.ready), grader.expected(parsed.ready.stored)
        if not standing or spent > 2 * _WORK:
            break
        runs = _runs(runner, parsed.ready, standing)
        spent += _own(job).work / 3 * len(standing)
        standing = [
            each for each, run in zip(standing, runs, strict=True) if _reproduces(expected, run, parsed)
        ]
    witnesses = sum(_witnesses(grader.expected(each.ready.stored), each) for each in failures)
    standing = sorted((each for each in standing if witnesses >= witnesses_needed(each)), key=mutants.index)
    chosen = [each for each in standing if each.mistakes] or simplest(standing, len(failures))
    return tuple(diagnoses_of(chosen[0])) if len({each.id for each in chosen}) == 1 else ()


def _own(job: Job) -> Run:
    assert job.reference is not None
    return job.reference


def _job(runner: MutantRunner, ready: ReadyCase) -> Job:
    def make() -> Job:
        case = read_case(runner.problem, ready.stdin.decode())
        return Job(case, None, runner.run([Job(case)], observes=True)[0])

    return remembered((runner, ready), make, lambda _: 100 * ready.characters)


def _runs(runner: MutantRunner, ready: ReadyCase, mutants: list[Mutant]) -> list[Run]:
    """What mutants print does not depend on the solution, so a batch shares it."""
    known = remembered(
        (runner, ready, "runs"), dict[Mutant, Run], lambda _: len(mutants) * (500 + len(ready.answer))
    )
    new, job = [each for each in mutants if each not in known], _job(runner, ready)
    known.update(
        zip(new, runner.run([job._replace(mutant=each) for each in new], with_gaps=False), strict=True)
    )
    return [known[each] for each in mutants]


def _reproduces(expected: Expected, run: Run, parsed: ParsedOutput) -> bool:
    if run.output is None:
        return False
    if parsed.result.verdict == "AC":
        return compare(expected, run.text()).passed
    theirs, ours = words_of(expected, parsed.output), expected.split(run.text())
    if len(theirs) != len(ours) or compare(expected, run.text()).passed:
        return False
    wrong = {wrong_word.word for wrong_word in parsed.wrong_words} | set(
        compare(expected, run.text()).wrong_words
    )
    answers = chain(expected.split(expected.answer) if parsed.words is not None else (), repeat("nan"))
    return all(
        a == b or (parsed.words is not None and at not in wrong) or _has_the_digits(a, b, answer)
        for at, (a, b, answer) in enumerate(zip(theirs, ours, answers, strict=False))
    )


def _has_the_digits(got: str, mutated: str, answer: str) -> bool:
    """The mutant must explain the error, and not merely lie near the answer too."""
    gap, error = abs(number_in(got) - number_in(mutated)), abs(number_in(got) - number_in(answer))
    return gap <= _AGREEMENT * abs(number_in(got)) and not gap > _UNEXPLAINED * error


def _witnesses(expected: Expected, parsed: ParsedOutput) -> int:
    def weight(word: int, got: str, answer: str) -> int:
        place = expected.place(word)
        step = 1 if place.decimals is None else float(step_of(place, answer))
        # Many mistakes end in 0, so that says as little as a wrong last digit.
        is_telling = number_in(got) != 0 and abs(number_in(got) - number_in(answer)) > FAR_OFF * step
        return FAR_OFF if is_telling else 1

    return (
        FAR_OFF if parsed.words is None else sum(weight(*wrong_word[1:]) for wrong_word in parsed.wrong_words)
    )
