"""`run`: grade solutions."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import shared


def run(
    solutions: Annotated[
        list[Path], typer.Argument(metavar="SOLUTION...", help="Source files, or folders of them.")
    ],
    problem: shared.ProblemOption = None,
    cases: shared.Cases = None,
    case: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Run only this case or family.")
    ] = None,
    precision: shared.PrecisionOption = None,
    reference: shared.Reference = None,
    generator: shared.Generator = None,
    abs_tol: shared.AbsoluteTolerance = None,
    rel_tol: shared.RelativeTolerance = None,
    checker: Annotated[
        str | None,
        typer.Option(
            metavar="CMD", help="Judge a bare folder with this ICPC-style validator, or its source."
        ),
    ] = None,
    jobs: shared.Jobs = None,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", "-x", help="Stop each solution at its first failing case.")
    ] = False,
    time_limit: shared.TimeLimit = None,
    memory_limit: shared.MemoryLimit = None,
    command: shared.Command = None,
    python: shared.Python = None,
    cold: shared.Cold = False,
    no_sandbox: shared.NoSandbox = False,
    no_shrink: Annotated[
        bool, typer.Option("--no-shrink", help="Do not look for a smaller failing input.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Grade again on each save.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Run only what an earlier run left undone.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    json: shared.JsonFile = None,
    junit: shared.JunitFile = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a self-contained page.")] = None,
) -> None:
    """Grade solutions.

    Example: judge run solution.py
    """
    from judge.cli.run_round import RoundOptions, grade_and_report
    from judge.comparison.tolerance import Tolerance
    from judge.grading.options import Options, default_jobs
    from judge.models.submissions import is_model_file

    options = Options(
        precision=precision,
        time_limit=time_limit,
        memory_limit=memory_limit,
        tolerance=Tolerance(abs_tol, rel_tol),
        command=command,
        python=python,
        checker=checker,
        reference=reference,
        generator=generator,
        cold=cold,
        confine=not no_sandbox,
        # Kernels at full size would compete for memory.
        jobs=jobs or (1 if is_model_file(reference) else default_jobs()),
        fail_fast=fail_fast,
        resume=resume,
        only=tuple(case or ()),
    )
    request = RoundOptions(
        solutions, problem, cases, options, not (no_shrink or fail_fast), scheduler, json, junit, html
    )
    shared.warn_of_gaps(options.confine and not scheduler)
    if watch:
        from judge.cli.watch_mode import watch_and_grade

        watch_and_grade(request)
    else:
        raise typer.Exit(grade_and_report(request))
