"""Say what this platform leaves unconfined."""

import contextlib
import hashlib
import os
from pathlib import Path

from judge.cachedir import cache_directory
from judge.execution.connection import Kernel
from judge.execution.runner import Runner

# The answer can only change with one of these.
DECIDING_FILES = (
    "/proc/sys/kernel/random/boot_id",
    "/proc/self/uid_map",
    "/proc/self/attr/current",
    "/proc/sys/user/max_user_namespaces",
    "/proc/sys/kernel/unprivileged_userns_clone",
    "/proc/sys/kernel/apparmor_restrict_unprivileged_userns",
)
LANDLOCK_ABI_WITH_SIGNALS = 6


def confinement_gaps() -> str | None:
    """Return one sentence on what is not confined here, or None. Only a trial can tell, so it is cached."""
    if not Kernel().linux:
        return describe_gaps(Kernel(linux=False, namespaces=False, landlock_abi=0, seccomp=False))
    note = cache_directory() / f"confinement-{_circumstances()}"
    with contextlib.suppress(OSError):
        if (text := note.read_text()).endswith("\n"):  # or else another process is writing it
            return text.strip() or None
    gaps = describe_gaps(Runner().confinement())
    with contextlib.suppress(OSError):
        note.write_text(f"{gaps or ''}\n")
    return gaps


def describe_gaps(kernel: Kernel) -> str | None:
    gaps = []
    if kernel.namespaces:
        gaps += (
            []
            if kernel.seccomp
            else ["use the kernel's keyring", "leave System V objects for their next case"]
        )
    else:
        if not kernel.landlock_abi:
            gaps.append("read and write your files (the answers too)")
        elif not kernel.seccomp:
            gaps.append("change the modes and times of your files")
        if not kernel.seccomp:
            gaps.append("reach the network")
        if kernel.landlock_abi < LANDLOCK_ABI_WITH_SIGNALS:
            gaps.append("signal your other processes")
        if kernel.landlock_abi:
            gaps.append("use the shared /dev/shm if they import multiprocessing")
    if not gaps:
        return None
    listed = f"{', '.join(gaps[:-1])} and {gaps[-1]}" if gaps[1:] else gaps[0]
    return f"On this system, solutions can {listed}."


def _circumstances() -> str:
    digest = hashlib.sha256(f"{os.geteuid()} {os.uname()}".encode())
    with contextlib.suppress(OSError):  # tells apart containers that share a kernel and a cache
        digest.update(os.readlink("/proc/self/ns/mnt").encode())
    for path in DECIDING_FILES:
        with contextlib.suppress(OSError):
            digest.update(Path(path).read_bytes())
    return digest.hexdigest()[:16]
