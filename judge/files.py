"""Reading users' files, and writing ours, with errors that name the file."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import webencodings

from judge.errors import JudgeFault, UsageError

# Room for four million numbers of 30 characters.
MAX_FILE_BYTES = 128 << 20
# Asking for the whole limit at once would map that much memory for each small file.
_USUAL_BYTES = 1 << 16


def decode(content: bytes) -> str:
    """UTF-8, or UTF-16 with its mark. Line ends become LF, and bytes that are not text become U+FFFD."""
    text: str = webencodings.decode(content, "utf-8")[0]
    return text.replace("\r\n", "\n") if "\r" in text else text


def read_text(path: Path | None) -> str:
    """Read a file, or standard input for None or `-`."""
    try:
        with open(
            sys.stdin.fileno() if is_stdin(path) else path or "", "rb", closefd=not is_stdin(path)
        ) as file:
            content = file.read(_USUAL_BYTES)
            if len(content) == _USUAL_BYTES:
                content += file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise UsageError(f"cannot read {label(path)}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise UsageError(f"{label(path)} is over the limit of {MAX_FILE_BYTES >> 20} MB")
    return decode(content)


def is_stdin(path: Path | None) -> bool:
    return path is None or str(path) == "-"


def label(path: Path | None) -> str:
    """Name a file as the user would: relative to the current folder, if it is inside."""
    if path is None or is_stdin(path):
        return "standard input"
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def checksum(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file that appears whole or not at all. Devices and pipes are written to directly."""
    direct = path.exists() and not path.is_file()
    target = path if direct else path.resolve()
    draft = target if direct else target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            yield file
        if not direct:
            draft.replace(target)
    except (
        IsADirectoryError,
        NotADirectoryError,
        FileExistsError,
        FileNotFoundError,
        PermissionError,
    ) as error:
        raise UsageError(f"cannot write {label(path)}: {error.strerror}") from None
    except OSError as error:
        raise JudgeFault(f"cannot write {label(path)}: {error.strerror}") from None
    finally:
        if not direct and os.path.lexists(draft):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)
