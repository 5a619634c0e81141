"""File rules for kernels that refuse user namespaces. Landlock can only allow, never deny."""

from __future__ import annotations

import os
import struct

from . import libc
from .view import DEVICES, rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wire import View

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER, REMOVE_FILE, MAKE_FILE = 1, 2, 4, 8, 1 << 5, 1 << 8
REFER, TRUNCATE, DEVICE_IOCTL, CONNECT_UNIX = 1 << 13, 1 << 14, 1 << 15, 1 << 16
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | DEVICE_IOCTL
ABI_WITH_TRUNCATE, ABI_WITH_SCOPES, ABI_WITH_UNIX_SOCKETS = 3, 6, 9
LATER_RIGHTS = {2: REFER, ABI_WITH_TRUNCATE: TRUNCATE, 5: DEVICE_IOCTL, ABI_WITH_UNIX_SOCKETS: CONNECT_UNIX}
SCOPE_ABSTRACT_SOCKETS_AND_SIGNALS = 3


def kernel_abi() -> int:
    try:
        return libc.call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


class Ruleset:
    """Built once by the helper, and applied by each child to itself."""

    def __init__(self, view: View, abi: int, *, shares_memory: bool) -> None:
        self._rights = (REFER - 1) | sum(right for since, right in LATER_RIGHTS.items() if abi >= since)
        scopes = SCOPE_ABSTRACT_SOCKETS_AND_SIGNALS if abi >= ABI_WITH_SCOPES else 0
        attributes = struct.pack("QQQ", self._rights, 0, scopes)
        self._handle = libc.call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
        rules = rules_of(view)
        hidden = [path for path, access in rules.items() if access == "hidden"]
        for path, access in rules.items():
            if access == "readable":
                self._allow_around(path, hidden)
            elif access == "writable":
                self._allow(path, self._rights)
        for path in view["listable"]:
            self._allow(path, READ_FOLDER)
        # Landlock itself guards the environment, memory and descriptors of outside processes.
        self._allow("/proc", READ_FILE | READ_FOLDER)
        for device in DEVICES:
            self._allow(device, READ_FILE | WRITE_FILE | TRUNCATE)
        if shares_memory:
            self._allow("/dev/shm", READ_FILE | WRITE_FILE | TRUNCATE | MAKE_FILE | REMOVE_FILE)

    def apply(self) -> None:
        libc.call("syscall", RESTRICT_SELF, self._handle, 0)

    def _allow_around(self, path: str, hidden: list[str]) -> None:
        """Allow reading below a path, entry by entry wherever something hidden lies inside."""
        if path in hidden:
            return
        if not any(secret.startswith(path.rstrip("/") + "/") for secret in hidden):
            self._allow(path, EXECUTE | READ_FILE | READ_FOLDER)
            return
        self._allow(path, READ_FOLDER)  # Python lists a folder to import from it
        for entry in os.scandir(path):
            if not entry.is_symlink():
                self._allow_around(entry.path, hidden)

    def _allow(self, path: str, rights: int) -> None:
        try:
            handle = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            return
        rights &= self._rights if os.path.isdir(path) else self._rights & FILE_RIGHTS
        libc.call("syscall", ADD_RULE, self._handle, 1, struct.pack("=Qi", rights, handle), 0)
        os.close(handle)
