"""The one place where a program may write, emptied after every run."""

from __future__ import annotations

import os

from . import namespaces

MOST_BYTES = 256 << 20
MOST_FILES = 16384
NEARLY_FULL_BYTES = 1 << 20


class PrivateScratch:
    """/tmp and /dev/shm as file systems in memory. The kernel bounds them, and they go with the helper."""

    path = "/tmp"

    def __init__(self) -> None:
        self._mounts = [_MemoryMount("/tmp"), _MemoryMount("/dev/shm")]

    def is_overfull(self) -> bool:
        return False

    def check_disk(self, *, has_failed: bool) -> None:
        """Only the program itself can fill these."""

    def empty(self) -> None:
        for mount in self._mounts:
            mount.renew_if_touched()

    def remove(self) -> None:
        """The mounts end with the namespace."""


class _MemoryMount:
    def __init__(self, path: str) -> None:
        self._path = path
        # A runtime or a build may lie below this path, and must show through.
        entries = list(os.scandir(path))
        self._links = {entry.path: os.readlink(entry) for entry in entries if entry.is_symlink()}
        self._covered = {entry.path: os.open(entry, os.O_PATH) for entry in entries if not entry.is_symlink()}
        self._mount()

    def renew_if_touched(self) -> None:
        if self._state() != self._untouched:
            namespaces.unmount(self._path)
            self._mount()

    def _mount(self) -> None:
        options = f"size={MOST_BYTES},nr_inodes={MOST_FILES},mode=700"
        namespaces.mount("tmpfs", self._path, "tmpfs", namespaces.NO_SUID | namespaces.NO_DEVICES, options)
        for path, handle in self._covered.items():
            namespaces.bind(f"/proc/self/fd/{handle}", path)
        for path, target in self._links.items():
            os.symlink(target, path)
        os.utime(self._path, (0, 0))  # any change now shows, however coarse the clock
        self._untouched = self._state()

    def _state(self) -> tuple[int, ...]:
        status = os.stat(self._path)
        return status.st_mtime_ns, status.st_ctime_ns, status.st_mode, os.statvfs(self._path).f_ffree


class FolderScratch:
    """A folder on the host, whose size the helper has to watch."""

    def __init__(self, path: str, *, holds_output: bool) -> None:
        self.path = path
        self._holds_output = holds_output
        os.mkdir(path, 0o700)

    def check_disk(self, *, has_failed: bool) -> None:
        """Raise if a full disk may have spoilt the run, so that the program is not blamed."""
        if has_failed or self._holds_output:
            parent = os.path.dirname(self.path)
            disk = os.statvfs(parent)
            if disk.f_blocks and disk.f_bavail * disk.f_frsize < NEARLY_FULL_BYTES and not self.is_overfull():
                raise OSError(f"the disk that holds {parent} is full")

    def is_overfull(self) -> bool:
        size = files = 0
        folders = [self.path]
        while folders and size <= MOST_BYTES and files <= MOST_FILES:
            try:
                for entry in os.scandir(folders.pop()):
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_blocks * 512
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
            except OSError:  # the program changes its files while they are counted
                continue
        return size > MOST_BYTES or files > MOST_FILES

    def empty(self) -> None:
        os.makedirs(self.path, exist_ok=True)
        os.chmod(self.path, 0o700)
        # Each folder's content is moved to the top, so that no depth or permission can resist.
        while entries := list(os.scandir(self.path)):
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    self._dissolve(entry.path)
                else:
                    os.unlink(entry)

    def remove(self) -> None:
        self.empty()
        os.rmdir(self.path)

    def _dissolve(self, folder: str) -> None:
        os.chmod(folder, 0o700)
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry, 0o700)
            os.rename(entry, os.path.join(self.path, os.urandom(12).hex()))
        os.rmdir(folder)
