"""Combine what the kernel offers into one confinement."""

from __future__ import annotations

import os

from . import landlock, libc, namespaces, seccomp
from .family import Family, LinuxFamily, NamespaceFamily, PortableFamily
from .scratch import FolderScratch, PrivateScratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .wire import Ready, Setup

ROOT_LOSES_CAPABILITIES_AT_EXEC = 0b11  # SECBIT_NOROOT, locked


class Sandbox:
    """Does all that can be done once, and leaves the least possible to each child."""

    scratch: PrivateScratch | FolderScratch
    family: Family

    def __init__(self, setup: Setup, channel: int) -> None:
        self._steps_in_child: list[Callable[[], None]] = []
        #: Whether a child that only calls exec is confined, without `confine_child`.
        self.is_inherited = setup["namespaces"]
        self.offered: Ready = {
            "landlock_abi": landlock.kernel_abi() if setup["linux"] else 0,
            "seccomp": setup["linux"] and seccomp.is_available(),
        }
        self._filters_calls = setup["seccomp"] and self.offered["seccomp"]
        if setup["namespaces"]:
            self._use_namespaces(setup, channel)
            return
        self.scratch = FolderScratch(setup["scratch"], holds_output=not setup["linux"])
        self.family = LinuxFamily() if setup["linux"] else PortableFamily(self.scratch.path)
        try:
            self._use_landlock(setup)
        except OSError:
            self.scratch.remove()
            raise

    def confine_child(self) -> None:
        for step in self._steps_in_child:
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

    def _use_landlock(self, setup: Setup) -> None:
        abi = setup["landlock_abi"]
        if abi or self._filters_calls:
            self._forbid_privileges()
        if abi:
            view = setup["view"].copy()
            view["writable"] = [*view["writable"], self.scratch.path]
            self._steps_in_child.append(
                landlock.Ruleset(view, abi, shares_memory=setup["shares_memory"]).apply
            )
        if self._filters_calls:
            calls = seccomp.Filter()
            calls.ignore_metadata_changes()
            if abi >= landlock.ABI_WITH_UNIX_SOCKETS:
                calls.allow_unix_sockets_only()
            else:
                calls.allow_connected_pairs_only()
            if abi < landlock.ABI_WITH_TRUNCATE:
                calls.refuse_truncation_without_write_access()
            if abi < landlock.ABI_WITH_SCOPES:
                calls.refuse_signals_to([*setup["judge_ids"], os.getpid(), -os.getpid(), -1])
            self._steps_in_child.append(calls.apply)

    def _forbid_privileges(self) -> None:
        libc.prctl(libc.PR_SET_NO_NEW_PRIVS, 1)
        self._steps_in_child.append(libc.drop_capabilities)
