"""`new`: the start of a problem of one's own."""

from typing import Annotated

import typer

from judge.cli.shared import here
from judge.files import label
from judge.reports.terminal import say


def new(name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")]) -> None:
    """Write a small working problem into the current folder, to edit into your own.

    Example: judge new layernorm
    """
    from judge.problems.scaffold import scaffold

    for path in scaffold(here(), name):
        say(f"Wrote {label(path)}")
    say(f"Next: judge gen {name} && judge verify {name}")
