"""Noticing saves, and breaking off work that a save has made stale.

Folders are watched, not files, since many editors save by renaming a new file over the old one. An event
only prompts a look at the files' sizes, times and inodes, and those decide. A slow tick prompts the same
look, which covers a folder that was replaced, and mounts that send no events.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Self

import watchfiles

Stamps = dict[Path, tuple[int, int, int] | None]

# Events this close together belong to one save.
_QUIET_MS = 20
_TICK_MS = 200


class Superseded(KeyboardInterrupt):
    """Grading already knows how to stop at once, and clean up, on an interrupt."""


def stamps_of(paths: Iterable[Path]) -> Stamps:
    """A folder's stamp changes when a file comes or goes."""
    stamps: Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
            stamps[path] = status.st_ino, status.st_size, status.st_ctime_ns
        except OSError:
            stamps[path] = None
    return stamps


class Saves:
    """Use it on the main thread, which alone can be interrupted."""

    def __init__(self, files: Stamps, folders: Stamps, is_listed_anew: Callable[[], bool]) -> None:
        """A change in `folders` counts only if `is_listed_anew`, since editors keep scratch files there."""
        self._files, self._folders, self._is_listed_anew = files, folders, is_listed_anew
        self._saved, self._stop = threading.Event(), threading.Event()
        self._may_interrupt = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGUSR1, self._interrupt)
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._thread.join()

    def wait(self) -> None:
        self._saved.wait()

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Raise Superseded in the body on a save, or at its end if the body caught that."""
        self._may_interrupt = True
        try:
            yield
        finally:
            self._may_interrupt = False
        if self._saved.is_set():
            raise Superseded

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        # A module that was imported halfway would break every later round.
        while frame and "importlib" not in frame.f_code.co_filename:
            frame = frame.f_back
        if self._may_interrupt and frame is None:
            self._may_interrupt = False
            raise Superseded

    def _watch(self) -> None:
        for _ in self._prompts():
            folders, before = stamps_of(self._folders), self._folders
            self._folders = folders
            if stamps_of(self._files) != self._files or (folders != before and self._is_listed_anew()):
                self._saved.set()
                break
        while not self._stop.is_set():
            if self._may_interrupt:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
            self._stop.wait(_QUIET_MS / 1000)

    def _prompts(self) -> Iterator[object]:
        folders = {path.resolve().parent for path in self._files} | set(self._folders)
        try:
            yield from watchfiles.watch(
                *filter(Path.is_dir, folders),
                watch_filter=None,
                recursive=False,
                debounce=_TICK_MS,
                step=_QUIET_MS,
                rust_timeout=_TICK_MS,
                yield_on_timeout=True,
                stop_event=self._stop,
            )
        except (OSError, RuntimeError):  # out of inotify watches, or a folder has just gone
            while not self._stop.wait(_TICK_MS / 1000):
                yield None
