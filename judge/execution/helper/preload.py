"""Load a script's packages ahead of it, and make sure that its forks cannot tell."""

from __future__ import annotations

import builtins
import faulthandler
import gc
import io
import os
import resource
import stat
import sys
from _frozen_importlib import _find_spec  # type: ignore[attr-defined]

from . import libc
from .family import PAGE_BYTES
from .watch import MAXRSS_UNIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The modules that hold a random generator, each with a name that it defines once that exists.
GENERATORS = {"random": "getstate", "numpy.random": "get_state", "torch": "default_generator"}
# An import that takes longer hangs. The script then meets it itself, under its own limits.
LOAD_SECONDS = 120
STDERR_BYTES = 8192


class Preload:
    """Raises ImportError if loading did something that belongs to a case."""

    def __init__(self, statements: list[str], folder: str, scratch: str) -> None:
        self.stderr = b""  # for each run to repeat
        self.descriptors: set[int] = set()  # which the packages keep open
        self.memory_bytes = 0
        self.files: list[tuple[str, bytes | None]] = []  # which they made in the scratch folder
        self._fresh_states: dict[str, object] = {}
        self._seeded_states: dict[str, object] = {}
        if not statements:
            return
        modules, descriptors, memory = set(sys.modules), _open_descriptors(), _private_bytes()
        entries = set(os.listdir(scratch))
        # Standard input and output are one file here, so its offset shows any use of either.
        os.pwrite(0, b"\n", 0)
        self._load(statements, os.path.join(scratch, "stderr"))
        _keep_torch_operators()
        self.files = _files_made(scratch, entries)
        states = {name: _random_state(name) for name in self._fresh_states}
        self._seeded_states = {
            name: state for name, state in states.items() if state != self._fresh_states[name]
        }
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
        self._run(statements)
        gc.enable()
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.flush()
        sys.stderr.flush()
        libc.flush_c_streams()
        self.stderr = os.pread(log, STDERR_BYTES, 0)
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(log)

    def _run(self, statements: list[str]) -> None:
        plain_import = builtins.__import__

        def watchful_import(*arguments: Any, **options: Any) -> Any:
            """Note each generator's state as soon as it exists, to tell later whether a package seeded it."""
            module = plain_import(*arguments, **options)
            for name in GENERATORS:
                if name not in self._fresh_states and GENERATORS[name] in getattr(
                    sys.modules.get(name), "__dict__", ()
                ):
                    self._fresh_states[name] = _random_state(name)
            return module

        names: dict[str, object] = {"__name__": "preload"}
        builtins.__import__ = watchful_import
        for statement in statements:
            try:
                if " " not in statement or _is_installed(statement.split()[1].partition(".")[0]):
                    exec(statement, names)
            except Exception:  # the script meets the same error at its own import
                continue
        if builtins.__import__ is watchful_import:
            builtins.__import__ = plain_import

    def reseed(self) -> None:
        """In a fork: each case gets its own random numbers, unless an import chose the seed."""
        if "random" in self._seeded_states:  # it reseeds itself in a fork
            sys.modules["random"].setstate(self._seeded_states["random"])
        if "numpy.random" in self._fresh_states.keys() - self._seeded_states.keys():
            sys.modules["numpy.random"].seed()
        if "torch" in self._fresh_states.keys() - self._seeded_states.keys():
            sys.modules["torch"].default_generator.seed()


def _random_state(name: str) -> object:
    if name == "random":
        return sys.modules[name].getstate()
    if name == "torch":
        return sys.modules[name].default_generator.initial_seed()
    return sys.modules[name].get_state()[1].tobytes()


def _is_installed(package: str) -> bool:
    """A module from anywhere else is the user's own code, and runs within the case."""
    spec = _find_spec(package, None)
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    standard = os.path.dirname(os.__file__)
    return any(
        "-packages/" in place or place.startswith((standard, "built-in", "frozen")) for place in places
    )


def _files_made(folder: str, earlier: set[str]) -> list[tuple[str, bytes | None]]:
    """What is in and below a folder, but for its earlier entries: a runtime may lie below /tmp."""
    files: list[tuple[str, bytes | None]] = []
    paths = [os.path.join(folder, name) for name in os.listdir(folder) if name not in earlier]
    for path in paths:
        if stat.S_ISDIR(mode := os.lstat(path).st_mode):
            files.append((path, None))
            paths += (os.path.join(path, name) for name in os.listdir(path))
        elif stat.S_ISREG(mode):
            with open(path, "rb") as file:
                files.append((path, file.read()))
    return files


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
