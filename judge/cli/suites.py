"""`list`, `show`, `gen`, `add` and `verify`: problems and their stored cases."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.shared import (
    Cases,
    Jobs,
    JsonFile,
    JunitFile,
    NoSandbox,
    ProblemName,
    ProblemNames,
    Python,
    a_number,
    here,
    warn_of_gaps,
)
from judge.files import label, read_argument
from judge.reports.console import progress, say, table
from judge.text import listed, plural

_TITLE_LENGTH = 60


def list_problems() -> None:
    """List the problems, with the sizes of their suites.

    Example: judge list
    """
    from judge.problems.statement import statement_of
    from judge.suites.suite import load_suite

    workspace, rows = here(), []
    for name in workspace.names():
        cases = load_suite(workspace, name).cases
        size = plural(len(cases), "case") if cases else f"run `judge gen {name}`"
        rows.append([name, size, textwrap.shorten(statement_of(workspace, name).title, _TITLE_LENGTH)])
    say("\n".join(table(rows)))


def show(problem: ProblemName) -> None:
    """Print a problem's statement, with its samples.

    Example: judge show softmax
    """
    from judge.problems.statement import statement_of

    loaded = here().problem(problem)
    say(statement_of(here(), problem).text.rstrip())
    say(
        f"\nLimits: {loaded.time_limit:g} s of CPU time and {loaded.memory_limit} MB. "
        f"Graded at {loaded.precision}."
    )
    if loaded.precision != "exact":
        say(f"A number passes if a sound {loaded.precision} program could print it.")
    say("An input that is called advisory can crash a sound program, so it never fails a solution.")


def gen(
    problems: ProblemNames = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives the same cases.")] = 0,
    count: Annotated[
        int | None, typer.Option(min=0, max=100_000, metavar="N", help="Random cases. By default up to 20.")
    ] = None,
    family: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Make only this family, and keep the others.")
    ] = None,
    effort: Annotated[
        float,
        typer.Option(
            min=0,
            max=100,
            metavar="X",
            callback=a_number,
            help="Scale the budget of work. 0 skips the search for inputs that kill mutants.",
        ),
    ] = 1,
    cases: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/PROBLEM/.")] = Path("cases"),
    python: Python = None,
) -> None:
    """Generate cases with their answers. Cases that you added or edited are kept.

    Example: judge gen rmsnorm --seed 7 --count 50
    """
    from judge.authoring.suite_writer import having_families, write_suite
    from judge.drawing.family_inputs import has_only_samples
    from judge.drawing.generator_source import generator_warning
    from judge.reports.result_text import untraced_note

    workspace = here(python)
    for problem, only in having_families(workspace, workspace.chosen(problems), family or []):
        only_samples = has_only_samples(workspace, problem)
        with progress(f"Generating {problem.name}", is_logged=True) as advance:
            written = write_suite(
                workspace,
                problem,
                cases / problem.name,
                seed=seed,
                count=count,
                only=only,
                effort=effort,
                progress=advance,
            )
        size = f"{written.size / 1e6:.1f} MB" if written.size >= 1e6 else f"{written.size / 1e3:.0f} KB"
        kept = f" Kept {len(written.kept)} of your own." if written.kept else ""
        say(
            f"{problem.name}: wrote {plural(written.generated, 'case')} to {label(written.folder)} "
            f"({size}).{kept}"
        )
        if only_samples:
            say("  Warning: this suite is thin, as it holds only the samples. Add a generator.")
        if problem.has_draft:
            say(f"  Note: {label(problem.generator_path)} is a draft, so a difference on its inputs gets NV.")
        for note in (*written.notes, *([untraced_note(written.untraced)] if written.untraced else ())):
            say(f"  Note: {note}.")
        if warning := generator_warning(problem):
            say(f"  Warning: {warning}.")
        if written.empty:
            say(f"  No input could be made for: {', '.join(written.empty)}.")
        for name in written.edited:
            say(f"  {name} was edited, so it now counts as your own. Delete it if that was an accident.")


def add(
    problem: ProblemName,
    input: Annotated[Path, typer.Argument(help="A file, or - for standard input.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default added-1, added-2 and so on.")
    ] = None,
    python: Python = None,
) -> None:
    """Keep an input as a case, with its answer. It joins whichever suite is in force.

    Example: judge add rmsnorm failure.in --name tiny-eps
    """
    from judge.authoring.suite_writer import add_case
    from judge.problems.input_reader import read_case

    loaded = here(python).problem(problem)
    case = read_case(loaded, read_argument(input), label(input))
    with progress("Working the answer out"):
        path, solved = add_case(here(), loaded, case, name)
    say(f"Kept as {label(path)}.")
    if reason := solved.unjudged().advisory:
        say(f"It is advisory, since {reason}.")


def verify(
    problems: ProblemNames = None,
    cases: Cases = None,
    jobs: Jobs = None,
    no_sandbox: NoSandbox = False,
    python: Python = None,
    min_strength: Annotated[
        float,
        typer.Option(
            min=0,
            max=100,
            metavar="PERCENT",
            callback=a_number,
            help="Fail if the cases kill fewer of the mutants.",
        ),
    ] = 0,
    json: JsonFile = None,
    junit: JunitFile = None,
) -> None:
    """Check the stored cases, and that they pass the right solutions and fail the wrong ones.

    Example: judge verify --junit verify.xml
    """
    from judge.cli.outputs import check_outputs
    from judge.grading import verification
    from judge.grading.options import Options, default_jobs
    from judge.grading.results import exit_status
    from judge.reports.json_report import write_verification_json
    from judge.reports.junit import write_verification_junit
    from judge.reports.verify_summary import show_verification

    workspace, options = (
        here(python),
        Options(jobs=jobs or default_jobs(), python=python, confine=not no_sandbox),
    )
    chosen = verification.problems_to_verify(workspace, problems, cases)
    check_outputs(
        {"--json": json, "--junit": junit}, (path for each in chosen for path in dict(each.dependencies))
    )
    if not problems and (strays := verification.ownerless_files(workspace, cases)):
        say(f"Note: not checked, as no problem has their names: {listed(list(map(label, strays)))}.")
    warn_of_gaps(options.confine)
    reports = []
    for problem in chosen:
        with progress(f"Verifying {problem.name}") as advance:
            reports.append(
                verification.verify(workspace, problem, cases, options, advance, min_strength / 100)
            )
        show_verification(reports[-1])
    if json:
        write_verification_json(json, reports)
    if junit:
        write_verification_junit(junit, reports)
    raise typer.Exit(exit_status(report.verdict for report in reports))
