"""A solution that is ready to run."""

import os
import site
import sys
from dataclasses import dataclass
from pathlib import Path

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
    #: `{memory_mb}` in these two is filled in for each run.
    argv: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    readable: tuple[str, ...] = ()
    #: What the runtime prints when an allocation is refused.
    out_of_memory: tuple[str, ...] = ()
    #: The modules to load ahead of a warm start, or None if the program can only start cold.
    preload: tuple[str, ...] | None = None
    #: Whether it needs /dev/shm, as Python's multiprocessing does.
    shares_memory: bool = False
    #: Only compilers have these, and they run in the first.
    writable: tuple[str, ...] = ()

    def full_argv(self, memory_mb: int) -> list[str]:
        return [word.replace("{memory_mb}", str(memory_mb)) for word in self.argv]

    def full_environment(self, memory_mb: int) -> dict[str, str]:
        # HOME is the scratch folder, so packages from `pip install --user` need pointing to.
        user = {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}
        own = {name: value.replace("{memory_mb}", str(memory_mb)) for name, value in self.environment}
        return BASE_ENVIRONMENT | loader_environment() | user | own
