"""The limits that the judge itself inherited. A run that one of them ended is no verdict."""

import re
import resource
import signal
from typing import NamedTuple

from judge.execution.outcome import Limits, Outcome

# Deep recursion is bounded by the memory limit. Unlimited would shrink the stacks of threads to 2 MB.
_STACK_BYTES = 1 << 30
# What a runtime maps besides the memory that a program asks for.
_RUNTIME_MB = 256
_FEW_PROCESSES = 2048
_NO_THREAD = re.compile(
    r"Resource temporarily unavailable|can't start new thread|unable to create (new )?native thread"
    r"|failed to (spawn|create new OS) thread|pthread_create|uv_thread_create"
)
_NO_ADDRESSES = re.compile(
    r"failed to map segment|Memory allocation still failed|(Could not|[Ff]ailed to) reserve"
    r"|insufficient memory for the Java|initialization of VM"
)


class Ulimit(NamedTuple):
    flag: str
    value: int
    unit: int = 1  # of the shell's number

    def __str__(self) -> str:
        return f"the shell's limit `ulimit {self.flag} {self.value // self.unit}`"


def _limit(kind: int, flag: str, unit: int = 1, *, hard: bool = False) -> Ulimit | None:
    value = resource.getrlimit(kind)[hard]
    return None if value == resource.RLIM_INFINITY else Ulimit(flag, value, unit)


def address_limit() -> Ulimit | None:
    limits = (_limit(resource.RLIMIT_AS, "-v", 1024), _limit(resource.RLIMIT_DATA, "-d", 1024))
    return min(filter(None, limits), key=lambda limit: limit.value, default=None)


def deep_stack_bytes() -> int:
    hard = _limit(resource.RLIMIT_STACK, "-s", hard=True)
    return min(_STACK_BYTES, hard.value) if hard else _STACK_BYTES


def limit_at_fault(outcome: Outcome, limits: Limits) -> Ulimit | None:
    """The inherited limit that ended a run, where it is tighter than the problem's."""
    size = _limit(resource.RLIMIT_FSIZE, "-f", 1024, hard=True)
    is_cut = size and (len(outcome.stdout) >= size.value or outcome.exit_code == -signal.SIGXFSZ)
    if size and is_cut and size.value <= limits.output_bytes:
        return size
    if outcome.status not in ("RE", "MLE") or outcome.memory_mb > limits.memory_mb:
        return None
    cpu = _limit(resource.RLIMIT_CPU, "-t")
    if (
        cpu
        and outcome.exit_code in (-signal.SIGXCPU, -signal.SIGKILL)
        and outcome.cpu_seconds > 0.9 * cpu.value
    ):
        return cpu
    said = outcome.stderr + outcome.stdout[:1000].decode(errors="replace")  # the JVM complains on stdout
    if addresses := address_limit():
        is_too_small = addresses.value >> 20 < limits.memory_mb + _RUNTIME_MB
        could_be_memory = outcome.status == "MLE" or outcome.exit_code < 0
        if (is_too_small and could_be_memory) or _NO_ADDRESSES.search(said) or _NO_THREAD.search(said):
            return addresses
    processes = _limit(resource.RLIMIT_NPROC, "-u")
    return processes if processes and processes.value < _FEW_PROCESSES and _NO_THREAD.search(said) else None
