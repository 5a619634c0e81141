"""One round of `run`: grade, show the results, and write the reports."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.cli.outputs import check_outputs
from judge.cli.shared import here
from judge.diagnosis import diagnose
from judge.errors import UsageError
from judge.grading.engine import Listener, grade
from judge.grading.options import Options
from judge.grading.rerun_command import argument
from judge.grading.results import CaseResult, SolutionResult, Ungraded, exit_status
from judge.grading.solution_run import Submission
from judge.grading.spool import Spool
from judge.grading.submissions import collect_submissions
from judge.models.submissions import is_model_file, kernel_submissions
from judge.reports.console import progress, say, warn
from judge.reports.terminal import show_batch, show_solution, show_ungraded
from judge.text import plural


@dataclass(frozen=True)
class RoundOptions:
    solutions: Sequence[Path]
    problem: str | None
    cases: Path | None
    options: Options
    shrink: bool
    scheduler: str | None
    json: Path | None
    junit: Path | None
    html: Path | None


def _check_model_flags(request: RoundOptions) -> None:
    options = request.options
    flags = {
        "-p": request.problem, "--cases": request.cases, "--scheduler": request.scheduler,
        "--precision": options.precision, "--generator": options.generator, "--checker": options.checker,
        "--command": options.command, "a tolerance": options.tolerance,
    }  # fmt: skip
    if given := [flag for flag, value in flags.items() if value]:
        raise UsageError(f"{given[0]} does not go with a model file, which gives the inputs and their ranges")


def submissions_for(request: RoundOptions) -> tuple[list[Submission], list[Ungraded]]:
    reports = {"--json": request.json, "--junit": request.junit, "--html": request.html}
    check_outputs(reports, solutions=request.solutions)
    if is_model_file(request.options.reference):
        _check_model_flags(request)
        submissions, ungraded = kernel_submissions(Path.cwd(), request.solutions, request.options, say)
    else:
        submissions, ungraded = collect_submissions(
            here(request.options.python),
            request.solutions,
            request.problem,
            request.cases,
            request.options,
            say,
            local=not request.scheduler,
        )
    check_outputs(
        reports, (path for grader in {each.grader for each in submissions} for path in grader.files())
    )
    return submissions, ungraded


def grade_and_report(request: RoundOptions) -> int:
    """Return the exit status. An interrupt still shows and writes what is known."""
    with progress("Reading the cases"):
        submissions, ungraded = submissions_for(request)
    with Spool() as spool:
        try:
            _grade(request, submissions, spool)
            if len(submissions) == 1:
                with progress("Looking into the failure"):
                    spool.add(0, looked_into(request, submissions[0], next(iter(spool))))
        except KeyboardInterrupt:
            warn(f"Interrupted, with {len(spool)} of {len(submissions)} begun. --resume goes on from here.")
            report(request, spool, submissions, ungraded, interrupted=True)
            raise
        report(request, spool, submissions, ungraded)
        if any(each.is_error for each in ungraded):
            return UsageError.exit_status
        return exit_status(result.verdict for result in spool)


def _grade(request: RoundOptions, submissions: list[Submission], spool: Spool) -> None:
    single = len(submissions) == 1
    with progress("Grading", after_seconds=0) as advance:
        ran, first_failure = 0, ""

        def on_case(index: int, case: CaseResult) -> None:
            nonlocal ran, first_failure
            ran += 1
            first_failure = first_failure or (
                "" if case.verdict == "AC" else f"{case.verdict} on {case.name}"
            )
            if single:
                advance(ran, len(submissions[index].grader.cases), first_failure)

        def on_result(index: int, result: SolutionResult) -> None:
            spool.add(index, result)
            if not single:
                advance(len(spool), len(submissions))

        grade_somewhere(request, submissions, Listener(on_result, on_case))


def grade_somewhere(request: RoundOptions, submissions: list[Submission], listener: Listener) -> None:
    if request.scheduler:
        from judge.cluster import grade_on_cluster

        grade_on_cluster(request.scheduler, submissions, request.options, listener)
    else:
        grade(submissions, request.options, replace(listener, complete=diagnose))


def _shrunk(request: RoundOptions, submission: Submission, result: SolutionResult) -> SolutionResult:
    from judge.search.after_run import SHRINK_SECONDS, can_shrink, with_shrunk

    if not can_shrink(result):
        return result
    say(f"Looking for a smaller failing input, for at most {SHRINK_SECONDS} s (--no-shrink skips this).")
    return with_shrunk(submission, request.options, result)


def looked_into(request: RoundOptions, submission: Submission, result: SolutionResult) -> SolutionResult:
    if result.failure is None or submission.grader.problem is None:
        return result
    from judge.diagnosis.explain import explained

    # A solution that was sent to a cluster must not run on this machine.
    if request.shrink and not request.options.fail_fast and not request.scheduler:
        result = _shrunk(request, submission, result)
    problem, precision = submission.grader.problem, submission.grader.precision
    if result.shrunk:
        return replace(result, shrunk=explained(problem, precision, result.shrunk))
    return replace(result, failure=result.failure and explained(problem, precision, result.failure))


def report(
    request: RoundOptions,
    results: Iterable[SolutionResult],
    submissions: Sequence[Submission],
    ungraded: Sequence[Ungraded],
    *,
    interrupted: bool = False,
) -> None:
    """`results` is read once for each report."""
    if len(submissions) == 1:
        for result in results:
            show_solution(result)
    else:
        show_batch(results)
    show_ungraded(ungraded)
    if (statement := submissions[0].grader.suite.statement) and any(each.passed for each in results):
        samples, path = plural(len(submissions[0].grader.cases), "sample"), argument(statement.path)
        say(f"This pass rests on only {samples}. For a real suite, take a slow but sure program:")
        say(f"  judge new NAME --from brute.py --statement {shlex.quote(path)} && judge gen NAME")
    if request.json:
        from judge.reports.json_report import write_run_json

        notes = [
            note for grader in dict.fromkeys(each.grader for each in submissions) for note in grader.notes
        ]
        write_run_json(request.json, results, ungraded, notes, interrupted=interrupted)
    if request.junit:
        from judge.reports.junit import write_junit

        write_junit(request.junit, results, ungraded)
    if request.html:
        from judge.reports.html import write_html

        write_html(request.html, results, ungraded)
