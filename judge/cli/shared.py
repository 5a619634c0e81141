"""Arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

import typer

from judge.numerics.precisions import Precision
from judge.problems.workspace import Workspace


def here(python: str | None = None) -> Workspace:
    return Workspace(Path.cwd(), python)


def _problem_names(incomplete: str) -> list[str]:
    return [name for name in here().names() if name.startswith(incomplete)]


def seconds(value: float | None) -> float | None:
    if value is not None and not 0 < value <= 1e6:
        raise typer.BadParameter("give a number of seconds above 0, and at most 1000000")
    return value


def a_number(value: float) -> float:
    """Typer's own bounds let nan through."""
    if value != value:
        raise typer.BadParameter("give a number")
    return value


def _tolerance(value: float | None) -> float | None:
    if value is not None and not 0 <= value < float("inf"):
        raise typer.BadParameter("give a finite number, 0 or more")
    return value


def warn_of_gaps(confine: bool) -> None:
    from judge.execution import confinement_gaps
    from judge.reports.console import warn

    if confine and (gaps := confinement_gaps()):
        warn(f"Note: {gaps}")


ProblemName = Annotated[str, typer.Argument(metavar="PROBLEM", autocompletion=_problem_names)]
ProblemNames = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PROBLEM]...",
        autocompletion=_problem_names,
        help="By default this workspace's problems, or else the built-in ones.",
    ),
]
ProblemOption = Annotated[
    str | None,
    typer.Option(
        "--problem",
        "-p",
        metavar="PROBLEM",
        autocompletion=_problem_names,
        help="By default told from the path, or from the output on the samples.",
    ),
]
PrecisionOption = Annotated[
    Precision | None,
    typer.Option(help="The arithmetic whose rounding errors are excused. By default the problem's."),
]
Cases = Annotated[
    Path | None,
    typer.Option(
        metavar="PATH", help="A statement, a folder of inputs and answers or like cases/, or an ICPC package."
    ),
]
Reference = Annotated[
    Path | None, typer.Option(metavar="PROGRAM", help="A trusted solution, or for kernels a model file.")
]
Generator = Annotated[
    Path | None, typer.Option(metavar="PROGRAM", help="It gets a seed as its argument, and prints one input.")
]
AbsoluteTolerance = Annotated[
    float | None,
    typer.Option(metavar="X", callback=_tolerance, help="The error allowed, if the statement gives one."),
]
RelativeTolerance = Annotated[
    float | None, typer.Option(metavar="X", callback=_tolerance, help="The same, as a share of the answer.")
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, max=1024, metavar="N", help="Programs at once. By default one for each core."
    ),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", callback=seconds, help="CPU time for a case. By default the problem's."),
]
MemoryLimit = Annotated[
    int | None, typer.Option(metavar="MB", min=1, max=1 << 24, help="By default the problem's.")
]
Command = Annotated[
    str | None,
    typer.Option(metavar="CMD", help="Run the solution with this command; {} stands for its path."),
]
Python = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Run Python programs on this interpreter, with its packages."),
]
Cold = Annotated[bool, typer.Option("--cold", help="Start Python afresh for each case.")]
NoSandbox = Annotated[bool, typer.Option("--no-sandbox", help="Do not confine solutions.")]
JsonFile = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Write a JSON report.")]
JunitFile = Annotated[Path | None, typer.Option("--junit", metavar="FILE", help="Write a JUnit XML report.")]
