"""The files that a run is given by name, as a checker is, and what it writes into the folders among them."""

from __future__ import annotations

import os

FEEDBACK_BYTES = 4096


def make_files(place: str, files: list[tuple[str, bytes | None]]) -> list[str]:
    """Return their paths. That of a folder ends in a slash."""
    paths = []
    for name, content in files:
        path = os.path.join(place, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if content is None:
            os.mkdir(path)
        else:
            with open(path, "xb") as file:
                file.write(content)
        paths.append(path + "/" if content is None else path)
    return paths


def read_feedback(paths: list[str]) -> bytes:
    feedback = b""
    for folder in (path[:-1] for path in paths if path.endswith("/")):
        try:
            # The helper may see more than the program does, so it follows no link.
            for entry in [] if os.path.islink(folder) else sorted(os.scandir(folder), key=lambda e: e.name):
                if entry.is_file(follow_symlinks=False):
                    with open(entry, "rb") as file:
                        feedback += file.read(FEEDBACK_BYTES - len(feedback))
        except OSError:
            continue
    return feedback
