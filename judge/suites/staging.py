"""Changing a suite's folder whole or not at all: a copy is changed beside it, and then swapped in."""

import errno
import fcntl
import glob
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from judge.errors import JudgeFault, UsageError
from judge.files import label
from judge.folders import remove_tree
from judge.suites.manifest import FILE_NAME, Manifest, read_manifest
from judge.suites.suite import set_aside
from judge.waits import waiting_for


@contextmanager
def staged(folder: Path) -> Iterator[tuple[Path, Manifest]]:
    """Yield a copy of the folder to change, and its manifest. Both replace the original at the end."""
    folder = folder.resolve()
    staging, aside = folder.with_name(f".{folder.name}.new"), set_aside(folder)
    with _locked(folder):
        try:
            _recover(folder, staging, aside)
            manifest = read_manifest(folder) or Manifest()
            if folder.exists():
                shutil.copytree(folder, staging, symlinks=True)
            staging.mkdir(exist_ok=True)
            before = _listing(folder)
            yield staging, manifest
            in_use = {entry.family for entry in manifest.cases}
            manifest.families = {name: about for name, about in manifest.families.items() if name in in_use}
            (staging / FILE_NAME).unlink(missing_ok=True)  # it may be a link, or read-only
            (staging / FILE_NAME).write_text(manifest.to_json(), encoding="utf-8")
            if _listing(folder) != before:
                raise UsageError(
                    f"{label(folder)} changed in the meantime, so it was left as it is. Try again."
                )
            if folder.exists():
                folder.rename(aside)
            staging.rename(folder)
        except OSError as error:
            raise JudgeFault(f"cannot write {label(folder)}: {_cause(error)}. It is as it was.") from None
        finally:
            _recover(folder, staging, aside)


def _cause(error: OSError) -> str:
    if isinstance(error, shutil.Error):  # it lists a source, a target and a message for each file
        source, _, message = error.args[0][0]
        plain = re.sub(r"^\[Errno \d+\] ([^:]*).*", r"\1", message)
        return f"{plain}, while copying {label(Path(source))}"
    return error.strerror or str(error)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One writer at a time for each suite. The lock's file is gone afterwards."""
    path = folder.with_name(f".{folder.name}.lock")
    with waiting_for(f"another `judge gen` or `judge add`, which is writing {label(folder)}"):
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            while True:
                lock = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
                fcntl.flock(lock, fcntl.LOCK_EX)
                if os.fstat(lock).st_nlink:  # or else its last holder has removed it
                    break
                os.close(lock)
        except OSError as error:
            kind = JudgeFault if error.errno in (errno.ENOSPC, errno.EDQUOT) else UsageError
            raise kind(f"cannot write to {label(folder.parent)}: {error.strerror}") from None
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        os.close(lock)


def _listing(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def _recover(folder: Path, staging: Path, aside: Path) -> None:
    """Put a suite back that was set aside, and clear both names for the next writer."""
    if aside.exists() and not folder.exists():
        aside.rename(folder)
    stuck = f".{folder.name}.stuck-"
    for leftover in (staging, aside, *folder.parent.glob(f"{glob.escape(stuck)}*")):
        remove_tree(leftover)
    for leftover in filter(os.path.lexists, (staging, aside)):  # another user's, say
        try:
            leftover.rename(folder.with_name(stuck + os.urandom(4).hex()))
        except OSError as error:
            raise UsageError(
                f"cannot remove {label(leftover)}, which an earlier run left: {error.strerror}. Delete it."
            ) from None
