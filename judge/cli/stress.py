"""`stress`: search for a failing input, and shrink it."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import shared
from judge.errors import UsageError
from judge.files import is_stdin, label, write_text
from judge.text import one_line, plural

if TYPE_CHECKING:
    from collections.abc import Mapping

    from judge.drawing.family import Family
    from judge.search.trials import Found, Trials


def stress(
    solution: Annotated[Path, typer.Argument(metavar="SOLUTION", help="A source file.")],
    problem: shared.ProblemOption = None,
    reference: shared.Reference = None,
    generator: shared.Generator = None,
    precision: shared.PrecisionOption = None,
    abs_tol: shared.AbsoluteTolerance = None,
    rel_tol: shared.RelativeTolerance = None,
    seconds: Annotated[
        float, typer.Option(metavar="N", callback=shared.seconds, help="How long to search.")
    ] = 20,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat a search. By default a new one each time.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the failing input here.")] = None,
    time_limit: shared.TimeLimit = None,
    memory_limit: shared.MemoryLimit = None,
    command: shared.Command = None,
    python: shared.Python = None,
    cold: shared.Cold = False,
    no_sandbox: shared.NoSandbox = False,
) -> None:
    """Search for an input on which a solution fails, and shrink it.

    Example: judge stress solution.py --seconds 60 --save failure.in
    """
    from judge.cli.outputs import check_outputs
    from judge.comparison.tolerance import Tolerance
    from judge.execution import BuildFailed
    from judge.grading.options import Options
    from judge.grading.results import SolutionResult, exit_status
    from judge.reports.console import say
    from judge.reports.terminal import show_solution
    from judge.search.stress import prepare, stopped_by_signals
    from judge.search.trials import Trials

    if save and is_stdin(save):
        raise UsageError("--save needs a file's name")
    if not reference and (abs_tol, rel_tol) != (None, None):
        raise UsageError("--abs-tol and --rel-tol are for --reference: a problem needs none")
    check_outputs({"--save": save}, filter(None, (reference, generator)), solutions=[solution])
    options = Options(
        precision=precision,
        reference=reference,
        generator=generator,
        tolerance=Tolerance(abs_tol, rel_tol),
        time_limit=time_limit,
        memory_limit=memory_limit,
        command=command,
        python=python,
        cold=cold,
        confine=not no_sandbox,
    )
    shared.warn_of_gaps(options.confine)
    try:
        grader, program = prepare(shared.here(python), solution, problem, options, say)
    except BuildFailed as error:
        show_solution(
            SolutionResult(path=solution, problem=problem, verdict="CE", build_message=error.message)
        )
        raise typer.Exit(1) from None
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    with Trials(grader, program, options) as trials, stopped_by_signals(trials):
        verdict = _search(trials, solution, seed, seconds, save)
    raise typer.Exit(130 if trials.interrupted else exit_status([verdict]))


def _search(trials: Trials, solution: Path, seed: int, seconds: float, save: Path | None) -> str:
    from judge.drawing.family_inputs import families_of
    from judge.problems.case import count_numbers
    from judge.reports.console import progress, say
    from judge.search.stress import SHRINK_SECONDS, search

    families = families_of(shared.here(), trials.problem)
    precision = trials.grader.precision
    say(f"{trials.problem.name}: searching for {seconds:g} s at {precision}, with --seed {seed}.")
    with progress("Searching") as advance:
        done = search(
            trials, families, seed, seconds, lambda at, n: advance(int(at), int(seconds), plural(n, "input"))
        )
    tried = f"{plural(done.tried, 'input')} tried in {done.seconds:.1f} s"
    if done.found is None:
        return _show_no_failure(trials, solution, tried)
    numbers = plural(count_numbers(trials.problem, done.found.case), "number")
    say(f"Found {done.found.verdict} on {numbers} from {done.found.failure.result.family}; {tried}.")
    if save:  # at once, so that no accident can lose it
        write_text(save, done.found.failure.input)
    say(f"Shrinking for at most {SHRINK_SECONDS} s. Ctrl-C shows the best so far.")
    _shrink(trials, solution, done.found, families, seed, save)
    return done.found.verdict


def _show_no_failure(trials: Trials, solution: Path, tried: str) -> str:
    from judge.comparison.expected import ENOUGH_JUDGED
    from judge.grading.results import too_little_judged
    from judge.reports.result_text import row
    from judge.reports.terminal import badge

    share = trials.judged_share
    verdict, ending = ("AC", "no failure") if share >= ENOUGH_JUDGED else ("NV", "no verdict")
    if trials.interrupted:
        verdict, ending = "--", "interrupted with no failure"
    part = f", of which about {min(share, 0.99):.0%} were judged" if verdict == "AC" and share < 1 else ""
    print(f"{badge(verdict, verdict == 'AC')}  {one_line(label(solution))}: {ending}; {tried}{part}")
    if verdict == "NV":
        why = too_little_judged(share, (reason for _, reason in trials.evidence))
        print(*row("why", f"{why}." if trials.evidence else "no input was judged in time. Raise --seconds."))
    return verdict


def _shrink(
    trials: Trials, solution: Path, found: Found, families: Mapping[str, Family], seed: int, save: Path | None
) -> None:
    from dataclasses import replace

    from judge.diagnosis.explain import explained
    from judge.grading.rerun_command import argument
    from judge.problems.case import count_numbers
    from judge.reports.console import progress
    from judge.reports.result_text import VERDICTS, failure_lines, finding_lines, row
    from judge.reports.terminal import badge
    from judge.search.found_case import CASE_NAME, diagnosed, kept, kept_path
    from judge.search.input_sources import stored_inputs
    from judge.search.smallest_failure import reduce
    from judge.search.stress import SHRINK_SECONDS

    with progress("Shrinking"):
        reduced = reduce(trials, found, families, seed, SHRINK_SECONDS, stored_inputs(trials.problem))
    best, problem = reduced.best, trials.problem
    if save and best is not found:
        write_text(save, best.failure.input)
    failure = explained(
        problem, trials.grader.precision, kept(best.failure, solution, trials.grader, trials.options)
    )
    cut_short = "" if reduced.finished else ", the best so far"
    lines = [
        f"{badge(f'{best.verdict:<3}', False)} {one_line(label(solution))}: {VERDICTS[best.verdict]} "
        f"on an input of {plural(count_numbers(problem, best.case), 'number')}{cut_short}",
    ]
    if best.verdict == "NV":
        lines += row("why", f"it differs, but {best.failure.result.unjudged}.")
    elif reduced.flaky:
        lines += row("flaky", "the program's output varies between runs of one input")
    else:
        with progress("Looking for the mistake"):
            result = diagnosed(trials, [best.failure, found.failure])
        if result:
            lines += finding_lines(
                replace(result, cases=tuple(each for each in result.cases if each.family != CASE_NAME))
            )
    lines += failure_lines(failure)
    if not trials.options.reference:
        lines += row(
            "keep it", shlex.join(["judge", "add", problem.name, argument(save or kept_path(failure))])
        )
    print(*lines, sep="\n", flush=True)
