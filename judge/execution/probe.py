"""Find out what this kernel allows. Only a trial can tell, so the answer is cached."""

import contextlib
import hashlib
import os
from dataclasses import replace
from pathlib import Path

from judge.cachedir import cache_directory
from judge.errors import JudgeFault
from judge.execution.connection import PACKAGE_FOLDER, Connection
from judge.execution.kernel import Kernel
from judge.execution.program import Program

# The answer can only change with one of these, or with the filters on this process.
DECIDING_FILES = (
    "/proc/sys/kernel/random/boot_id",
    "/proc/self/uid_map",
    "/proc/self/attr/current",
    "/proc/sys/user/max_user_namespaces",
    "/proc/sys/kernel/unprivileged_userns_clone",
    "/proc/sys/kernel/apparmor_restrict_unprivileged_userns",
)


def confinement_gaps() -> str | None:
    """Return one sentence on what is not confined on this platform, or None."""
    return usable_kernel().gaps()


def usable_kernel() -> Kernel:
    if not Kernel().linux:
        return Kernel().unconfined()
    note = cache_directory() / f"kernel-{_circumstances()}"
    with contextlib.suppress(OSError, ValueError):  # absent, or half written by another process
        namespaces, landlock_abi, seccomp = map(int, note.read_text().split())
        return Kernel(True, bool(namespaces), landlock_abi, bool(seccomp))
    try:
        kernel = _try(Kernel())
    except JudgeFault:
        kernel = _try(Kernel().unconfined())
    with contextlib.suppress(OSError):
        note.write_text(f"{kernel.namespaces:d} {kernel.landlock_abi} {kernel.seccomp:d}\n")
    return kernel


def _try(kernel: Kernel) -> Kernel:
    idle = Program(source=Path(), language="", fingerprint="", folder=PACKAGE_FOLDER, argv=())
    try:
        with contextlib.closing(Connection(idle, kernel)) as helper:
            offered = helper.prepare(hidden=())
    except OSError as error:
        raise JudgeFault(f"cannot start a helper process: {error}") from error
    return replace(kernel, landlock_abi=offered["landlock_abi"], seccomp=offered["seccomp"])


def _circumstances() -> str:
    digest = hashlib.sha256(ascii((os.geteuid(), os.uname())).encode())
    for path in DECIDING_FILES:
        with contextlib.suppress(OSError):
            digest.update(Path(path).read_bytes())
    with contextlib.suppress(OSError):
        digest.update(os.readlink("/proc/self/ns/mnt").encode())  # containers share a boot
        status = Path("/proc/self/status").read_bytes().splitlines()
        digest.update(b"".join(line for line in status if line.startswith((b"Seccomp", b"NoNewPrivs"))))
    return digest.hexdigest()[:16]
