"""`export`: a problem as a package for another judge."""

import enum
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.shared import Cases, Jobs, NoSandbox, ProblemName, Python, here, warn_of_gaps
from judge.files import label
from judge.reports.console import progress, say
from judge.text import one_line, plural


class FormatName(enum.StrEnum):
    icpc = "icpc-2025-09"
    kattis = "kattis-legacy"
    oj = "oj"


def export(
    problem: ProblemName,
    format: Annotated[FormatName, typer.Option(help="For BAPCtools, problemtools or online-judge-tools.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder, or an earlier export.")],
    cases: Cases = None,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
    python: Python = None,
) -> None:
    """Write a problem for another judge, with a checker that applies the accepted ranges.

    Example: judge export rmsnorm --format icpc-2025-09 --out contest/rmsnorm
    """
    from judge.export import exporter
    from judge.grading.options import Options, default_jobs

    loaded = here(python).problem(problem)
    options = Options(jobs=jobs or default_jobs(), confine=not no_sandbox, python=python)
    warn_of_gaps(options.confine and format != FormatName.oj)
    with progress(f"Exporting {problem}") as advance:
        done = exporter.export(here(), loaded, format.value, out, cases, options, advance)
    solutions = f" and {plural(done.solutions, 'solution')}" if done.solutions else ""
    advisory = f" Left out {plural(done.advisory, 'advisory case')}." if done.advisory else ""
    say(f"{problem}: wrote {plural(done.cases, 'case')}{solutions} to {label(out)}.{advisory}")
    for note in done.notes:
        say(f"Note: {one_line(note)}.")
    say(f"In that folder, run: {done.check}")
