"""How solutions are graded."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from judge.comparison.tolerance import Tolerance
from judge.errors import UsageError
from judge.numerics.precisions import Precision


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a choice to the problem."""

    precision: Precision | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    command: str | None = None
    python: str | None = None
    checker: str | None = None
    reference: Path | None = None  # a program, in place of the problem's own reference
    generator: Path | None = None
    cold: bool = False
    confine: bool = True
    jobs: int = field(default_factory=default_jobs)
    fail_fast: bool = False
    resume: bool = False
    only: tuple[str, ...] = ()  # names of cases or families; empty for all
    first: str | None = None  # names a case to run before the others

    def __post_init__(self) -> None:
        if self.python is not None and self.command is not None:
            raise UsageError("--python and --command both say what runs the solution: give one of them")
        if self.generator and not self.reference:
            raise UsageError("--generator needs --reference. A problem names its generator in its own file")
