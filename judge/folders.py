"""Walking and removing folders, without passing over anything in silence."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    unreadable: dict[Path, str] = field(default_factory=dict)  # folders and broken links, with the cause
    links: list[Path] = field(default_factory=list)  # to files and folders that may lie elsewhere


def list_files(root: Path) -> Listing:
    """Everything in and below a folder, sorted, but for hidden names. It follows links, and ends loops."""
    listing = Listing()
    followed: set[tuple[str, str]] = set()
    folders = [root]
    for folder in folders:
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError as error:
            listing.unreadable[folder] = error.strerror or "it cannot be read"
            continue
        for entry in entries:
            if entry.name.startswith(".") or entry.name in ("__pycache__", "__MACOSX"):
                continue
            path = folder / entry.name
            if not entry.is_file(follow_symlinks=False) and _is_environment(path):
                continue
            if entry.is_symlink():
                if not os.path.exists(path):
                    listing.unreadable[path] = "it is a link that leads nowhere"
                    continue
                link = os.path.realpath(folder), entry.name
                if entry.is_dir() and (link in followed or _leads_back(path, root)):
                    continue
                followed.add(link)
                listing.links.append(path)
            (folders if entry.is_dir() else listing.files).append(path)
    listing.files.sort()
    return listing


def _is_environment(folder: Path) -> bool:
    """Installed software, which holds neither cases nor solutions."""
    marks = ("pyvenv.cfg", "conda-meta")
    return folder.name == "node_modules" or any(os.path.exists(folder / mark) for mark in marks)


def _leads_back(link: Path, root: Path) -> bool:
    """Whether it leads to a folder that the walk came through, or to one around that."""
    target = link.resolve()
    return any((root / way).resolve().is_relative_to(target) for way in link.relative_to(root).parents)


def remove_tree(path: Path) -> None:
    """Remove as much as can be, read-only folders included."""
    if path.is_symlink() or not path.is_dir():
        with suppress(OSError):
            path.unlink()
        return
    with suppress(OSError):
        path.chmod(0o700)
        for parent, folders, _ in os.walk(path):
            for folder in (Path(parent, name) for name in folders):
                if not folder.is_symlink():
                    folder.chmod(0o700)
    shutil.rmtree(path, ignore_errors=True)
