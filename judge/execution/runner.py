"""Run programs one after another, each through a helper process that is kept between its cases."""

import os
import signal
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from judge.cachedir import cache_directory
from judge.errors import JudgeFault
from judge.execution.connection import Connection
from judge.execution.kernel import Kernel
from judge.execution.outcome import Limits, Outcome
from judge.execution.probe import usable_kernel
from judge.execution.program import PLAIN_CALL, Call, Program
from judge.execution.ulimits import address_limit, limit_at_fault

# Enough for a job that alternates between a few programs.
HELPERS_KEPT = 4
STACK_OVERFLOW_SIGNALS = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT)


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
        self._helpers: dict[tuple[Program, bool], Connection] = {}
        self._is_aborted = False
        # Reentrant, so that a signal handler may call `abort`.
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(self, program: Program, stdin: bytes, limits: Limits, call: Call = PLAIN_CALL) -> Outcome:
        # Each thread reserves as much stack as the first may use, which a limit on addresses cannot afford.
        is_squeezed, has_hung = address_limit() is not None, False
        outcome = self._run(program, stdin, limits, call, deep_stack=not is_squeezed)
        if is_squeezed and outcome.status == "RE" and -outcome.exit_code in STACK_OVERFLOW_SIGNALS:
            outcome = self._run(program, stdin, limits, call, deep_stack=True)
            # A runtime that cannot start its threads may wait for them for ever.
            has_hung = outcome.status == "TLE" and outcome.cpu_seconds < limits.cpu_seconds
        if limit := address_limit() if has_hung else limit_at_fault(outcome, limits):
            raise JudgeFault(f"{program.source} cannot run under {limit}. Lift that limit, and try again.")
        return outcome

    def _run(
        self, program: Program, stdin: bytes, limits: Limits, call: Call, *, deep_stack: bool
    ) -> Outcome:
        key = program, deep_stack
        try:
            if self._is_aborted:
                raise Aborted
            outcome = (self._helpers.get(key) or self._start(key)).run(stdin, limits, call)
        except BaseException as error:
            self._drop(key)  # it may be in mid-run
            if self._is_aborted and isinstance(error, Exception):
                raise Aborted from None
            if isinstance(error, OSError):
                raise JudgeFault(f"cannot run {program.source}: {error}") from error
            raise
        if outcome.status == "RE" and not program.writable and not program.folder.is_dir():
            raise _vanished(program)
        return outcome

    def abort(self) -> None:
        """End the running program, and make this and every later `run` raise Aborted."""
        with self._lock:
            self._is_aborted = True
            for helper in self._helpers.values():
                helper.hang_up()

    def close(self) -> None:
        for key in list(self._helpers):
            self._drop(key)

    def _start(self, key: tuple[Program, bool]) -> Connection:
        program = key[0]
        if len(self._helpers) >= HELPERS_KEPT:
            self._drop(next(iter(self._helpers)))
        if not program.folder.is_dir():
            raise _vanished(program)
        for preload in () if self._cold else program.preloads:
            try:
                return self._connect(key, preload)
            except JudgeFault:  # the helper cannot promise that a fork equals a cold start
                self._drop(key)
        return self._connect(key, None)

    def _connect(self, key: tuple[Program, bool], preload: tuple[str, ...] | None) -> Connection:
        kernel = self._kernel.limited_to(usable_kernel()) if self._confine else self._kernel.unconfined()
        helper = Connection(key[0], kernel, preload=preload, deep_stack=key[1])
        with self._lock:
            self._helpers[key] = helper
            if self._is_aborted:
                raise Aborted
        helper.prepare(self._hidden)
        return helper

    def _drop(self, key: tuple[Program, bool]) -> None:
        with self._lock:
            helper = self._helpers.pop(key, None)
        if helper:
            helper.close()


def _vanished(program: Program) -> JudgeFault:
    return JudgeFault(f"the build of {program.source} has vanished from {cache_directory()}")
