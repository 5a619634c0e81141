"""The judge's end of one helper process."""

from __future__ import annotations

import contextlib
import os
import resource
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from judge.errors import JudgeFault
from judge.execution.helper import wire

BOOT_SCRIPT = os.path.join(os.path.dirname(os.path.abspath(__file__)), "helper", "boot.py")
# Deep recursion is bounded by the memory limit. Unlimited would shrink the stacks of threads to 2 MB.
STACK_BYTES = 1 << 30
# macOS reports a hard limit that it then refuses.
DARWIN_STACK_BYTES = 63 << 20
SECONDS_TO_CLEAN_UP = 30


class Aborted(Exception):
    """The runner was told to stop."""


@dataclass(frozen=True)
class Kernel:
    """The most that may be asked of the kernel. Lower it to get the behaviour of an older or other system."""

    linux: bool = sys.platform == "linux"
    namespaces: bool = True
    landlock_abi: int = 9
    seccomp: bool = True


def unnamed_file(kernel: Kernel) -> IO[bytes]:
    if kernel.linux and hasattr(os, "memfd_create"):
        return open(os.memfd_create("stream"), "r+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)


class Connection:
    def __init__(self, kernel: Kernel, environment: Mapping[str, str], *, warm: bool) -> None:
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(None)  # whatever default the calling process has set
        theirs.settimeout(None)
        # The stack's room is laid out at exec, so a shell raises the limit before the interpreter starts.
        shell = ("/bin/sh", "-c", f'ulimit -S -s {_stack_bytes() >> 10}; exec "$@"', "sh")
        interpreter = (sys.executable,) if warm else (sys.executable, "-I", "-S")
        # The streams are of the same kinds as a solution's, because a warm start inherits Python's objects.
        with theirs, unnamed_file(kernel) as empty:
            self._process = subprocess.Popen(
                [*shell, *interpreter, BOOT_SCRIPT, str(theirs.fileno())],
                stdin=empty,
                stdout=empty,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=environment,
                start_new_session=True,
            )

    def ask(self, message: wire.Setup | wire.Request, descriptors: Sequence[int] = ()) -> Any:
        try:
            wire.send(self._channel, message, descriptors)
            answer = wire.receive(self._channel)[0]
        except (EOFError, ConnectionError) as error:
            raise JudgeFault(
                f"the helper process ended unexpectedly. {self._last_words()}".strip()
            ) from error
        if "fault" in answer:
            raise JudgeFault(f"cannot run the solution: {answer['fault']}")
        return answer

    def hang_up(self) -> None:
        """Make the helper end its program and exit. Safe from any thread."""
        with contextlib.suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()
        self._channel.close()
        try:
            # Its stderr closes when it exits, which is noticed sooner than by polling.
            self._process.communicate(timeout=SECONDS_TO_CLEAN_UP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _last_words(self) -> str:
        assert self._process.stderr is not None
        os.set_blocking(self._process.stderr.fileno(), False)
        return (self._process.stderr.read() or b"").decode(errors="replace")[-1000:]


def _stack_bytes() -> int:
    wanted = DARWIN_STACK_BYTES if sys.platform == "darwin" else STACK_BYTES
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
