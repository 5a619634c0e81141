"""Run programs one after another, each through a helper process that is kept between its cases."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from judge.errors import JudgeFault
from judge.execution.connection import Connection
from judge.execution.kernel import Kernel
from judge.execution.outcome import Limits, Outcome
from judge.execution.probe import usable_kernel
from judge.execution.program import Program

# Enough for a job that alternates between a few programs.
HELPERS_KEPT = 4


class Aborted(Exception):
    """The runner was told to stop."""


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
        self._confine = confine
        self._kernel = kernel or Kernel()
        self._cold = cold
        self._hidden = [os.path.abspath(path) for path in hidden]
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
            if self._is_aborted:
                raise Aborted
            return (self._helpers.get(program) or self._start(program)).run(stdin, limits)
        except BaseException as error:
            self._drop(program)  # it may be in mid-run
            if self._is_aborted and isinstance(error, Exception):
                raise Aborted from None
            if isinstance(error, OSError):
                raise JudgeFault(f"cannot run {program.source}: {error}") from error
            raise

    def abort(self) -> None:
        """End the running program, and make this and every later `run` raise Aborted."""
        with self._lock:
            self._is_aborted = True
            for helper in self._helpers.values():
                helper.hang_up()

    def close(self) -> None:
        for program in list(self._helpers):
            self._drop(program)

    def _start(self, program: Program) -> Connection:
        if len(self._helpers) >= HELPERS_KEPT:
            self._drop(next(iter(self._helpers)))
        if not program.folder.is_dir():
            raise JudgeFault(f"the build of {program.source} has vanished from {program.folder.parent}")
        kernel = self._kernel.limited_to(usable_kernel()) if self._confine else self._kernel.unconfined()
        if program.preload is not None and not self._cold:
            try:
                return self._connect(program, kernel, warm=True)
            except JudgeFault:  # the helper cannot promise that a fork equals a cold start
                self._drop(program)
        return self._connect(program, kernel, warm=False)

    def _connect(self, program: Program, kernel: Kernel, *, warm: bool) -> Connection:
        helper = Connection(program, kernel, warm=warm)
        with self._lock:
            self._helpers[program] = helper
            if self._is_aborted:
                raise Aborted
        helper.prepare(self._hidden)
        return helper

    def _drop(self, program: Program) -> None:
        with self._lock:
            helper = self._helpers.pop(program, None)
        if helper:
            helper.close()
