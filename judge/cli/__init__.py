"""The commands. Each imports what it needs when it runs, so that the others start quickly."""

from typing import Annotated

import typer

from judge.cli import answers, export, new, run, stress, suites
from judge.version import VERSION

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"judge {VERSION}")
        raise typer.Exit


@app.callback()
def _judge(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Golden tests for numerical programs that read stdin and print to stdout.

    Example: judge run solution.py
    """


app.command("list")(suites.list_problems)
app.command()(suites.show)
app.command()(suites.gen)
app.command()(run.run)
app.command()(answers.answer)
app.command()(answers.diff)
app.command()(suites.verify)
app.command()(suites.add)
app.command()(new.new)
app.command()(stress.stress)
app.command()(export.export)
