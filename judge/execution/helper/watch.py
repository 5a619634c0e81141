"""Follow one run until it ends or passes a limit, and account for it."""

from __future__ import annotations

import os
import select
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .sandbox import Sandbox
    from .wire import Report, Request

STDERR_BYTES = 8192
# A pool starts a process for each core.
MOST_PROCESSES = max(256, 4 * (os.cpu_count() or 1))
# A longer gap between two samples means that the machine stalled, not the program.
LONGEST_CHARGED_GAP = 0.25
# However loaded the machine, a run ends after this many times its wall limit.
PATIENCE = 20
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Watch:
    def __init__(
        self, sandbox: Sandbox, request: Request, leader: int, stdout: int, stderr: int, preloaded_bytes: int
    ) -> None:
        self._preloaded_bytes = preloaded_bytes
        self._sandbox = sandbox
        self._request = request
        self._leader = leader
        self._stdout = stdout
        self._stderr = stderr
        self._stderr_tail = b""
        self._stderr_bytes = 0
        self._exit_code: int | None = None
        self._started = self._sampled = time.monotonic()
        self._reaped_cpu = self._sampled_cpu = self._idle_seconds = 0.0
        self._peak_memory = self._last_memory = 0

    def follow(self, channel: int, child_ended: int) -> Report:
        """Return when no process of the run is left. Raise EOFError if the judge hangs up."""
        try:
            stopped_for = self._wait(channel, child_ended)
            wall_seconds = time.monotonic() - self._started
        finally:
            while self._reap():
                self._sandbox.family.kill(self._leader)
                if select.select([child_ended], [], [], 0.01)[0]:
                    os.read(child_ended, 4096)
            self._sandbox.family.kill_orphans(self._leader)
        if select.select([self._stderr], [], [], 0)[0]:
            self._drain_stderr()
        assert self._exit_code is not None
        return {
            "exit_code": self._exit_code,
            "stopped_for": stopped_for,
            "stderr": self._stderr_tail,
            "stderr_bytes": self._stderr_bytes,
            "feedback": b"",
            "cpu_seconds": max(self._reaped_cpu, self._sampled_cpu),
            "wall_seconds": wall_seconds,
            "memory_bytes": max(self._peak_memory - self._preloaded_bytes, 0),
        }

    def _wait(self, channel: int, child_ended: int) -> str:
        watched = [channel, child_ended, self._stderr]
        while True:
            until_sample = self._sampled + self._sandbox.family.sample_seconds - time.monotonic()
            ready = select.select(watched, [], [], max(until_sample, 0))[0]
            if channel in ready:
                raise EOFError
            if self._stderr in ready and not self._drain_stderr():
                watched.remove(self._stderr)
            if child_ended in ready:
                os.read(child_ended, 4096)
                self._reap()
                if self._exit_code is not None:
                    return ""
            if until_sample <= 0 and (limit := self._passed_limit()):
                return limit

    def _drain_stderr(self) -> bool:
        data = os.read(self._stderr, 1 << 16)
        self._stderr_tail = (self._stderr_tail + data[-STDERR_BYTES:])[-STDERR_BYTES:]
        self._stderr_bytes += len(data)
        return bool(data)

    def _reap(self) -> bool:
        """Collect the children that have ended, and return whether any is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self._reaped_cpu += usage.ru_utime + usage.ru_stime
            self._peak_memory = max(self._peak_memory, usage.ru_maxrss * MAXRSS_UNIT)
            if pid == self._leader and self._exit_code is None:
                self._exit_code = os.waitstatus_to_exitcode(status)

    def _passed_limit(self) -> str:
        request = self._request
        sample = self._sandbox.family.sample(self._leader)
        now = time.monotonic()
        if not sample.is_busy:
            self._idle_seconds += min(now - self._sampled, LONGEST_CHARGED_GAP)
        self._sampled = now
        self._sampled_cpu = max(self._sampled_cpu, self._reaped_cpu + sample.cpu_seconds)
        # One sample can count pages twice, in mid-fork or under vfork. Two in a row are evidence.
        self._peak_memory = max(self._peak_memory, min(sample.memory_bytes, self._last_memory))
        self._last_memory = sample.memory_bytes

        if os.fstat(self._stdout).st_size > request["output_bytes"]:
            return "output"
        if sample.processes > MOST_PROCESSES:
            return "processes"
        if self._peak_memory - self._preloaded_bytes > request["memory_bytes"]:
            return "memory"
        if self._sampled_cpu > request["cpu_seconds"]:
            return "cpu"
        # Time spent waiting for a core is the machine's, so only sleep and work count as wall time.
        charged = max(self._idle_seconds + self._sampled_cpu, (now - self._started) / PATIENCE)
        if min(charged, now - self._started) > request["wall_seconds"]:
            return "wall"
        return "scratch" if self._sandbox.scratch.is_overfull() else ""
