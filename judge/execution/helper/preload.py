"""Load a script's packages ahead of it, and make sure that its forks cannot tell."""

from __future__ import annotations

import faulthandler
import gc
import io
import os
import resource
import stat
import sys

from . import libc
from .family import PAGE_BYTES
from .watch import MAXRSS_UNIT

# An import that takes longer hangs. The script then meets it itself, under its own limits.
LOAD_SECONDS = 120
STDERR_BYTES = 8192


class Preload:
    """Raises ImportError if loading did something that belongs to a case."""

    def __init__(self, statements: list[str], folder: str, scratch: str) -> None:
        self.stderr = b""  # for each run to repeat
        self.descriptors: set[int] = set()  # which the packages keep open
        self.memory_bytes = 0
        if not statements:
            return
        modules, descriptors, memory = set(sys.modules), _open_descriptors(), _private_bytes()
        # Standard input and output are one file here, so its offset shows any use of either.
        os.pwrite(0, b"\n", 0)
        self._load(statements, os.path.join(scratch, "stderr"))
        _keep_torch_operators()
        self.descriptors = _open_descriptors() - descriptors
        self.memory_bytes = max(_private_bytes() - memory, 0)
        siblings = {name.removesuffix(".py") for name in os.listdir(folder)}
        if shadowed := siblings & (set(sys.modules) - modules):
            raise ImportError(f"the solution's own {min(shadowed)} replaces a preloaded module")
        if os.lseek(0, 0, os.SEEK_CUR) or _has_reopened_streams():
            raise ImportError("an import uses standard input or output")
        if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
            raise ImportError("an import starts a thread, which a fork would lack")
        if not all(stat.S_ISCHR(os.fstat(each).st_mode) for each in self.descriptors):
            raise ImportError("an import keeps a file open, which the cases would share")

    def _load(self, statements: list[str], log_path: str) -> None:
        stderr, log = os.dup(2), os.open(log_path, os.O_RDWR | os.O_CREAT)
        os.unlink(log_path)
        os.dup2(log, 2)
        faulthandler.dump_traceback_later(LOAD_SECONDS, exit=True)
        gc.disable()  # nearly all that an import makes stays
        names: dict[str, object] = {"__name__": "preload"}
        for statement in statements:
            try:
                exec(statement, names)
            except Exception:  # the script meets the same error at its own import
                continue
        gc.enable()
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.flush()
        sys.stderr.flush()
        libc.flush_c_streams()
        self.stderr = os.pread(log, STDERR_BYTES, 0)
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(log)


def reseed() -> None:
    """In a fork. Python's own `random` does this by itself."""
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    if hasattr(sys.modules.get("torch"), "default_generator"):
        sys.modules["torch"].default_generator.seed()


def _keep_torch_operators() -> None:
    """PyTorch unregisters them one by one at exit, which takes longer than all the rest of a small case."""
    for finalizer in sys.modules["weakref"].finalize._registry.values() if "torch" in sys.modules else ():
        if getattr(finalizer.func, "__module__", "") == "torch.library":
            finalizer.atexit = False


def _open_descriptors() -> set[int]:
    return {int(name) for name in os.listdir("/dev/fd") if os.path.exists(f"/dev/fd/{name}")}


def _private_bytes() -> int:
    """The memory that a fork starts with."""
    try:
        with open("/proc/self/statm", "rb") as file:
            _, resident, shared, *_ = map(int, file.read().split())
    except OSError:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
    return (resident - shared) * PAGE_BYTES


def _has_reopened_streams() -> bool:
    """A fork's early exit would not flush these."""
    files = [item for item in gc.get_objects() if type(item) is io.FileIO and not item.closed]
    return sum(file.fileno() < 2 for file in files) > 2
