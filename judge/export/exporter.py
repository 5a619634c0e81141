"""From a problem to a package on disk."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge.errors import UsageError
from judge.export import layouts
from judge.export.declaration import declare
from judge.export.folder import earlier_export, write_package
from judge.export.latex import Converter
from judge.export.submissions import Progress, graded_solutions, safe_name
from judge.export.validators import Files, input_validator, output_validator
from judge.grading.grader import Grader, make_grader
from judge.grading.options import Options
from judge.numerics.decimals import Decimals
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.workspace import Workspace
from judge.suites.family_names import SAMPLE, SPELLED
from judge.suites.suite import load_suite, require_cases

_PACKAGES = {"icpc-2025-09": layouts.icpc, "kattis-legacy": layouts.kattis_legacy}


@dataclass
class Exported:
    cases: int
    advisory: int  # cases that were left out
    check: str = ""  # the other judge's command, to be run in the package's folder
    solutions: int = 0
    notes: list[str] = field(default_factory=list)


def export(
    workspace: Workspace,
    problem: Problem,
    format: str,
    out: Path,
    cases: Path | None,
    options: Options,
    progress: Progress,
) -> Exported:
    earlier_export(out)  # refuses before the long work
    grader = make_grader(
        problem, require_cases(load_suite(workspace, problem.name, cases), problem.name), options
    )
    if spelled := [
        each for each in grader.cases if each.stored.name.startswith(SPELLED) and problem.spellings
    ]:
        grader.cases = [each for each in grader.cases if each not in spelled]
        grader.notes.append(
            f"{len(spelled)} cases in other spellings are left out: the formats want the clean form"
        )
    counting = [
        replace(each, stdin=_without_leading_zeros(problem, each.stdin))
        for each in grader.cases
        if not grader.expected(each.stored).advisory
    ]
    advisory = len(grader.cases) - len(counting)
    first_with_input = {each.stdin: each for each in reversed(counting)}
    grader.cases = [each for each in counting if first_with_input[each.stdin] is each]
    report = Exported(len(grader.cases), advisory, notes=grader.notes)
    if problem.program:
        report.notes.append("the reference program does not travel, so the checker knows only these inputs")
    listed = _numbered(grader)
    if not any(format == "oj" or not case.is_sample for case in listed):
        raise UsageError(
            f"{grader.suite.origin} has only samples or advisory cases. Run `judge gen {problem.name}`."
        )
    checker = output_validator((each.stdin, grader.expected(each.stored)) for each in grader.cases)
    if format == "oj":
        files = layouts.oj(statement_of(workspace, problem.name).text, listed, checker)
        report.check = "oj test --judge-command 'python3 checker/main.py --oj' -c COMMAND"
    else:
        contents = _contents(workspace, problem, grader, listed, checker, options, report.notes, progress)
        if format == "kattis-legacy":
            contents = _for_legacy(contents, report.notes)
        files, report.solutions = _PACKAGES[format](contents), len(contents.solutions)
        report.check = "bt run" if format == "icpc-2025-09" else f"verifyproblem -t {problem.time_limit:g} ."
        if not re.fullmatch("[a-z0-9]+", out.resolve().name):
            report.notes.append("the format wants a folder whose name has only the characters a-z and 0-9")
    write_package(out, files)
    return report


def _for_legacy(contents: layouts.Contents, notes: list[str]) -> layouts.Contents:
    notes += [
        f"{each.name} is left out: it gets {each.verdict} first and a graver verdict later, so no folder fits"
        for each in contents.solutions
        if not each.fits_legacy_folder
    ]
    return replace(contents, solutions=[each for each in contents.solutions if each.fits_legacy_folder])


def _without_leading_zeros(problem: Problem, stdin: bytes) -> bytes:
    """A user's own case may have them, and the formats want them refused."""
    if not problem.has_fields or not re.search(rb"(?<![0-9.])0[0-9]", stdin):
        return stdin
    case = {
        name: Decimals([re.sub(r"^(-?)0+(?=[0-9])", r"\1", each) for each in cells.tokens.flat], cells.shape)
        for name, cells in read_case(problem, stdin.decode()).items()
    }
    return write_case(problem, case).encode()


def _numbered(grader: Grader) -> list[layouts.Case]:
    width = len(str(len(grader.cases)))
    return [
        layouts.Case(
            f"{number:0{width}}-{safe_name(each.stored.name).replace('.', '_')}",
            each.stored.family == SAMPLE,
            each.stdin,
            grader.expected(each.stored).answer.encode(),
        )
        for number, each in enumerate(grader.cases, 1)
    ]


def _contents(
    workspace: Workspace,
    problem: Problem,
    grader: Grader,
    cases: list[layouts.Case],
    checker: Files,
    options: Options,
    notes: list[str],
    progress: Progress,
) -> layouts.Contents:
    declaration = declare(problem)
    notes += [f"the input validator does not check {rule}" for rule in declaration.unchecked]
    statement, converter = statement_of(workspace, problem.name), Converter()
    title = statement.title if statement.text.lstrip().startswith("#") and statement.title else problem.name
    latex = converter.statement(statement.text, title)
    if converter.unprintable:
        examples = " ".join(list(converter.unprintable)[:10])
        notes.append(f"the statement has code points in place of characters that pdflatex lacks: {examples}")
    solutions = graded_solutions(workspace, grader, options, notes, progress)
    if not any(each.verdict == "AC" for each in solutions):
        notes.append(f"the format requires a right solution: put one in solutions/{problem.name}/accepted/")
    limits = grader.limits_for(max((each.answer for each in grader.cases), key=len))
    # The formats count standard error towards the limit on output.
    stderr_bytes = max((each.stderr_bytes for each in solutions if each.verdict != "TLE"), default=0)
    return layouts.Contents(
        name=problem.name,
        title=title,
        latex=latex,
        limits=replace(limits, output_bytes=limits.output_bytes + stderr_bytes),
        cases=cases,
        input_validator=input_validator(declaration),
        output_validator=checker,
        solutions=solutions,
    )
