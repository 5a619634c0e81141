"""`new`: the start of a problem of one's own."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import shared
from judge.errors import UsageError
from judge.files import label
from judge.reports.console import progress, say


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")],
    program: Annotated[
        Path | None, typer.Option("--from", metavar="PROGRAM", help="A trusted solution, as the reference.")
    ] = None,
    generator: shared.Generator = None,
    sample: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="An input. Its .ans or .out file, if it has one, is the output."),
    ] = None,
    statement: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the samples, bounds and tolerance from it.")
    ] = None,
    abs_tol: shared.AbsoluteTolerance = None,
    rel_tol: shared.RelativeTolerance = None,
    python: shared.Python = None,
) -> None:
    """Make a problem of your own program, or write a small one to edit.

    Example: judge new kmeans --from brute.py --statement page.md
    """
    from judge.authoring.scaffold import files_for_program, files_from_templates, sample_in, scaffold
    from judge.comparison.tolerance import Tolerance
    from judge.grading.header import sample_lines
    from judge.reports.result_text import untraced_note
    from judge.statements.pasted import PastedStatement

    if not program and (generator or sample or statement or python or (abs_tol, rel_tol) != (None, None)):
        raise UsageError("these options need --from, with the program that gives the answers")
    workspace = shared.here(python)
    pasted = PastedStatement(statement) if statement else None
    for line in sample_lines(pasted) if pasted else ():
        say(line)
    with progress("Trying the reference"):
        samples, tolerance = list(map(sample_in, sample or ())), Tolerance(abs_tol, rel_tol)
        files, untraced = (
            files_for_program(workspace, name, program, generator, samples, pasted, tolerance)
            if program
            else (files_from_templates(name), "")
        )
    for path in (paths := scaffold(workspace, name, files)):
        say(f"Wrote {label(path)}")
    if untraced:
        say(f"Note: {untraced_note(untraced)}.")
    if program:
        say(f"The problem uses these copies, so make any later change in references/{name}/.")
    if (sample or statement) and not generator:
        say(f"{label(paths[-1])} is a draft. Check it against the statement, and then delete its first line.")
        say("Until then, a solution that differs only on its inputs gets NV.")
    if program and not (generator or sample or statement):
        say(f"Next: judge answer {name} INPUT. For `judge gen`, add a sample, a generator or a declaration.")
    else:
        say(f"Next: judge gen {name} && judge verify {name}")
