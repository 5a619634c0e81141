"""From the paths that a user gave to submissions, each with its grader."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.comparison.tolerance import Tolerance
from judge.errors import UsageError
from judge.execution import BuildFailed, Language, load_languages
from judge.execution.command import language_for
from judge.files import label
from judge.grading.detection import named_by_path, shown_by_samples
from judge.grading.given_reference import borrowed_suite, given_problem
from judge.grading.grader import Grader, blank_grader, make_grader
from judge.grading.header import header_lines
from judge.grading.options import Options
from judge.grading.results import Ungraded
from judge.grading.solution_files import find_solutions, runnable
from judge.grading.solution_run import Submission
from judge.problems.workspace import Workspace, is_example
from judge.suites.package import package_root
from judge.suites.suite import is_stored, load_suite, require_cases

Say = Callable[[str], None]
_ERRORS_SHOWN = 10


def choose_problems(
    workspace: Workspace, paths: Sequence[Path], languages: Mapping[str, Language], options: Options, say: Say
) -> list[str | None]:
    """Return each solution's problem. It is None only for one that does not even build."""
    names, own = workspace.names(), workspace.own_names()
    # Beside a user's own problems, a file such as kmeans.py is more likely for one of those.
    nameable = [name for name in names if name in own or not (own and is_example(name))]
    chosen: dict[Path, str | None] = {}
    reasons: dict[str, None] = {}
    hints: dict[Path, str] = {}
    for path in paths:
        named = named_by_path(path, nameable)
        name, reason = (named[0], "the path") if len(named) == 1 else (None, "the output on the samples")
        try:
            if name is None:
                name, hints[path] = shown_by_samples(workspace, path, named or names, languages, options)
        except BuildFailed:
            chosen[path] = None
        if name:
            chosen[path] = name
            reasons[f"Problem: {name}, told from {reason}."] = None
    told = {name for name in chosen.values() if name}
    # Programs too broken to tell are taken to be for the problem that all the others are for.
    common = next(iter(told)) if len(told) == 1 else None
    common = own[0] if not told and len(own) == 1 else common
    if untold := [path for path in paths if path not in chosen]:
        if common is None:
            hint = f"\nIt crashes on the samples. {hints[untold[0]]}." if hints[untold[0]] else ""
            raise UsageError(
                f"cannot tell which problem {label(untold[0])} solves. "
                f"Name it with -p: {', '.join(names)}.{hint}"
            )
        reasons[
            f"Problem: {common} also for {len(untold)} whose output tells nothing."
            if told
            else f"Problem: {common}, the only one in this folder."
        ] = None
    for line in reasons:
        say(line)
    return [chosen.get(path) or common for path in paths]


def collect_submissions(
    workspace: Workspace,
    paths: Sequence[Path],
    problem: str | None,
    cases: Path | None,
    options: Options,
    say: Say,
    *,
    local: bool = True,
) -> tuple[list[Submission], list[Ungraded]]:
    """`say` gets what the user should know: the problem, the cases, and faults in answer files.

    Without `local`, the solutions run elsewhere, so this machine needs no toolchain for them.
    """
    is_bare = not (problem or options.reference) and cases is not None and not is_stored(cases)
    _check_flags(options, is_bare)
    for path in paths:
        if not os.path.exists(path) and str(path) in workspace.names():
            raise UsageError(f"{path} is no file or folder. To name that problem, write -p {path}")
    languages = load_languages(workspace.root, options.python)
    found = runnable(find_solutions(paths, languages, options.command), languages, options, local=local)
    if not found.programs:
        errors = [each for each in found.ungraded if each.is_error][:_ERRORS_SHOWN]
        raise UsageError("\n".join(f"{label(each.path)} cannot be graded: {each.reason}" for each in errors))
    if options.command and len(found.programs) > 1:
        for path in found.programs:
            if not any("{source}" in word for word in language_for(path, languages, options.command).run):
                raise UsageError(
                    f"--command would not run {label(path)}. Write {{}} where the solution goes."
                )
    names = (
        [problem] * len(found.programs)
        if problem or is_bare or options.reference
        else choose_problems(workspace, found.programs, languages, options, say)
    )
    graders: dict[str | None, Grader] = {}
    for name in dict.fromkeys(names):
        grader = graders[name] = (
            _grader(workspace, name, cases, options)
            if name or is_bare or options.reference
            else blank_grader(None, options)
        )
        if grader.checker and local:
            grader.checker.build()
        for line in header_lines(grader, options) if grader.cases else ():
            say(line)
    pairs = zip(found.programs, names, strict=True)
    return [Submission(path, graders[name], languages) for path, name in pairs], found.ungraded


def _check_flags(options: Options, is_bare: bool) -> None:
    if options.tolerance and not (is_bare or options.reference):
        raise UsageError(
            "--abs-tol and --rel-tol are for a bare --cases folder without -p, or --reference: "
            "a problem needs none"
        )
    if options.checker is not None and (not is_bare or options.tolerance):
        raise UsageError(
            "--checker is for a bare --cases folder or a package, without -p, --abs-tol and --rel-tol"
        )
    if is_bare and options.precision:
        raise UsageError("--precision needs a problem: name it with -p, or use --abs-tol and --rel-tol")


def _grader(workspace: Workspace, name: str | None, cases: Path | None, options: Options) -> Grader:
    if options.reference:
        given = given_problem(workspace, options)
        return make_grader(given, borrowed_suite(workspace, given, name, cases).only(options.only), options)
    problem = workspace.problem(name) if name else None
    suite = require_cases(load_suite(workspace, name, cases), name).only(options.only)
    if problem is None and suite.package is None:
        inner = (package_root(folder) for folder in {case.path.parent for case in suite.cases})
        if root := min(filter(None, inner), default=None):
            raise UsageError(f"{suite.origin} holds the package {label(root)}. Name that one with --cases.")
    if suite.statement and not (problem or options.tolerance or options.checker):
        stated, sentences = suite.statement.tolerance()
        options = replace(options, tolerance=Tolerance(stated.get("abs_tol"), stated.get("rel_tol")))
        suite = replace(
            suite, notes=tuple(f'the tolerance is from line {line}: "{text}"' for line, text in sentences)
        )
    if problem or (options.checker is None and suite.package is None):
        return make_grader(problem, suite, options)
    from judge.grading.checker import checker_for  # few runs need it

    return make_grader(None, suite, options, checker_for(suite.package, options, workspace.root))
