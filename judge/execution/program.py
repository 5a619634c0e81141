"""A solution that is ready to run."""

from dataclasses import dataclass
from pathlib import Path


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
    #: Builds run in their folder, and write to it.
    writable: tuple[str, ...] = ()
