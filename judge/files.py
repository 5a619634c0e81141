"""Reading users' files, and writing ours, with errors that name the file."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

import webencodings

from judge.errors import JudgeFault, UsageError
from judge.waits import waiting_for

# Room for four million numbers of 30 characters.
MAX_FILE_BYTES = 128 << 20


def decode(content: bytes, errors: str = "replace") -> str:
    """UTF-8, or UTF-16 with its mark. Line ends become LF, and bytes that are not text become U+FFFD."""
    text: str = webencodings.decode(content, "utf-8", errors)[0]
    return text.replace("\r\n", "\n") if "\r" in text else text


def read_bytes(path: Path) -> bytes:
    """Read a plain file. A pipe or a device that lies among other files would never end."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise UsageError(f"cannot read {label(path)}: it is {kind}, not a plain file")
        _check_size(path, status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {label(path)}: {error.strerror}") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def require_text(path: Path, text: str) -> None:
    """Refuse a file that `read_text` could not read as it was meant, where no parser would notice."""
    fault = text.find("\0")
    if fault < 0 and "\ufffd" in text:
        try:
            decode(read_bytes(path), "strict")
        except UnicodeError:
            fault = text.find("\ufffd")
    if fault >= 0:
        line = text.count("\n", 0, fault) + 1
        raise UsageError(
            f"{label(path)}, line {line}: this is not text. Save the file as UTF-8, or as UTF-16 with a "
            "byte-order mark."
        )


def read_argument(path: Path | None) -> str:
    """Read what the user named, which may be a pipe, or standard input for None or `-`."""
    if path and not is_stdin(path) and path.is_file():
        return read_text(path)
    try:
        with waiting_for(label(path)), open(os.dup(0) if is_stdin(path) else path or "", "rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {label(path)}: {error.strerror}") from None
    _check_size(path, len(content))
    return decode(content)


def _check_size(path: Path | None, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UsageError(f"{label(path)} is over the limit of {MAX_FILE_BYTES >> 20} MB")


def is_stdin(path: Path | None) -> bool:
    return path is None or str(path) == "-"


def label(path: Path | None) -> str:
    """Name a file as the user would: relative to the current folder, if it is inside."""
    if path is None or is_stdin(path):
        return "standard input"
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def checksum(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device. /dev/stdout is one, also where the shell sent it to a file."""
    is_descriptor = str(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file that appears whole or not at all. Devices and pipes are written to directly."""
    direct = is_stream(path)
    target = path if direct else Path(os.path.realpath(path))
    draft = target if direct else target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            waiting_for(f"a reader of {label(path)}") if direct else nullcontext(),
            draft.open("a", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
        ):
            yield file
        if not direct:
            draft.replace(target)
    except BrokenPipeError:
        pass  # its reader wants no more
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
