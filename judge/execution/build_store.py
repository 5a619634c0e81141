"""Finished builds in the cache. Each lists its files, so that a damaged one is made again, and never run."""

import os
import zlib
from pathlib import Path

from judge.cachedir import mark_used
from judge.folders import remove_tree

# A build is a folder that holds these two. A program sees only the first.
FILES, _RECORD = "files", "contents"


def new_draft(builds: Path) -> Path:
    return builds / f"draft-{os.urandom(8).hex()}"


def is_whole(folder: Path) -> bool:
    try:
        count, *lines = os.fsdecode((folder / _RECORD).read_bytes()).split("\0")
        return count == str(len(lines)) and all(
            _line(folder, each.split(" ", 2)[2]) == each for each in lines
        )
    except (OSError, IndexError):
        return False


def publish(draft: Path, folder: Path) -> None:
    """A rename needs no lock: of two equal builds, the second is dropped."""
    names = [str(path.relative_to(draft)) for path in (draft / FILES).rglob("*") if path.is_file()]
    lines = [str(len(names)), *(_line(draft, name) for name in names)]
    (draft / _RECORD).write_bytes(os.fsencode("\0".join(lines)))
    try:
        if os.path.lexists(folder) and not is_whole(folder):
            remove_tree(folder.rename(new_draft(folder.parent)))
    except FileNotFoundError:
        pass  # another run is mending it too
    try:
        draft.rename(folder)
    except OSError:
        if not is_whole(folder):
            raise
    mark_used(folder, is_new=True)


def _line(folder: Path, name: str) -> str:
    path = folder / name
    return f"{zlib.crc32(path.read_bytes())} {path.stat().st_mode & 0o500:o} {name}"
