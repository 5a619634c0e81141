"""From the paths that a user gave to the programs among them. Whatever is left out is named."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from judge.errors import UsageError
from judge.execution import Language, language_of, require_toolchain, sources_of
from judge.execution.snapshot import read_sources
from judge.files import label, read_bytes
from judge.folders import list_files
from judge.grading.options import Options
from judge.grading.results import Ungraded
from judge.problems.workspace import Workspace
from judge.suites.file_pairs import could_be_case

# Documents, data, headers and the products of builds: nobody takes one of these for a solution.
# fmt: off
_NO_PROGRAMS = frozenset({
    ".md", ".rst", ".pdf", ".png", ".jpg", ".svg", ".html", ".xml", ".json", ".yaml", ".yml", ".toml", ".csv",
    ".log", ".lock", ".h", ".hpp", ".o", ".class", ".pyc",
})
# fmt: on
_READS_INPUT = re.compile(rb"stdin|System\.in|readFileSync|(?:input|main)\s*\(|open\s*\(\s*0")


@dataclass
class Solutions:
    programs: list[Path] = field(default_factory=list)
    ungraded: list[Ungraded] = field(default_factory=list)


def find_solutions(
    paths: Sequence[Path], languages: Mapping[str, Language], command: str | None
) -> Solutions:
    """A folder stands for the programs in and below it, without the modules that they import."""
    programs, ungraded = [], []
    for path in paths:
        if os.path.isfile(path):
            programs.append(path)
        elif os.path.isdir(path):
            inside = _in_folder(path, languages, command)
            if not inside.programs and not any(each.is_error for each in inside.ungraded):
                raise UsageError(f"{label(path)} holds no program in a known language")
            programs += inside.programs
            ungraded += inside.ungraded
        else:
            raise UsageError(f"{label(path)} is no file or folder")
    named = dict.fromkeys(programs)
    return Solutions(list(named), [each for each in dict.fromkeys(ungraded) if each.path not in named])


def _in_folder(folder: Path, languages: Mapping[str, Language], command: str | None) -> Solutions:
    listing, found = list_files(folder), Solutions()
    for path, cause in listing.unreadable.items():
        is_error = os.path.isdir(path) or not path.suffix or language_of(path, languages) is not None
        if is_error or may_be_program(path, languages):
            found.ungraded.append(Ungraded(path, cause, is_error))
    known = {path: None for path in listing.files if command or language_of(path, languages)}
    importers = {module.resolve(): path for path in known for module in sources_of(path, languages)[1:]}
    for path in listing.files:
        importer = importers.get(path.resolve())
        if path not in known:
            if importer is None and may_be_program(path, languages):
                found.ungraded.append(Ungraded(path, "no language has its suffix", is_error=False))
        elif importer and not _reads_input(path):
            found.ungraded.append(Ungraded(path, f"it is a module of {label(importer)}", is_error=False))
        else:
            found.programs.append(path)
    return found


def may_be_program(path: Path, languages: Mapping[str, Language]) -> bool:
    """Of a file in no known language."""
    if language_of(path.with_suffix(""), languages):  # as in solution.py.txt
        return True
    if not path.suffix:
        return not path.name.isdigit() and path.name.lower() not in ("readme", "license", "makefile")
    return path.suffix.lower() not in _NO_PROGRAMS and not could_be_case(path)


def _reads_input(path: Path) -> bool:
    """One solution that imports another must not take that one out of the batch."""
    try:
        text = read_bytes(path)
    except UsageError:  # it is named when its turn comes
        return True
    return _READS_INPUT.search(text) is not None


def runnable(
    found: Solutions, languages: Mapping[str, Language], options: Options, *, local: bool
) -> Solutions:
    """Move the programs that cannot be read or have no toolchain to the ungraded ones.

    Without `local`, they run elsewhere, so this machine needs no toolchain.
    """
    result = Solutions([], list(found.ungraded))
    faults: dict[Language | None, str | None] = {}
    for path in found.programs:
        language = language_of(path, languages)
        try:
            read_sources(path, languages, ())
        except UsageError as error:
            fault: str | None = str(error)
        else:
            if language is None or language not in faults:
                faults[language] = (
                    _toolchain_fault(path, languages, options)
                    if local or not (language or options.command)
                    else None
                )
            fault = faults[language]
        if fault:
            result.ungraded.append(Ungraded(path, fault.removeprefix(f"{path}: "), is_error=True))
        else:
            result.programs.append(path)
    return result


def _toolchain_fault(path: Path, languages: Mapping[str, Language], options: Options) -> str | None:
    try:
        require_toolchain(path, languages, options.command, confine=options.confine)
    except UsageError as error:
        return str(error)
    return None


def kept_solutions(
    workspace: Workspace, name: str, kind: str, languages: Mapping[str, Language]
) -> Solutions:
    """Those that a workspace keeps as "accepted" or "wrong": the files in that very folder."""
    programs = [path for path in workspace.solutions(name, kind) if language_of(path, languages)]
    folder = workspace.find(f"solutions/{name}/{kind}")
    if folder is None or not folder.is_dir():
        return Solutions()
    inside = _in_folder(folder, languages, None)
    deeper = [
        Ungraded(path, f"only files directly in {kind}/ count", is_error=False)
        for path in inside.programs
        if path not in programs
    ]
    modules = {each.resolve() for path in programs for each in sources_of(path, languages)}
    return Solutions(
        programs, [each for each in (*inside.ungraded, *deeper) if each.path.resolve() not in modules]
    )


def misplaced_solutions(workspace: Workspace, name: str, languages: Mapping[str, Language]) -> list[Path]:
    """Programs in the workspace's folder for a problem, but in neither accepted/ nor wrong/."""
    folder = workspace.root / "solutions" / name
    programs = _in_folder(folder, languages, None).programs if folder.is_dir() else []
    return [path for path in programs if path.relative_to(folder).parts[0] not in ("accepted", "wrong")]
