"""A filter on system calls, for what namespaces or Landlock leave open."""

from __future__ import annotations

import errno
import os
import struct

from . import libc

# Each machine's column in NUMBERS, and its name in the kernel's audit records.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
# fmt: off
NUMBERS: dict[str, tuple[int | None, int | None]] = {
    "socket": (41, 198), "socketpair": (53, 199), "io_uring_setup": (425, 425),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190), "semop": (65, 193),
    "semctl": (66, 191), "semtimedop": (220, 192), "msgget": (68, 186), "msgsnd": (69, 189),
    "msgrcv": (70, 188), "msgctl": (71, 187), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219),
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "removexattrat": (466, 466), "file_setattr": (469, 469),
    "truncate": (76, 45), "open": (2, None), "openat": (257, 56), "openat2": (437, 437),
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "pidfd_send_signal": (424, 424), "prlimit64": (302, 261),
}
OUTLIVE_A_PROCESS = (
    "shmget", "shmat", "shmctl", "semget", "semop", "semctl", "semtimedop", "msgget", "msgsnd", "msgrcv",
    "msgctl", "mq_open", "mq_unlink", "add_key", "request_key", "keyctl",
)
CHANGE_METADATA = (
    "chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat", "utime", "utimes",
    "futimesat", "utimensat", "setxattr", "lsetxattr", "fsetxattr", "setxattrat", "removexattr",
    "lremovexattr", "fremovexattr", "removexattrat", "file_setattr",
)
# fmt: on
SEND_SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER_OFFSET, MACHINE_OFFSET, ARGUMENTS_OFFSET = 0, 4, 16
ALLOW, SKIP = 0x7FFF0000, 0x50000  # a skipped call returns the error in the low bits, or success for 0
REFUSE, UNKNOWN = SKIP | errno.EPERM, SKIP | errno.ENOSYS
X32_CALLS = 0x40000000
AF_UNIX, SOCK_DGRAM, SOCK_RAW, SOCKET_TYPE_MASK = 1, 2, 3, 0xF
FILTER_MODE = 2


def is_available() -> bool:
    try:
        libc.prctl(libc.PR_SET_SECCOMP, FILTER_MODE, 0)
    except OSError as error:  # a kernel that has filters complains of the null pointer
        return error.errno == errno.EFAULT and os.uname().machine in MACHINES
    return False


class Filter:
    """Starts with the rules that every confinement needs. The methods add more."""

    def __init__(self) -> None:
        self._column, machine = MACHINES[os.uname().machine]
        self._code = [
            _step(LOAD, MACHINE_OFFSET),
            _step(IF_EQUAL, machine, skip_if_true=1),
            _step(RETURN, UNKNOWN),
            _step(LOAD, NUMBER_OFFSET),
            _step(IF_AT_LEAST, X32_CALLS, skip_if_false=1),
            _step(RETURN, UNKNOWN),
        ]
        self._always(UNKNOWN, "io_uring_setup")  # it would open sockets behind the filter's back
        self._always(REFUSE, *OUTLIVE_A_PROCESS)
        self._by_argument("prlimit64", 0, [0], then=ALLOW, otherwise=REFUSE)

    def allow_unix_sockets_only(self) -> None:
        self._by_argument("socket", 0, [AF_UNIX], then=ALLOW, otherwise=REFUSE)

    def allow_connected_pairs_only(self) -> None:
        self._always(REFUSE, "socket")
        # Half of a datagram pair can still send to any address.
        self._by_argument("socketpair", 1, [SOCK_DGRAM, SOCK_RAW], mask=SOCKET_TYPE_MASK)

    def ignore_metadata_changes(self) -> None:
        # The filter cannot see paths. An error would fail linkers and shutil.copy in the scratch folder.
        self._always(SKIP, *CHANGE_METADATA)

    def refuse_truncation_without_write_access(self) -> None:
        self._always(REFUSE, "truncate")
        self._always(UNKNOWN, "openat2")
        for name, flags in (("open", 1), ("openat", 2)):
            self._by_argument(name, flags, [os.O_TRUNC, os.O_TRUNC | 3], mask=os.O_TRUNC | 3)

    def refuse_signals_to(self, targets: list[int]) -> None:
        self._always(UNKNOWN, "pidfd_send_signal")
        for name in SEND_SIGNALS:
            self._by_argument(name, 0, targets)

    def apply(self) -> None:
        code = b"".join([*self._code, _step(RETURN, ALLOW)])
        program = struct.pack("HP", len(self._code) + 1, libc.address_of(code))
        libc.prctl(libc.PR_SET_SECCOMP, FILTER_MODE, program)

    def _always(self, result: int, *names: str) -> None:
        for name in names:
            self._on_call(name, [_step(RETURN, result)])

    def _by_argument(
        self,
        name: str,
        index: int,
        values: list[int],
        mask: int = -1,
        then: int = REFUSE,
        otherwise: int = ALLOW,
    ) -> None:
        load = [_step(LOAD, ARGUMENTS_OFFSET + 8 * index), _step(AND, mask)]
        tests = [_step(IF_EQUAL, value, skip_if_true=len(values) - at) for at, value in enumerate(values)]
        self._on_call(name, [*load, *tests, _step(RETURN, otherwise), _step(RETURN, then)])

    def _on_call(self, name: str, steps: list[bytes]) -> None:
        number = NUMBERS[name][self._column]
        if number is not None:
            self._code += [_step(IF_EQUAL, number, skip_if_false=len(steps)), *steps]


def _step(operation: int, operand: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, operand & 0xFFFFFFFF)
