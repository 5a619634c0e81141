"""From the paths that a user gave to submissions, each with its exam."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from judge.cases.suite import is_stored, load_suite, require_cases
from judge.comparison.tolerance import Tolerance
from judge.errors import UsageError
from judge.execution import BuildFailed, Language, language_of, load_languages, require_toolchain, sources_of
from judge.files import label
from judge.grading.detection import named_by_path, shown_by_samples
from judge.grading.exam import Exam, blank_exam, set_exam
from judge.grading.options import Options
from judge.grading.sitting import Submission
from judge.problems.workspace import Workspace

Say = Callable[[str], None]


def find_solutions(
    paths: Sequence[Path], languages: Mapping[str, Language], command: str | None
) -> list[Path]:
    """A folder stands for the programs in and below it, without the modules that they import."""
    found: dict[Path, None] = {}
    for path in paths:
        if not path.is_dir():
            if not path.is_file():
                raise UsageError(f"{label(path)} is no file or folder")
            found[path] = None
            continue
        visible = (
            p for p in path.rglob("*") if not any(part[0] == "." for part in p.relative_to(path).parts)
        )
        files = sorted(
            each
            for each in visible
            if each.is_file()
            and "__pycache__" not in each.parts
            and (command or language_of(each, languages))
        )
        imported = {module.resolve() for each in files for module in sources_of(each, languages)[1:]}
        programs = [each for each in files if each.resolve() not in imported or _reads_input(each)]
        if not programs:
            raise UsageError(f"{label(path)} holds no program in a known language")
        found |= dict.fromkeys(programs)
    return list(found)


def _reads_input(path: Path) -> bool:
    """One solution that imports another must not take that one out of the batch."""
    text = path.read_bytes()
    return any(sign in text for sign in (b"stdin", b"input(", b"open(0", b"readFileSync", b"main("))


def choose_problems(
    workspace: Workspace, paths: Sequence[Path], languages: Mapping[str, Language], options: Options, say: Say
) -> list[str | None]:
    """Return each solution's problem. It is None only for one that does not even build."""
    names = workspace.names()
    chosen: dict[Path, str | None] = {}
    reasons: dict[str, None] = {}
    for path in paths:
        named = named_by_path(path, names)
        name, reason = (named[0], "the path") if len(named) == 1 else (None, "the output on the samples")
        try:
            name = name or shown_by_samples(workspace, path, named or names, languages, options)
        except BuildFailed:
            chosen[path] = None
        if name:
            chosen[path] = name
            reasons[f"Problem: {name}, told from {reason}."] = None
    told = {name for name in chosen.values() if name}
    # Programs too broken to tell are taken to be for the problem that all the others are for.
    common = next(iter(told)) if len(told) == 1 else None
    if untold := [path for path in paths if path not in chosen]:
        if common is None:
            raise UsageError(
                f"cannot tell which problem {label(untold[0])} solves. Name it with -p: {', '.join(names)}."
            )
        reasons[f"Problem: {common} also for {len(untold)} whose output tells nothing."] = None
    for line in reasons:
        say(line)
    return [chosen.get(path) or common for path in paths]


def enrol(
    workspace: Workspace,
    paths: Sequence[Path],
    problem: str | None,
    cases: Path | None,
    options: Options,
    say: Say,
    *,
    local: bool = True,
) -> list[Submission]:
    """`say` gets what the user should know: the problem, the cases, and faults in answer files.

    Without `local`, the solutions run elsewhere, so this machine needs no toolchain for them.
    """
    languages = load_languages(workspace.root)
    files = find_solutions(paths, languages, options.command)
    for path in files if local else ():
        require_toolchain(path, languages, options.command)
    by_tokens = problem is None and cases is not None and not is_stored(cases)
    if options.tolerance != Tolerance() and not by_tokens:
        raise UsageError(
            "--abs-tol and --rel-tol are for a bare --cases folder without -p: a problem needs none"
        )
    if by_tokens and options.precision:
        raise UsageError("--precision needs a problem: name it with -p, or use --abs-tol and --rel-tol")
    names = (
        [problem] * len(files)
        if problem or by_tokens
        else choose_problems(workspace, files, languages, options, say)
    )
    exams: dict[str | None, Exam] = {}
    for name in dict.fromkeys(names):
        exams[name] = (
            _exam(workspace, name, cases, options, say) if name or by_tokens else blank_exam(None, options)
        )
    return [Submission(path, exams[name], languages) for path, name in zip(files, names, strict=True)]


def _exam(workspace: Workspace, name: str | None, cases: Path | None, options: Options, say: Say) -> Exam:
    problem = workspace.problem(name) if name else None
    exam = set_exam(
        problem, require_cases(load_suite(workspace, name, cases), name).only(options.only), options
    )
    how = f"at {exam.precision}" if problem else "token by token, as no problem was named with -p"
    say(f"{f'{name}: ' if name else ''}{len(exam.questions)} cases from {exam.suite.origin}, {how}.")
    for note in exam.notes:
        say(f"Note: {note}.")
    return exam
