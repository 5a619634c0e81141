"""Where builds, accepted ranges and results are remembered between runs, and for how long."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeFault
from judge.folders import remove_tree

_HOUR = 3600
KEPT_SECONDS, MOST_BYTES = 30 * 24 * _HOUR, 1 << 30
# No draft is worked on for so long.
_DRAFT_SECONDS = _HOUR
# Another run may be about to use what it has just made.
_GRACE_SECONDS = 60
# The user may have chosen a folder that holds other things, so only what the judge named is removed.
_ENTRY_NAMES = {
    "builds": r"(draft-)?[0-9a-f]{16,}",
    "ranges/??": r"[0-9a-f]{62}|\.[0-9a-f.]+\.part",
    "toolchains": r"[0-9a-f]{16}",
    "found": r"[0-9a-f]{10}",
    "draws": r"[0-9a-f]{64}|\.[0-9a-f.]+\.part",
    ".": r"(kernel|works)-[0-9a-f]{16}",
}
_has_grown = False


class _Entry(NamedTuple):
    used: float
    size: int
    path: Path


@cache
def _folder(chosen: str | None) -> Path:
    if not chosen:
        import platformdirs

        chosen = platformdirs.user_cache_dir("golden-judge")
    return Path(chosen).absolute()


def cache_directory() -> Path:
    """Return the cache folder, which is safe to delete at any time between runs."""
    folder = _folder(os.environ.get("JUDGE_CACHE_DIR"))
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise JudgeFault(
            f"cannot create the cache {folder}: {error.strerror}. Set JUDGE_CACHE_DIR to a writable folder."
        ) from error
    return folder


def mark_used(entry: Path, *, is_new: bool = False) -> None:
    global _has_grown
    _has_grown = _has_grown or is_new
    with suppress(OSError):
        os.utime(entry)


def prune_cache() -> None:
    """Drop what is old, and then what was used longest ago. It looks once a day, and when the cache grew."""
    global _has_grown
    folder, now = _folder(os.environ.get("JUDGE_CACHE_DIR")), time.time()
    stamp = folder / "last-pruned"
    with suppress(OSError):  # it is only a cache, and another run may be pruning it too
        if not _has_grown and stamp.exists() and now - stamp.stat().st_mtime < 24 * _HOUR:
            return
        _has_grown = False
        entries = sorted(_entries(folder))
        total = sum(entry.size for entry in entries)
        for used, size, path in entries:
            is_draft = path.name.startswith(("draft-", "."))
            kept = _DRAFT_SECONDS if is_draft else _GRACE_SECONDS if total > MOST_BYTES else KEPT_SECONDS
            if now - used > kept and _remove_unless_held(path):
                total -= size
        stamp.touch()


def _entries(folder: Path) -> Iterator[_Entry]:
    for pattern, name in _ENTRY_NAMES.items():
        for path in folder.glob(f"{pattern}/*"):
            if re.fullmatch(name, path.name):
                with suppress(OSError):
                    inside = (os.path.join(at, file) for at, _, files in os.walk(path) for file in files)
                    status = path.lstat()
                    blocks = status.st_blocks + sum(os.lstat(file).st_blocks for file in inside)
                    yield _Entry(status.st_mtime, 512 * blocks, path)


def hold(entry: Path) -> int:
    """Keep an entry from being pruned, until the returned descriptor is closed."""
    import fcntl  # Windows has none, and only computes answers

    descriptor = os.open(entry, os.O_RDONLY)
    with suppress(OSError):  # a file system without locks
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def _remove_unless_held(entry: Path) -> bool:
    import fcntl

    with suppress(OSError):
        descriptor = os.open(entry, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        finally:
            os.close(descriptor)
    remove_tree(entry)
    return True
