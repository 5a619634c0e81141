"""A failing input that a search found: keeping it for a command to show again, and diagnosing it."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.cachedir import cache_directory, mark_used
from judge.diagnosis import diagnose
from judge.errors import JudgeError
from judge.files import checksum, write_text
from judge.grading.grader import Grader, make_grader
from judge.grading.options import Options
from judge.grading.rerun_command import argument, flags
from judge.grading.results import Failure, SolutionResult
from judge.grading.solution_run import SolutionRun, Submission
from judge.search.input_sources import small_stored_cases
from judge.search.smallest_failure import REPEATABLE
from judge.search.trials import Trials
from judge.suites.family_names import SPELLED
from judge.suites.suite import StoredCase, Suite

_SECONDS = 3
CASE_NAME = "found"


def diagnosed(trials: Trials, failures: Sequence[Failure]) -> SolutionResult | None:
    """The first failure is the one to explain. None if the time was too short, or a run cannot show why."""
    if failures[0].result.verdict not in REPEATABLE or trials.interrupted:
        return None
    grader = _grader(trials, failures)
    solution_run = SolutionRun(Submission(trials.program.source, grader, {}), trials.program, trials.options)
    with trials.within(_SECONDS):
        for place, ready in enumerate(grader.cases):
            solution_run.record(place, grader.judge(ready, trials.run(ready.stdin.decode(), ready.answer)))
    result = solution_run.result()
    return diagnose(grader, result) if result.failure and not trials.interrupted else None


def _grader(trials: Trials, failures: Sequence[Failure]) -> Grader:
    found = tuple(
        StoredCase(f"{path.stem} ({number})", CASE_NAME, "", path, text, None)
        for number, (path, text) in enumerate({kept_path(each): each.input for each in failures}.items(), 1)
    )
    problem = trials.problem
    try:
        return make_grader(problem, Suite(found + small_stored_cases(problem), "", ()), trials.options)
    except JudgeError:  # a stored case that the formula no longer fits
        return make_grader(problem, Suite(found, "", ()), trials.options)


def kept_path(failure: Failure) -> Path:
    """Alone in its folder, which is thus a bare suite of one case."""
    name = SPELLED if failure.result.family.startswith(SPELLED) else CASE_NAME
    return cache_directory() / "found" / checksum(failure.input)[:10] / f"{name}.in"


def kept(failure: Failure, solution: Path, grader: Grader, options: Options) -> Failure:
    """Write the input to the cache, and return the failure with the command that runs it."""
    path = kept_path(failure)
    write_text(path, failure.input)
    mark_used(path.parent, is_new=True)
    words = ["judge", "run", argument(solution), *flags(grader, options), "--cases", argument(path.parent)]
    return replace(
        failure, result=replace(failure.result, name=CASE_NAME), reproduce=shlex.join([*words, "--no-shrink"])
    )
