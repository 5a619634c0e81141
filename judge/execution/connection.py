"""The judge's end of one helper process, which serves one program. See helper/serve.py."""

from __future__ import annotations

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from judge.cachedir import cache_directory, hold
from judge.errors import JudgeFault
from judge.execution.helper import wire
from judge.execution.hints import hint_for
from judge.execution.kernel import Kernel
from judge.execution.outcome import Limits, Outcome, outcome_of
from judge.execution.program import Call, Program, loader_environment
from judge.execution.toolchains import system_paths
from judge.execution.ulimits import deep_stack_bytes
from judge.folders import remove_tree
from judge.waits import waiting_for

BOOT_SCRIPT = Path(__file__).absolute().with_name("helper") / "boot.py"
# An installed package holds the built-in answers.
PACKAGE_FOLDER = Path(__file__).absolute().parent.parent
SECONDS_TO_CLEAN_UP = 30
FLOOD_BYTES_KEPT = 1 << 16
MEMFD_CLOSE_ON_EXEC = 1


class Connection:
    def __init__(
        self,
        program: Program,
        kernel: Kernel,
        *,
        preload: tuple[str, ...] | None = None,
        deep_stack: bool = True,
    ) -> None:
        """With `preload`, the start is warm."""
        self._program = program
        self._kernel = kernel
        self._preload = preload
        self._is_loading = False
        self._scratch = "" if kernel.namespaces else _new_scratch_path()
        warm = preload is not None
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(None)  # whatever default the calling process has set
        theirs.settimeout(None)
        # The stack's room is laid out at exec, so a shell raises the limit before the interpreter starts.
        raising = f"ulimit -S -s {deep_stack_bytes() >> 10}; " if deep_stack else ""
        shell = ("/bin/sh", "-c", f'{raising}exec "$@"', "sh")
        interpreter = (program.python,) if warm else (sys.executable, "-I", "-S", "-X", "utf8")
        # The streams are of the same kinds as a solution's, because a warm start inherits Python's objects.
        with theirs, self._unnamed_file() as empty:
            self._process = subprocess.Popen(
                [*shell, *interpreter, BOOT_SCRIPT, str(theirs.fileno())],
                stdin=empty,
                stdout=empty,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=program.full_environment(Limits().memory_mb) if warm else loader_environment(),
                start_new_session=True,
            )
        self._held = hold(program.folder.parent)

    def prepare(self, hidden: Sequence[str]) -> wire.Ready:
        """Have the helper build its sandbox, and load what a warm start needs."""
        program, kernel = self._program, self._kernel
        setup: wire.Setup = {
            "view": {
                "readable": [*system_paths(), *program.readable, str(program.folder)],
                "listable": list(program.listable),
                "writable": [*program.writable, *program.devices],
                "hidden": [*hidden, str(PACKAGE_FOLDER), str(cache_directory())],
            },
            "linux": kernel.linux,
            "namespaces": kernel.namespaces,
            "landlock_abi": kernel.landlock_abi,
            "seccomp": kernel.seccomp,
            "shares_memory": program.shares_memory,
            "scratch": self._scratch,
            "judge_ids": [os.getpid(), -os.getpgrp()],
            "script": None if self._preload is None else program.argv[1],
            "preload": list(self._preload or ()),
        }
        self._is_loading = bool(self._preload)
        with waiting_for(f"the imports of {program.source}", after_seconds=15):
            ready: wire.Ready = self._ask(setup)
        self._is_loading = False
        return ready

    def run(self, stdin: bytes, limits: Limits, call: Call) -> Outcome:
        program = self._program
        is_read_only = call.is_read_only and (self._kernel.namespaces or self._kernel.landlock_abi > 0)
        request: wire.Request = {
            "argv": program.full_argv(limits.memory_mb),
            "files": list(call.files),
            "data": list(call.data),
            "arguments": list(call.arguments),
            "environment": program.full_environment(limits.memory_mb),
            "folder": program.writable[0]
            if program.writable
            else str(program.folder)
            if is_read_only
            else None,
            "cpu_seconds": float(limits.cpu_seconds),
            "wall_seconds": float(limits.wall_seconds),
            "memory_bytes": limits.memory_mb << 20,
            "output_bytes": limits.output_bytes,
        }
        with self._unnamed_file() as input_file, self._unnamed_file() as output_file:
            written = 0
            while written < len(stdin):
                written += os.pwrite(input_file.fileno(), memoryview(stdin)[written:], written)
            report = self._ask(request, [input_file.fileno(), output_file.fileno()])
            size = os.fstat(output_file.fileno()).st_size
            kept = size if size <= limits.output_bytes else min(limits.output_bytes, FLOOD_BYTES_KEPT)
            stdout = os.pread(output_file.fileno(), kept, 0)
        outcome = outcome_of(report, stdout, size, program, limits)
        hint = hint_for(outcome, program, self._kernel, self._preload)
        return replace(outcome, hint=hint) if hint else outcome

    def hang_up(self) -> None:
        """Make the helper end its program and exit. Safe from any thread."""
        with contextlib.suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()
        self._channel.close()
        try:
            # Its stderr closes when it exits, which is noticed sooner than by polling.
            # In the middle of an import it notices nothing, and has no program to end.
            self._process.communicate(timeout=0.1 if self._is_loading else SECONDS_TO_CLEAN_UP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
            if self._scratch:
                remove_tree(Path(self._scratch))
        finally:
            os.close(self._held)

    def _ask(self, message: wire.Setup | wire.Request, descriptors: Sequence[int] = ()) -> Any:
        try:
            wire.send(self._channel, message, descriptors)
            answer = wire.receive(self._channel)[0]
        except (EOFError, ConnectionError) as error:
            raise JudgeFault(
                f"the helper process ended unexpectedly. {self._last_words()}".strip()
            ) from error
        if "fault" in answer:
            raise JudgeFault(f"cannot run {self._program.source}: {answer['fault']}")
        return answer

    def _last_words(self) -> str:
        assert self._process.stderr is not None
        os.set_blocking(self._process.stderr.fileno(), False)
        return (self._process.stderr.read() or b"").decode(errors="replace")[-1000:]

    def _unnamed_file(self) -> IO[bytes]:
        if not self._kernel.linux:
            return tempfile.TemporaryFile(buffering=0)
        # In memory, because Landlock would refuse to reopen any other file as /dev/stdin.
        return open(_memory_file(), "r+b", buffering=0)


def _memory_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    from judge.execution.helper import libc  # for a Python that was built against an old C library

    return libc.call("memfd_create", b"stream", MEMFD_CLOSE_ON_EXEC)


def _new_scratch_path() -> str:
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"judge-{os.urandom(6).hex()}")
