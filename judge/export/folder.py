"""Writing a package, over an earlier export if need be, but never over anyone's own work."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.errors import UsageError
from judge.export.validators import Files
from judge.files import label, read_text, write_text

# In the format of sha256sum. The package formats allow no hidden files.
RECORD = "judge-export.sha256"


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def earlier_export(out: Path) -> dict[str, str]:
    """Return the record's entry for each file of an earlier export. Refuse any other folder in use."""
    if os.path.lexists(out) and not out.is_dir():
        raise UsageError(f"{label(out)} is no folder")
    if not (out / RECORD).is_file():
        if out.is_dir() and any(out.iterdir()):
            raise UsageError(f"{label(out)} is not empty, and is no earlier export. Choose another --out.")
        return {}
    entries = set(read_text(out / RECORD).splitlines())
    listed = {entry.partition("  ")[2] for entry in entries}
    # Only what is really inside counts, whatever paths the record names.
    inside = (Path(parent, name) for parent, _, names in os.walk(out) for name in names)
    present = {name: path for path in inside if (name := path.relative_to(out).as_posix()) in listed}
    ours = {
        name: _entry(name, path.read_bytes() if path.is_file() else b"") for name, path in present.items()
    }
    for name, entry in ours.items():
        if entry not in entries:
            raise UsageError(
                f"{label(out / name)} was edited since the last export. Move it, or choose another --out."
            )
    return ours


def write_package(out: Path, files: Files) -> None:
    earlier = earlier_export(out)
    for name in files:
        folders = [out / parent for parent in Path(name).parents[:-1]]
        blocking = [each for each in folders if each.is_symlink() or each.is_file()]
        if blocking or (name not in earlier and os.path.lexists(out / name)):
            path = blocking[0] if blocking else out / name
            raise UsageError(f"{label(path)} is in the way. Move it, or choose another --out.")
    entries = [_entry(name, content) for name, content in sorted(files.items())]
    # Recorded first, so that what an interrupted export leaves is still known to be ours.
    _record(out, [*earlier.values(), *entries])
    for name in earlier:
        (out / name).unlink()
        with suppress(OSError):
            os.removedirs((out / name).parent)  # ends at the record's folder, which is never empty
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            (out / name).write_bytes(content)
            if content.startswith(b"#!/bin/sh\n"):
                (out / name).chmod(0o755)
        except BaseException:
            (out / name).unlink(missing_ok=True)
            raise
    _record(out, entries)


def _record(out: Path, entries: Iterable[str]) -> None:
    write_text(out / RECORD, "".join(f"{entry}\n" for entry in entries))
