"""Copy a solution's sources, under the names that their toolchain needs."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.execution import java
from judge.execution.languages import Language
from judge.execution.sources import sources_of


def read_sources(
    source: Path, language: Language, languages: Mapping[str, Language], hidden: Sequence[Path]
) -> dict[str, bytes]:
    """Return the content of each file by its path in the copy, the main source first."""
    closed = [path for path in map(Path.resolve, hidden) if not source.resolve().is_relative_to(path)]
    found = sources_of(source, languages)
    paths = [os.path.abspath(path) for path in found if not any(map(path.resolve().is_relative_to, closed))]
    root = os.path.commonpath([os.path.dirname(path) for path in paths])
    files: dict[str, bytes] = {}
    for path in paths:
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}") from error
        folder, name = os.path.split(os.path.relpath(path, root))
        if language.imports == "java":
            text = data.decode("utf-8-sig", "replace")  # javac rejects a byte-order mark, and GBK comments
            data, name = text.encode(), java.file_name(text, name if files else "Main.java")
        if not files and language.file_name:
            name = language.file_name
        files.setdefault(os.path.join(folder, name), data)
    return files


def write_sources(draft: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
        (draft / name).chmod(0o755)  # --command may run the source itself
