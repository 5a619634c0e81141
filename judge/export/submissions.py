"""A problem's solutions, with the verdicts that they get on the exported cases."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge.execution import (
    Language,
    MissingToolchain,
    java,
    language_of,
    load_languages,
    require_toolchain,
    sources_of,
)
from judge.export.validators import Files
from judge.grading.engine import Listener, grade
from judge.grading.exam import Exam
from judge.grading.options import Options
from judge.grading.results import SolutionResult
from judge.grading.sitting import Submission
from judge.problems.workspace import Workspace

Progress = Callable[[int, int], None]

# The formats have only these verdicts. The tools disagree on OLE, and a CE has no place.
_THEIR_VERDICTS = {"AC": "AC", "WA": "WA", "PE": "WA", "RE": "RTE", "MLE": "RTE", "TLE": "TLE"}
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Solution:
    name: str  # of its file or folder in the package
    files: Files  # by their paths below a verdict's folder
    verdict: str  # of its first failing case
    uniform: bool  # whether it is known to fail in no other way


def safe_name(name: str) -> str:
    """A name that both formats allow, and that no shell acts on."""
    return re.sub(r"^[.-]|[^A-Za-z0-9_.-]+", "_", name[-_LONGEST_NAME:])


def graded_solutions(
    workspace: Workspace, exam: Exam, options: Options, notes: list[str], progress: Progress
) -> list[Solution]:
    languages = load_languages(workspace.root)
    kinds = {
        path: kind
        for kind in ("accepted", "wrong")
        for path in workspace.solutions(exam.name or "", kind)
        if language_of(path, languages)
    }
    runnable = [Submission(path, exam, languages) for path in kinds if _can_run(path, languages)]
    found: dict[Path, tuple[str | None, bool]] = {}

    def on_result(index: int, result: SolutionResult) -> None:
        failing = {_THEIR_VERDICTS.get(case.verdict) for case in result.cases} - {"AC"}
        found[runnable[index].path] = result.verdict, len(failing) <= 1 and len(result.cases) == result.total
        progress(len(found), len(runnable))

    grade(runnable, replace(options, diagnose=False), Listener(on_result))
    solutions: list[Solution] = []
    for path, kind in kinds.items():
        shown = f"{kind}/{path.name}"
        if path not in found:
            fate = "taken to be right" if kind == "accepted" else "left out"
            notes.append(f"{shown} is {fate}: its toolchain is not installed, so it was not graded")
        ours, uniform = found.get(path, ("AC" if kind == "accepted" else None, True))
        laid_out = _lay_out(path, languages, {each.name for each in solutions})
        if ours is None:
            continue
        if ours not in _THEIR_VERDICTS:
            notes.append(f"{shown} is left out: it gets {ours}, for which the format has no folder")
        elif laid_out is None:
            notes.append(f"{shown} is left out: the tools would not find its main class or its imports")
        else:
            if (ours == "AC") != (kind == "accepted"):
                notes.append(f"{shown} gets {ours}, and is filed under that verdict")
            solutions.append(Solution(*laid_out, _THEIR_VERDICTS[ours], uniform))
    return solutions


def _can_run(path: Path, languages: Mapping[str, Language]) -> bool:
    try:
        require_toolchain(path, languages)
    except MissingToolchain:
        return False
    return True


def _lay_out(path: Path, languages: Mapping[str, Language], taken: set[str]) -> tuple[str, Files] | None:
    """The tools start a folder from its main.*, and Java from the class that the file is named for."""
    content, imported = path.read_bytes(), sources_of(path, languages)[1:]
    if not all(each.is_relative_to(path.parent) for each in imported):
        return None
    siblings = {each.relative_to(path.parent).as_posix(): each.read_bytes() for each in imported}
    suffix = path.suffix.lower()
    main = f"main{suffix}"
    if suffix == ".java":
        text = content.decode(errors="replace")
        main = f"{java.main_class(text)}.java"
        if java.file_name(text, main) != main or (siblings and main != "Main.java"):
            return None
    if main in siblings or any(safe_name(part) != part for each in siblings for part in each.split("/")):
        return None
    is_folder = bool(siblings) or suffix == ".java"
    stem, ending = safe_name(path.stem), f"_{suffix[1:]}" if is_folder else suffix
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    if not is_folder:
        return name, {name: content}
    return name, {f"{name}/{inner}": each for inner, each in {main: content, **siblings}.items()}
