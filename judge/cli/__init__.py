"""The commands. Each imports what it needs when it runs, so that the others start quickly."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from judge.cli.grouped_help import GroupedCommand
from judge.version import VERSION

_COMMANDS = {
    "list": "suites.list_problems",
    "show": "suites.show",
    "gen": "suites.gen",
    "run": "run.run",
    "answer": "answers.answer",
    "diff": "answers.diff",
    "verify": "suites.verify",
    "add": "suites.add",
    "new": "new.new",
    "stress": "stress.stress",
    "export": "export.export",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"judge {VERSION}")
        raise typer.Exit


def _judge(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Golden tests for numerical programs that read stdin and print to stdout.

    Example: judge run solution.py
    """


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Building a command takes Typer some milliseconds, so a call that names one gets only that."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_judge)
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        module, function = _COMMANDS[name].split(".")
        app.command(name, cls=GroupedCommand)(getattr(import_module(f"judge.cli.{module}"), function))
    return app
