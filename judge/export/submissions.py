"""A problem's solutions, with the verdicts that they get on the exported cases."""

import codecs
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge.execution import (
    Language,
    MissingToolchain,
    java,
    load_languages,
    require_toolchain,
    sources_of,
)
from judge.execution.sources import C_UNITS
from judge.export.validators import Files
from judge.files import read_bytes
from judge.grading.engine import Listener, grade
from judge.grading.grader import Grader
from judge.grading.options import Options
from judge.grading.results import SolutionResult
from judge.grading.solution_files import kept_solutions
from judge.grading.solution_run import Submission
from judge.problems.workspace import Workspace

Progress = Callable[[int, int], None]

# The formats have only these verdicts. The tools disagree on OLE, and a CE has no place.
_THEIR_VERDICTS = {"AC": "AC", "WA": "WA", "PE": "WA", "RE": "RTE", "MLE": "RTE", "TLE": "TLE"}
_LONGEST_NAME = 100
# We define it, and not all of the tools do.
_DEFINE_ONLINE_JUDGE = b"#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE\n#endif\n"


@dataclass(frozen=True)
class Solution:
    name: str  # of its file or folder in the package
    files: Files  # by their paths below a verdict's folder
    verdict: str  # of its first failing case
    failures: frozenset[str | None]  # all the ways in which it fails
    is_complete: bool  # whether it ran on every case
    stderr_bytes: int  # the most on any case

    @property
    def uniform(self) -> bool:
        """Whether it is known to fail in no other way."""
        return len(self.failures) <= 1 and self.is_complete

    @property
    def fits_legacy_folder(self) -> bool:
        """The tools go by its first failure, and the format forbids a graver one on any later case."""
        graver = {"WA": ("TLE", "RTE"), "TLE": ("RTE",)}.get(self.verdict, ())
        return self.failures.isdisjoint(graver)


def safe_name(name: str) -> str:
    """A name that both formats allow, and that no shell acts on."""
    return re.sub(r"^[.-]|[^A-Za-z0-9_.-]+", "_", name[-_LONGEST_NAME:])


def graded_solutions(
    workspace: Workspace, grader: Grader, options: Options, notes: list[str], progress: Progress
) -> list[Solution]:
    languages = load_languages(workspace.root, options.python)
    kinds: dict[Path, str] = {}
    for kind in ("accepted", "wrong"):
        kept = kept_solutions(workspace, grader.name or "", kind, languages)
        kinds |= dict.fromkeys(kept.programs, kind)
        notes += [f"{kind}/{each.path.name} is left out: {each.reason}" for each in kept.ungraded]
    runnable = [Submission(path, grader, languages) for path in kinds if _can_run(path, languages, options)]
    found: dict[Path, Solution] = {}

    def on_result(index: int, result: SolutionResult) -> None:
        failures = frozenset(_THEIR_VERDICTS.get(case.verdict) for case in result.cases if case.has_failed)
        stderr_bytes = max((case.stderr_bytes for case in result.cases), default=0)
        is_complete = len(result.cases) == result.total
        found[runnable[index].path] = Solution(
            "", {}, result.verdict or "", failures, is_complete, stderr_bytes
        )
        progress(len(found), len(runnable))

    grade(runnable, options, Listener(on_result))
    solutions: list[Solution] = []
    for path, kind in kinds.items():
        shown = f"{kind}/{path.name}"
        if path not in found:
            fate = "taken to be right" if kind == "accepted" else "left out"
            notes.append(f"{shown} is {fate}: its toolchain is not installed, so it was not graded")
            if kind != "accepted":
                continue
        graded = found.get(path, Solution("", {}, "AC", frozenset(), True, 0))
        ours, laid_out = graded.verdict, _lay_out(path, languages, {each.name for each in solutions})
        if ours not in _THEIR_VERDICTS:
            notes.append(f"{shown} is left out: it gets {ours}, for which the format has no folder")
        elif laid_out is None:
            notes.append(
                f"{shown} is left out: the tools would not know its suffix, its main class or its imports"
            )
        else:
            if (ours == "AC") != (kind == "accepted"):
                notes.append(f"{shown} gets {ours}, and is filed under that verdict")
            solutions.append(
                replace(graded, name=laid_out[0], files=laid_out[1], verdict=_THEIR_VERDICTS[ours])
            )
    return solutions


def _can_run(path: Path, languages: Mapping[str, Language], options: Options) -> bool:
    try:
        require_toolchain(path, languages, confine=options.confine)
    except MissingToolchain:
        return False
    return True


def _lay_out(path: Path, languages: Mapping[str, Language], taken: set[str]) -> tuple[str, Files] | None:
    """The tools start a folder from its main.*, and Java from the class that the file is named for."""
    source, *imported = sources_of(path, languages)
    suffix = path.suffix.lower().replace(".cjs", ".js")
    # They give the compiler every source in the folder, also one that is only there to be included.
    unbuildable = (*C_UNITS, ".rs", ".mjs", ".cjs")
    if suffix == ".mjs" or any(
        each.suffix in unbuildable or not each.is_relative_to(source.parent) for each in imported
    ):
        return None
    content = _for_their_compilers(source, suffix)
    siblings = {
        each.relative_to(source.parent).as_posix(): _for_their_compilers(each, suffix) for each in imported
    }
    main = f"main{suffix}"
    if suffix == ".java":
        main = f"{java.main_class(content.decode())}.java"
        if java.file_name(content.decode(), main) != main or (siblings and main != "Main.java"):
            return None
    elif suffix in C_UNITS and any(b"ONLINE_JUDGE" in each for each in (content, *siblings.values())):
        content = _DEFINE_ONLINE_JUDGE + content.removeprefix(codecs.BOM_UTF8)
    if main in siblings or any(safe_name(part) != part for each in siblings for part in each.split("/")):
        return None
    is_folder = bool(siblings) or suffix == ".java"
    stem, ending = safe_name(path.stem), f"_{suffix[1:]}" if is_folder else suffix
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    if not is_folder:
        return name, {name: content}
    return name, {f"{name}/{inner}": each for inner, each in {main: content, **siblings}.items()}


def _for_their_compilers(path: Path, suffix: str) -> bytes:
    """javac takes neither a byte-order mark nor a comment in another encoding."""
    content = read_bytes(path)
    return content.decode("utf-8-sig", "replace").encode() if suffix == ".java" else content
