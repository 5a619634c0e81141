"""What in a run's surroundings may have made it fail, where the program would work in the user's shell."""

import re
import signal

from judge.execution.kernel import Kernel
from judge.execution.outcome import Outcome
from judge.execution.program import Program
from judge.execution.ulimits import deep_stack_bytes

MISSING_MODULE = re.compile(r"(?:ModuleNotFoundError|ImportError): No module named '([\w.]+)'")
_NO_ACCESS = re.compile(
    r"(?i)permission denied|operation not permitted|read-only file system|no such file or directory"
    r"|NoSuchFileException|AccessDeniedException"
)
_SMALL_STACK_BYTES = 256 << 20


def hint_for(outcome: Outcome, program: Program, kernel: Kernel, preload: tuple[str, ...] | None) -> str:
    if outcome.status == "TLE" and program.preloads and preload not in (None, program.preloads[0]):
        return "One of its imports could not be loaded ahead, and so counted towards its time"
    has_landlock = not kernel.namespaces and kernel.landlock_abi > 0
    if outcome.status == "RE":
        if program.python and (missing := MISSING_MODULE.search(outcome.stderr)):
            return (
                f"{program.python} finds no module {missing[1]}. If another Python has it, name that one "
                "with --python. If it is your own, put it beside the solution"
            )
        if (kernel.namespaces or has_landlock) and _NO_ACCESS.search(outcome.stderr):
            return (
                "The sandbox shows a solution only its own sources, and lets it write only to TMPDIR. "
                "To see whether that is the cause, try --no-sandbox"
            )
    if has_landlock and program.uses_tmp:
        return "This system's sandbox closes /tmp, which tmpfile() uses. Write to TMPDIR, or try --no-sandbox"
    if outcome.exit_code == -signal.SIGSEGV and deep_stack_bytes() < _SMALL_STACK_BYTES:
        return (
            f"If it recurses deeply: the shell's `ulimit -s` holds the stack to {deep_stack_bytes() >> 20} MB"
        )
    return ""
