"""`new`: the start of a problem of one's own."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli.shared import Generator, here
from judge.errors import UsageError
from judge.files import label
from judge.reports.terminal import say


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")],
    program: Annotated[
        Path | None, typer.Option("--from", metavar="PROGRAM", help="A trusted solution, as the reference.")
    ] = None,
    generator: Generator = None,
    sample: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="An input. Its .ans or .out file, if it has one, is the output."),
    ] = None,
) -> None:
    """Make a problem of your own program, or write a small one to edit.

    Example: judge new kmeans --from brute.py --generator gen.py
    """
    from judge.cases.scaffold import files_for_program, files_from_templates, scaffold

    if not program and (generator or sample):
        raise UsageError("--generator and --sample need --from, with the program that gives the answers")
    workspace = here()
    files = (
        files_for_program(workspace, name, program, generator, sample or ())
        if program
        else files_from_templates(name)
    )
    for path in scaffold(workspace, name, files):
        say(f"Wrote {label(path)}")
    if program:
        say(f"The problem uses these copies, so make any later change in references/{name}/.")
    if program and not (generator or sample):
        say(f"Next: judge answer {name} INPUT. For `judge gen`, add a sample, a generator or a declaration.")
    else:
        say(f"Next: judge gen {name} && judge verify {name}")
