"""Move the helper into a world of its own: no network, no other process, and only the files of its view."""

from __future__ import annotations

import os
import resource

from . import libc
from .view import DEVICES, access_to, links_on_the_way, rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wire import View

NEW_MOUNTS, NEW_IPC, NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x20000000, 0x40000000
READ_ONLY, NO_SUID, NO_DEVICES, NO_EXEC, REMOUNT, BIND, RECURSIVE, PRIVATE = (
    1,
    2,
    4,
    8,
    32,
    4096,
    16384,
    1 << 18,
)
DETACH = 2
SIGKILL = 9
# Threads count too, and a JVM on a large machine starts hundreds.
MOST_TASKS = max(2048, 16 * (os.cpu_count() or 1))
# The new root is put together over this folder, in a mount namespace that nobody else sees.
STAGE = "/tmp"


def enter(view: View, channel: int) -> None:
    """Return in a new process, the first of its PID namespace. The calling process only waits for it."""
    user, group = os.geteuid(), os.getegid()
    libc.call("unshare", NEW_USERS | NEW_MOUNTS | NEW_PIDS | NEW_NETWORK | NEW_IPC)
    _write("/proc/self/setgroups", "deny")
    _write("/proc/self/uid_map", f"{user} {user} 1")
    _write("/proc/self/gid_map", f"{group} {group} 1")
    if first := os.fork():
        os.close(channel)
        os.waitpid(first, 0)
        os._exit(0)
    libc.prctl(libc.PR_SET_PDEATHSIG, SIGKILL)
    mount("", "/", "", RECURSIVE | PRIVATE)
    _stage_files(view)
    _stage_devices()
    os.mkdir(STAGE + "/proc")
    mount("proc", STAGE + "/proc", "proc", NO_SUID | NO_DEVICES | NO_EXEC)
    _limit_tasks()
    os.chdir(STAGE)
    libc.call("pivot_root", b".", b".")
    unmount(".")
    os.chdir("/")
    _make_read_only(but={os.path.realpath(path) for path in view["writable"]})


def mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    libc.call("mount", os.fsencode(source), os.fsencode(target), kind.encode(), flags, options.encode())


def unmount(target: str) -> None:
    libc.call("umount2", os.fsencode(target), DETACH)


def bind(source: str, target: str) -> None:
    if not os.path.exists(target):
        os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
        if not os.path.isdir(source):
            os.close(os.open(target, os.O_CREAT | os.O_WRONLY))
    mount(source, target, "", BIND | RECURSIVE)


def _stage_files(view: View) -> None:
    rules = rules_of(view)
    links: dict[str, str] = {}
    for path in filter(os.path.exists, view["readable"] + view["writable"]):
        links.update(links_on_the_way(path))
    # Opened first, because some lie under the stage.
    handles = {path: os.open(path, os.O_PATH) for path in rules}
    mount("tmpfs", STAGE, "tmpfs", NO_SUID, "mode=755")
    for path, handle in handles.items():
        source = f"/proc/self/fd/{handle}"
        if rules[path] != "hidden":
            bind(source, STAGE + path)
        elif os.path.isdir(source):
            mount("tmpfs", STAGE + path, "tmpfs", NO_SUID, "mode=755")
        else:
            bind("/dev/null", STAGE + path)
        os.close(handle)
    for link, target in links.items():
        if access_to(link, rules) == "hidden":
            os.makedirs(STAGE + os.path.dirname(link), exist_ok=True)
            os.symlink(target, STAGE + link)
    os.makedirs(STAGE + "/tmp", exist_ok=True)


def _stage_devices() -> None:
    os.makedirs(STAGE + "/dev/shm", exist_ok=True)
    for device in filter(os.path.exists, DEVICES):
        bind(device, STAGE + device)
    os.symlink("/proc/self/fd", STAGE + "/dev/fd")
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.symlink(f"/proc/self/fd/{number}", f"{STAGE}/dev/{name}")


def _limit_tasks() -> None:
    # On older kernels each of these settings would reach beyond the namespace.
    if libc.kernel_version() >= (5, 14):
        hard = resource.getrlimit(resource.RLIMIT_NPROC)[1]
        most = MOST_TASKS if hard == resource.RLIM_INFINITY else min(hard, MOST_TASKS)
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
    if libc.kernel_version() >= (6, 14) and os.geteuid() == 0:  # root is exempt from RLIMIT_NPROC
        _write(STAGE + "/proc/sys/kernel/pid_max", str(MOST_TASKS))


def _make_read_only(but: set[str]) -> None:
    with open("/proc/self/mountinfo", "rb") as table:
        escaped = [line.split(b" ")[4] for line in table]
    for name in escaped:
        first, *rest = name.split(b"\\")
        target = os.fsdecode(first + b"".join(bytes([int(part[:3], 8)]) + part[3:] for part in rest))
        if target not in but and os.path.exists(target):
            # The kernel refuses a remount that would clear a flag which the host set.
            kept = os.statvfs(target).f_flag & (NO_SUID | NO_DEVICES | NO_EXEC)
            mount("", target, "", REMOUNT | BIND | READ_ONLY | kept)


def _write(path: str, text: str) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(text.encode())
