"""Limits, and how the facts of a run become its status."""

from __future__ import annotations

import re
import signal
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from judge.execution.helper.wire import Report
    from judge.execution.program import Program

Status = Literal["OK", "RE", "TLE", "MLE", "OLE"]
WALL_PER_CPU_SECOND = 3
# What Python says from 3.15 of each editable package that the sandbox hides.
_UNSEEN_FOLDER = re.compile(r"\A(In .*\.pth: .* does not exist; skipping sys\.path append\n)+")


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 2.0
    memory_mb: int = 512
    output_bytes: int = 64 << 20

    @property
    def wall_seconds(self) -> float:
        return WALL_PER_CPU_SECOND * self.cpu_seconds


@dataclass(frozen=True)
class Outcome:
    status: Status
    stdout: bytes
    stderr: str
    detail: str
    cpu_seconds: float
    wall_seconds: float
    memory_mb: float
    exit_code: int = 0  # negative for a signal
    stderr_bytes: int = 0  # of all of it, though only its end is kept
    feedback: str = ""  # what it wrote into the folders that it was given
    hint: str = ""  # on its surroundings, to be shown if it fails


def outcome_of(report: Report, stdout: bytes, output_bytes: int, program: Program, limits: Limits) -> Outcome:
    # A traceback should name the user's file, not its copy in the cache.
    stderr = report["stderr"].decode(errors="replace").replace(f"{program.folder}/", "")
    stderr = _UNSEEN_FOLDER.sub("", stderr)
    status, detail = _status(report, output_bytes, limits)
    if status == "RE" and any(message in stderr for message in program.out_of_memory):
        status, detail = "MLE", f"an allocation failed, with a limit of {limits.memory_mb} MB"
    return Outcome(
        status,
        stdout,
        stderr,
        detail,
        report["cpu_seconds"],
        report["wall_seconds"],
        memory_mb=report["memory_bytes"] / (1 << 20),
        exit_code=report["exit_code"],
        stderr_bytes=report["stderr_bytes"],
        feedback=report["feedback"].decode(errors="replace"),
    )


def _status(report: Report, output_bytes: int, limits: Limits) -> tuple[Status, str]:
    stopped_for, exit_code = report["stopped_for"], report["exit_code"]
    if output_bytes > limits.output_bytes or stopped_for == "output":
        return "OLE", f"output over {limits.output_bytes:,} bytes"
    if stopped_for == "processes":
        return "RE", "started too many processes"
    if stopped_for == "scratch":
        return "RE", "wrote too much to its scratch folder"
    if report["memory_bytes"] > limits.memory_mb << 20:
        return "MLE", f"memory over {limits.memory_mb} MB"
    if report["cpu_seconds"] > limits.cpu_seconds:
        return "TLE", f"CPU time over {limits.cpu_seconds:g} s"
    if stopped_for == "wall":
        return "TLE", f"wall time over {limits.wall_seconds:g} s"
    if exit_code < 0:
        names = {member.value: member.name for member in signal.Signals}
        return "RE", f"killed by {names.get(-exit_code, f'signal {-exit_code}')}"
    return ("RE", f"exit status {exit_code}") if exit_code else ("OK", "")
