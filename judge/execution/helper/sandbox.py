"""Combine what the kernel offers into one confinement."""

from __future__ import annotations

import _thread
import os

from . import landlock, libc, namespaces, seccomp
from .family import SIGKILL, LinuxFamily, NamespaceFamily, PortableFamily, ProcessFamily
from .scratch import FolderScratch, PrivateScratch
from .spawn import ConfinedThread, spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .wire import Ready, Request, Setup

ROOT_LOSES_CAPABILITIES_AT_EXEC = 0b11  # SECBIT_NOROOT, locked


class Sandbox:
    """Does all that can be done once. A child is confined if it comes from `spawn`, or calls `confine`."""

    scratch: PrivateScratch | FolderScratch
    family: ProcessFamily

    def __init__(self, setup: Setup, channel: int) -> None:
        self.offered: Ready = {
            "landlock_abi": landlock.kernel_abi() if setup["linux"] else 0,
            "seccomp": setup["linux"] and seccomp.is_available(),
        }
        self.spawn: Callable[[Request, tuple[int, int, int]], int] = spawn
        self._filters_calls = setup["seccomp"] and self.offered["seccomp"]
        self._steps: list[Callable[[], None]] = []
        self._has_janitor = False
        if setup["namespaces"]:
            self._use_namespaces(setup, channel)
            return
        self.scratch = FolderScratch(setup["scratch"], holds_output=not setup["linux"])
        try:
            is_confined = setup["landlock_abi"] or self._filters_calls
            if is_confined and setup["preload"]:
                self._leave_janitor(channel)
            self.family = LinuxFamily() if setup["linux"] else PortableFamily(self.scratch.path)
            if is_confined:
                self._use_landlock(setup)
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        if not self._has_janitor:
            self.scratch.remove()

    def confine(self) -> None:
        for step in self._steps:
            step()

    def _use_namespaces(self, setup: Setup, channel: int) -> None:
        namespaces.enter(setup["view"], channel)
        self.scratch = PrivateScratch()
        self.family = NamespaceFamily()
        libc.prctl(libc.PR_SET_SECUREBITS, ROOT_LOSES_CAPABILITIES_AT_EXEC)
        self._forbid_privileges()
        if self._filters_calls:
            calls = seccomp.Filter()
            calls.allow_unix_sockets_only()
            calls.apply()

    def _leave_janitor(self, channel: int) -> None:
        """Return in a new process. This one stays to remove the scratch folder, as a confined one cannot."""
        if helper := os.fork():
            try:
                os.close(channel)
                os.waitpid(helper, 0)
                self.scratch.remove()
            finally:
                os._exit(0)
        self._has_janitor = True
        libc.prctl(libc.PR_SET_PDEATHSIG, SIGKILL)

    def _use_landlock(self, setup: Setup) -> None:
        abi = setup["landlock_abi"]
        self._forbid_privileges()
        if abi:
            view = setup["view"].copy()
            view["writable"] = [*view["writable"], self.scratch.path]
            self._steps.append(landlock.Ruleset(view, abi, shares_memory=setup["shares_memory"]).apply)
        if self._has_janitor:
            # The helper will run the code of packages that the solution chose, so it is confined too.
            self.confine()
            if self._filters_calls:
                _call_filter(setup, [os.getppid()]).apply()
        if setup["script"]:
            self._add_filter(setup, [])
            return

        # The program shares a Landlock domain with the thread, so Landlock does not guard that one.
        def confine_thread() -> None:
            self._add_filter(setup, [_thread.get_native_id()])
            self.confine()

        libc.prctl(libc.PR_SET_DUMPABLE, 0)  # which forbids ptrace and /proc/PID/mem
        self.spawn = ConfinedThread(confine_thread).spawn

    def _add_filter(self, setup: Setup, threads: list[int]) -> None:
        if self._filters_calls:
            calls = _call_filter(setup, [*threads, os.getpid(), -os.getpgrp()])
            calls.ignore_metadata_changes()
            self._steps.append(calls.apply)

    def _forbid_privileges(self) -> None:
        libc.prctl(libc.PR_SET_NO_NEW_PRIVS, 1)
        self._steps.append(libc.drop_capabilities)


def _call_filter(setup: Setup, protected: list[int]) -> seccomp.Filter:
    """Make up for what this version of Landlock cannot do."""
    calls = seccomp.Filter()
    calls.refuse_signals_to([*setup["judge_ids"], *protected, -1])
    if setup["landlock_abi"] >= landlock.ABI_WITH_UNIX_SOCKETS:
        calls.allow_unix_sockets_only()
    else:
        calls.allow_connected_pairs_only()
    if setup["landlock_abi"] < landlock.ABI_WITH_TRUNCATE:
        calls.refuse_truncation_without_write_access()
    return calls
