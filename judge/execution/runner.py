"""Run programs one after another, each through a helper process that is kept between its cases."""

from __future__ import annotations

import os
import site
import sys
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Self

from judge.cachedir import cache_directory
from judge.errors import JudgeFault
from judge.execution.connection import Aborted, Connection, Kernel, unnamed_file
from judge.execution.helper import wire
from judge.execution.outcome import Limits, Outcome, outcome_of
from judge.execution.program import Program
from judge.execution.toolchains import system_paths

PACKAGE_FOLDER = Path(__file__).parent.parent
# Enough for a job that alternates between a few programs.
HELPERS_KEPT = 4
# Nothing of the caller's environment reaches a solution.
ENVIRONMENT = {
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # forks share one seed, so cold starts must too
    "PYTHONDONTWRITEBYTECODE": "1",
    # Idle BLAS threads spin, which would count as the solution's CPU time.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Runner:
    """Use one for each thread. Only `abort` may be called from another."""

    def __init__(
        self,
        *,
        confine: bool = True,
        cold: bool = False,
        hidden: Sequence[Path] = (),
        kernel: Kernel | None = None,
    ) -> None:
        kernel = kernel or Kernel()
        self._kernel = kernel if confine and kernel.linux else Kernel(kernel.linux, False, 0, False)
        self._cold = cold
        self._hidden = [os.path.abspath(path) for path in (*hidden, PACKAGE_FOLDER)]
        self._helpers: dict[Program, Connection] = {}
        self._is_aborted = False
        # Reentrant, so that a signal handler may call `abort`.
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(self, program: Program, stdin: bytes, limits: Limits) -> Outcome:
        try:
            return self._run(program, stdin, limits)
        except BaseException as error:
            self._drop(program)  # it may be in mid-run
            if self._is_aborted and isinstance(error, Exception):
                raise Aborted from None
            if isinstance(error, OSError):
                raise JudgeFault(f"cannot run {program.source}: {error}") from error
            raise

    def abort(self) -> None:
        with self._lock:
            self._is_aborted = True
            for helper in self._helpers.values():
                helper.hang_up()

    def close(self) -> None:
        for program in list(self._helpers):
            self._drop(program)

    def confinement(self) -> Kernel:
        """Start an idle helper, and return the features that it could really use."""
        program = Program(Path(), "", "", PACKAGE_FOLDER, ())
        try:
            return self._start_best(program)
        finally:
            self._drop(program)

    def _run(self, program: Program, stdin: bytes, limits: Limits) -> Outcome:
        if self._is_aborted:
            raise Aborted
        if program not in self._helpers:
            if len(self._helpers) >= HELPERS_KEPT:
                self._drop(next(iter(self._helpers)))
            if not program.folder.is_dir():
                raise JudgeFault(f"the build of {program.source} has vanished from {program.folder.parent}")
            self._start_best(program)
        memory = str(limits.memory_mb)
        request: wire.Request = {
            "argv": [word.replace("{memory_mb}", memory) for word in program.argv],
            "environment": {
                key: text.replace("{memory_mb}", memory) for key, text in _environment(program).items()
            },
            "folder": program.writable[0] if program.writable else None,
            "cpu_seconds": limits.cpu_seconds,
            "wall_seconds": limits.wall_seconds,
            "memory_bytes": limits.memory_mb << 20,
            "output_bytes": limits.output_bytes,
        }
        with unnamed_file(self._kernel) as input_file, unnamed_file(self._kernel) as output_file:
            _write_all(input_file, stdin)
            report = self._helpers[program].ask(request, [input_file.fileno(), output_file.fileno()])
            size = os.fstat(output_file.fileno()).st_size
            # Of a flood, only the start is worth holding.
            kept = size if size <= limits.output_bytes else min(limits.output_bytes, 1 << 16)
            stdout = os.pread(output_file.fileno(), kept, 0)
        return outcome_of(report, stdout, size, program, limits)

    def _start_best(self, program: Program) -> Kernel:
        """Try a warm start before a cold one, and namespaces before Landlock."""
        starts = (False,) if self._cold or program.preload is None else (True, False)
        kernels = dict.fromkeys((self._kernel, replace(self._kernel, namespaces=False)))
        *better, last = [(kernel, warm) for kernel in kernels for warm in starts]
        for kernel, warm in better:
            try:
                return self._start(program, kernel, warm)
            except JudgeFault as fault:
                self._drop(program)
                # Where namespaces are known to work, a failure must not silently weaken the sandbox.
                if not warm and program.argv and Runner(kernel=kernel).confinement().namespaces:
                    raise fault
        return self._start(program, *last)

    def _start(self, program: Program, kernel: Kernel, warm: bool) -> Kernel:
        environment = _environment(program) if warm else {"LANG": ENVIRONMENT["LANG"]}
        helper = Connection(kernel, environment, warm=warm)
        with self._lock:
            self._helpers[program] = helper
            if self._is_aborted:
                raise Aborted
        temporary = os.path.realpath(tempfile.gettempdir())
        setup: wire.Setup = {
            "view": {
                "readable": [*system_paths(), *program.readable, str(program.folder)],
                "writable": list(program.writable),
                "hidden": [*self._hidden, str(cache_directory())],
            },
            "linux": kernel.linux,
            "namespaces": kernel.namespaces,
            "landlock_abi": kernel.landlock_abi,
            "seccomp": kernel.seccomp,
            "shares_memory": program.shares_memory,
            "scratch": os.path.join(temporary, f"judge-{os.urandom(6).hex()}"),
            "judge_ids": [os.getpid(), -os.getpgrp()],
            "script": program.argv[1] if warm else None,
            "preload": list(program.preload or ()),
        }
        ready = helper.ask(setup)
        self._kernel = kernel
        return replace(kernel, landlock_abi=ready["landlock_abi"], seccomp=ready["seccomp"])

    def _drop(self, program: Program) -> None:
        with self._lock:
            helper = self._helpers.pop(program, None)
        if helper:
            helper.close()


def _environment(program: Program) -> dict[str, str]:
    # HOME is the scratch folder, so packages from `pip install --user` need pointing to.
    user = {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {"PYTHONNOUSERSITE": "1"}
    return ENVIRONMENT | user | dict(program.environment)


def _write_all(file: IO[bytes], data: bytes) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(file.fileno(), memoryview(data)[written:], written)
