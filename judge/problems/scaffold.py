"""Writing a small working problem for an author to start from."""

import os
from contextlib import ExitStack
from pathlib import Path
from string import Template

from judge.errors import UsageError
from judge.files import label, read_text
from judge.problems.workspace import NAME, Workspace

_TEMPLATES = Path(__file__).with_name("templates")
_PLACES = {
    "reference.py.txt": "references/{}.py",
    "statement.md.txt": "references/{}.md",
    "generator.py.txt": "generators/{}.py",
    "accepted.py.txt": "solutions/{}/accepted/plain.py",
    "wrong.py.txt": "solutions/{}/wrong/integer_division.py",
}


def scaffold(workspace: Workspace, name: str) -> list[Path]:
    """Write all the files or none, and never over another."""
    files = {workspace.root / place.format(name): _TEMPLATES / each for each, place in _PLACES.items()}
    _check_free(workspace, name, list(files))
    with ExitStack() as undo:
        for path, template in files.items():
            try:
                _create(path, Template(read_text(template)).substitute(name=name), undo)
            except OSError as error:
                raise UsageError(f"cannot write {label(path)}: {error.strerror}") from None
        undo.pop_all()
    return list(files)


def _check_free(workspace: Workspace, name: str, files: list[Path]) -> None:
    if not NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a problem: use up to 64 letters, digits, - and _, "
            "and begin with a letter or a digit"
        )
    # Some file systems ignore case, and so does telling a solution's problem from its path.
    for taken in workspace.names():
        if taken.lower() == name.lower():
            raise UsageError(f"there is already a problem named {taken}. Choose another name.")
    # Another problem's leftover cases or solutions would become the new one's.
    for path in (*files, workspace.root / "solutions" / name, workspace.root / "cases" / name):
        if os.path.lexists(path):
            raise UsageError(f"{label(path)} already exists. Move it away, or choose another name.")


def _create(path: Path, text: str, undo: ExitStack) -> None:
    for folder in reversed(path.parents):
        if not os.path.lexists(folder):
            folder.mkdir()
            undo.callback(folder.rmdir)
    with path.open("x", encoding="utf-8", newline="\n") as file:
        undo.callback(path.unlink)
        file.write(text)
