"""Copy a solution's sources, under the names that their toolchain needs."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.execution import java
from judge.execution.languages import Language
from judge.execution.sources import sources_of
from judge.files import read_bytes


def read_sources(source: Path, languages: Mapping[str, Language], hidden: Sequence[Path]) -> dict[str, bytes]:
    """Return the content of each file by its path below their common folder, the main source first."""
    closed = [path for path in map(Path.resolve, hidden) if not source.resolve().is_relative_to(path)]
    found = sources_of(source, languages)
    paths = [os.path.abspath(path) for path in found if not any(map(path.resolve().is_relative_to, closed))]
    root = os.path.commonpath([os.path.dirname(path) for path in paths])
    return {os.path.relpath(path, root): read_bytes(Path(path)) for path in paths}


def renamed(files: Mapping[str, bytes], language: Language) -> dict[str, bytes]:
    """Give the sources the names that their toolchain needs."""
    copy: dict[str, bytes] = {}
    for path, data in files.items():
        folder, name = os.path.split(path)
        if language.imports == "java" and (not copy or name.endswith(".java")):
            text = data.decode("utf-8-sig", "replace")  # javac rejects a byte-order mark, and GBK comments
            data, folder, name = text.encode(), "", java.file_name(text, name if copy else "Main.java")
        if not copy and language.file_name:
            name = language.file_name
        copy.setdefault(os.path.join(folder, name), data)
    return copy


def write_sources(draft: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
        (draft / name).chmod(0o755)  # --command may run the source itself
