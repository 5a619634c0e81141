"""Build, start, limit and confine a program. This part knows nothing of numbers or problems."""

from judge.execution.builder import BuildFailed, build
from judge.execution.kernel import Kernel
from judge.execution.languages import Language, language_of
from judge.execution.outcome import Limits, Outcome
from judge.execution.probe import confinement_gaps
from judge.execution.program import Program
from judge.execution.runner import Aborted, Runner
from judge.execution.settings import load_languages
from judge.execution.sources import sources_of
from judge.execution.toolchain_trial import require_toolchain
from judge.execution.toolchains import MissingToolchain

__all__ = [
    "Aborted",
    "BuildFailed",
    "Kernel",
    "Language",
    "Limits",
    "MissingToolchain",
    "Outcome",
    "Program",
    "Runner",
    "build",
    "confinement_gaps",
    "language_of",
    "load_languages",
    "require_toolchain",
    "sources_of",
]
