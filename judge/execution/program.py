"""A solution that is ready to run."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# Stands for the memory limit until a run gives it. No path can hold this character.
MEMORY_MB = "\0"
# The helper adds HOME and TMPDIR.
BASE_ENVIRONMENT = {
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # forks share one seed, so cold starts must too
    "PYTHONDONTWRITEBYTECODE": "1",
    # Idle BLAS threads spin, which would count as the solution's CPU time.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def loader_environment() -> dict[str, str]:
    """Return the only variable of the caller's that is passed on. Some interpreters cannot start without."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}


@dataclass(frozen=True)
class Program:
    source: Path
    language: str
    #: A digest of the sources, the flags and the toolchain, but not of where the sources lie.
    fingerprint: str
    #: The copy of the sources in the cache, with whatever the build made.
    folder: Path
    #: MEMORY_MB in these two is filled in for each run.
    argv: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    readable: tuple[str, ...] = ()
    #: The folders around editable packages.
    listable: tuple[str, ...] = ()
    #: What the runtime prints when an allocation is refused.
    out_of_memory: tuple[str, ...] = ()
    #: The interpreter, if it is a Python program.
    python: str = ""
    #: Lists of statements to run ahead of a warm start, the best first. With none, it starts cold.
    preloads: tuple[tuple[str, ...], ...] = ()
    #: Whether its text asks for /tmp itself, whatever TMPDIR says.
    uses_tmp: bool = False
    #: Whether it needs /dev/shm, as Python's multiprocessing does.
    shares_memory: bool = False
    #: Those of a GPU.
    devices: tuple[str, ...] = ()
    #: Only compilers have these, and they run in the first.
    writable: tuple[str, ...] = ()

    def full_argv(self, memory_mb: int) -> list[str]:
        return [word.replace(MEMORY_MB, str(memory_mb)) for word in self.argv]

    def full_environment(self, memory_mb: int) -> dict[str, str]:
        own = {name: value.replace(MEMORY_MB, str(memory_mb)) for name, value in self.environment}
        return BASE_ENVIRONMENT | loader_environment() | own


class Call(NamedTuple):
    """What one run adds to the program's command: the paths of these files, and then the arguments."""

    #: Made in the scratch folder. None makes a folder, whose files come back as the run's feedback.
    files: tuple[tuple[str, bytes | None], ...] = ()
    arguments: tuple[str, ...] = ()
    #: Made in the scratch folder too, where the program runs, but not named in its command.
    data: tuple[tuple[str, bytes], ...] = ()
    #: Run it among its own sources instead, where the sandbox lets it write nothing.
    is_read_only: bool = False


PLAIN_CALL = Call()
