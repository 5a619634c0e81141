"""Find, measure and end all the processes that a program has become."""

from __future__ import annotations

import os
import resource
import sys

from . import libc

SIGKILL = 9
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
# Running, waiting for a core, or waiting for a disk (U on macOS).
BUSY_STATES = (b"R", b"D", b"U")


class Usage:
    """The living processes at one moment."""

    def __init__(self) -> None:
        self.processes = 0
        self.cpu_seconds = 0.0
        self.memory_bytes = 0
        self.is_busy = False


class ProcessFamily:
    sample_seconds = 0.01

    def sample(self, leader: int) -> Usage:
        raise NotImplementedError

    def kill(self, leader: int) -> None:
        """Signal every member. Repeated for as long as the helper has children."""
        raise NotImplementedError

    def bound_cpu(self, leader: int, seconds: float) -> None:
        """Have the kernel end a loop, in case the helper is killed first."""

    def kill_orphans(self, leader: int) -> None:
        """End the members that have not become the helper's children. On Linux there are none."""


class LinuxFamily(ProcessFamily):
    """The helper adopts orphans, so the family is exactly its descendants."""

    sample_seconds = 0.02

    def __init__(self) -> None:
        libc.prctl(libc.PR_SET_CHILD_SUBREAPER, 1)

    def sample(self, leader: int) -> Usage:
        sample = Usage()
        members = self._members()
        sample.processes = sum(fields[0] != b"Z" for fields in members.values())
        for pid, fields in members.items():
            sample.cpu_seconds += sum(map(int, fields[11:15])) / TICKS_PER_SECOND
            resident = int(fields[21]) * PAGE_BYTES
            sample.memory_bytes += resident if len(members) == 1 else _share_of_memory(pid, resident)
            sample.is_busy = sample.is_busy or fields[0] in BUSY_STATES or _has_busy_thread(pid)
        return sample

    def kill(self, leader: int) -> None:
        members = self._members()
        # Whole groups first: that catches children that were forked after the listing.
        for group in {int(fields[2]) for fields in members.values()} - {os.getpgrp()}:
            _kill(-group)
        for pid in members:
            _kill(pid)

    def bound_cpu(self, leader: int, seconds: float) -> None:
        if sys.platform == "linux":
            try:
                resource.prlimit(leader, resource.RLIMIT_CPU, (int(seconds) + 2, int(seconds) + 3))
            except (OSError, OverflowError):  # it has ended, or has a lower limit already
                return

    def _members(self) -> dict[int, list[bytes]]:
        table = {int(name): _status(f"/proc/{name}") for name in os.listdir("/proc") if name.isdigit()}
        parents = {pid: int(fields[1]) for pid, fields in table.items() if fields}
        return {pid: table[pid] for pid in _descendants({os.getpid()}, parents)}


class NamespaceFamily(LinuxFamily):
    """The helper is process 1, and every other process is the program's."""

    sample_seconds = 0.01

    def kill(self, leader: int) -> None:
        assert os.getpid() == 1, "outside a PID namespace, this would signal all of the user's processes"
        _kill(-1)

    def bound_cpu(self, leader: int, seconds: float) -> None:
        """The kernel ends the whole namespace with the helper."""


class PortableFamily(ProcessFamily):
    """Without /proc, `ps` finds members by group, by descent, or by the TMPDIR that they inherit."""

    sample_seconds = 0.1

    def __init__(self, scratch: str) -> None:
        self._marker = os.fsencode(f"TMPDIR={scratch}")

    def sample(self, leader: int) -> Usage:
        sample = Usage()
        for _, _, _, state, kilobytes, clock, *_ in self._members(leader).values():
            days, _, clock = clock.rpartition(b"-")
            parts = enumerate(reversed(clock.split(b":")))
            sample.processes += 1
            sample.cpu_seconds += int(days or 0) * 86400 + sum(float(part) * 60**at for at, part in parts)
            # A sum would count the pages that forks share once for each of them.
            sample.memory_bytes = max(sample.memory_bytes, int(kilobytes) << 10)
            sample.is_busy = sample.is_busy or state[:1] in BUSY_STATES
        return sample

    def kill(self, leader: int) -> None:
        for pid in (*self._members(leader), -leader):
            _kill(pid)

    def kill_orphans(self, leader: int) -> None:
        self.kill(leader)

    def _members(self, leader: int) -> dict[int, list[bytes]]:
        columns = [f"-o{name}=" for name in ("pid", "ppid", "pgid", "state", "rss", "time", "command")]
        lines = _output_of(["/bin/ps", "axeww", *columns]).splitlines()
        rows = [
            row for row in map(bytes.split, lines) if len(row) > 6 and (row[0] + row[1] + row[2]).isdigit()
        ]
        table = {int(row[0]): row for row in rows}
        roots = {pid for pid, row in table.items() if int(row[2]) == leader or self._marker in b" ".join(row)}
        parents = {pid: int(row[1]) for pid, row in table.items()}
        return {pid: table[pid] for pid in roots | _descendants(roots, parents)}


def _descendants(roots: set[int], parents: dict[int, int]) -> set[int]:
    found: set[int] = set()
    while roots := {pid for pid, parent in parents.items() if parent in roots} - found:
        found |= roots
    return found


def _read(path: str) -> bytes:
    """Return a file of /proc, or nothing if its process has just ended."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""


def _status(folder: str) -> list[bytes]:
    """Return the fields of proc_pid_stat(5) from the third on."""
    return _read(folder + "/stat").rpartition(b")")[2].split()


def _share_of_memory(pid: int, resident: int) -> int:
    """Divide each shared page among its users, so that forks do not count it twice."""
    try:
        with open(f"/proc/{pid}/smaps_rollup", "rb") as file:
            return sum(int(line.split()[1]) << 10 for line in file if line.startswith(b"Pss:"))
    except PermissionError:
        return resident
    except OSError:
        return 0


def _has_busy_thread(pid: int) -> bool:
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return False
    return any(state in BUSY_STATES for name in threads for state in _status(f"/proc/{pid}/task/{name}")[:1])


def _kill(target: int) -> None:
    try:
        os.kill(target, SIGKILL)
    except (ProcessLookupError, PermissionError):  # macOS refuses to signal a group of zombies
        return


def _output_of(argv: list[str]) -> bytes:
    reader, writer = os.pipe()
    pid = os.posix_spawn(argv[0], argv, {"LC_ALL": "C"}, file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1)])
    os.close(writer)
    with open(reader, "rb") as pipe:
        output = pipe.read()
    os.waitpid(pid, 0)
    return output
