"""Before a command runs: no file that it is told to write may replace a program, a case or a reference."""

import glob
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from judge.cli.shared import here
from judge.errors import UsageError
from judge.files import is_stream, label
from judge.suites.file_pairs import could_be_case, pair_files
from judge.suites.manifest import FILE_NAME

_REPORT = re.compile(
    rb'\{"format": \d+, "(interrupted|passed)"|<\?xml[^>]*>\n<testsuites name="judge"|(?s:.*)<title>judge: '
)
_SCRATCH_SUFFIXES = (".json", ".xml", ".html", ".htm", ".txt", ".log", ".tmp")
_WORKSPACE_FOLDERS = ("references", "generators", "solutions", "cases")


def check_outputs(
    outputs: Mapping[str, Path | None], in_use: Iterable[Path] = (), solutions: Sequence[Path] = ()
) -> None:
    """`outputs` are by their flags, and `in_use` are the files that the command reads."""
    given = {flag: path for flag, path in outputs.items() if path}
    read = {os.path.realpath(path) for path in (*in_use, *solutions)} if given else set()
    taken: dict[Path, str] = {}
    for flag, path in given.items():
        real = Path(os.path.realpath(path))
        if real.is_dir():
            raise UsageError(f"{flag} needs a file's name, and {label(path)} is a folder")
        if is_stream(path):
            continue
        if taken.setdefault(real, flag) != flag:
            raise UsageError(f"{taken[real]} and {flag} would both write {label(path)}")
        is_taken = str(real) in read or real.name in (FILE_NAME, "judge.toml")
        if is_taken or (real.exists() and not _is_replaceable(real, solutions, holds_input=flag == "--save")):
            raise UsageError(
                f"{flag} would replace {label(path)}, which is or may be a solution, a case or a reference. "
                f"Give {flag} a file name of its own, or delete that file first."
            )
        folder = next(each for each in real.parents if each.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            cause = "is read-only" if folder.is_dir() else "is no folder"
            raise UsageError(f"cannot write {label(path)}: {label(folder)} {cause}")


def _is_replaceable(path: Path, solutions: Sequence[Path], *, holds_input: bool) -> bool:
    start = b""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(1000)
    if _REPORT.match(start):
        return True
    # As when the flag has taken the first of s/*.txt.
    if start and any(each.is_file() and each.suffix == path.suffix for each in solutions):
        return False
    in_workspace = any(path.is_relative_to((here().root / name).resolve()) for name in _WORKSPACE_FOLDERS)
    if in_workspace or start.startswith((b"#!", b"\x7fELF")) or _has_partner(path):
        return False
    is_earlier_input = holds_input and could_be_case(path) and path.name.lower() != "makefile"
    return is_earlier_input or path.suffix.lower() in _SCRATCH_SUFFIXES or not path.stat().st_size


def _has_partner(path: Path) -> bool:
    """Whether it is an input with its answer, or the other way round, in its own folder or in a twin."""
    root = path.parent.parent
    near = [*root.glob(f"*/{glob.escape(path.stem)}*"), *path.parent.glob("*")]
    pairs = pair_files([each.relative_to(root) for each in dict.fromkeys(near)]).answers.items()
    return any(answer and path.relative_to(root) in (input, answer) for input, answer in pairs)
