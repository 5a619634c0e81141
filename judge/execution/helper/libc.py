"""The few Linux calls that Python's standard library lacks."""

from __future__ import annotations

import ctypes
import os

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_SECUREBITS = 28
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38

_library = ctypes.CDLL(None, use_errno=True)
# Looked up now, so that no forked child pays for it.
_capset = getattr(_library, "capset", None)
_CAPABILITY_HEADER = (0x20080522).to_bytes(8, "little")  # version 3, this process


def call(name: str, *arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(_library, name)(*widened)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def address_of(data: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0


def drop_capabilities() -> None:
    """Under PR_SET_NO_NEW_PRIVS, not even root gets them back from exec."""
    if _capset is None or _capset(_CAPABILITY_HEADER, bytes(24)) < 0:
        raise OSError(ctypes.get_errno(), "cannot drop capabilities")


def flush_c_streams() -> None:
    _library.fflush(None)


def kernel_version() -> tuple[int, ...]:
    return tuple(int(part) for part in os.uname().release.replace("-", ".").split(".")[:2] if part.isdigit())
