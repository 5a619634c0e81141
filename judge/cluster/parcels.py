"""What travels between the client and the workers: plain data, packed into bytes that Dask leaves alone."""

import os
import pickle
import threading
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.execution import Language, language_of
from judge.execution.command import language_for_command
from judge.files import label
from judge.grading.grader import Grader
from judge.grading.options import Options
from judge.grading.results import CaseResult, SolutionResult
from judge.grading.solution_run import Submission
from judge.problems.workspace import BUILT_IN, Workspace, load_problem


@dataclass(frozen=True)
class Task:
    """One solution to grade."""

    files: Mapping[str, bytes]  # by relative path, the main source first
    language: Language
    options: Options
    kept: Mapping[str, CaseResult]  # an earlier run's results, by the journal's key for the case
    release: str  # of the client's judge


@dataclass(frozen=True)
class Reply:
    result: SolutionResult
    fresh: Mapping[str, CaseResult]  # for the client's journal
    absent: Sequence[str] = ()  # Python packages that the solution crashed for want of


def pack(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def unpack(parcel: bytes) -> Any:
    return pickle.loads(zlib.decompress(parcel))


def pack_grader(grader: Grader) -> bytes:
    """With the ranges that are known so far. A problem holds functions, so it travels as its source."""
    problem = grader.problem
    for validator in grader.checker.validators if grader.checker else ():
        if validator.language.name == "checker" and validator.origins:
            raise UsageError(
                f"--checker names {label(validator.origins[0])}, which would not travel to a cluster. "
                "Give the checker's source file alone, and the workers build it."
            )
    fields = {
        name: getattr(grader, name)
        for name in ("suite", "precision", "limits", "tolerance", "checker", "cases")
    }
    origin = problem and (problem.path, problem.source, Workspace(problem.workspace), problem.dependencies)
    return pack((origin, fields | {"known": grader.known}))


class GraderParcel:
    """Lives in a worker's memory for as long as the client wants it, and is unpacked there once."""

    def __init__(self, parcel: bytes) -> None:
        self._parcel = parcel
        self._grader: Grader | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["GraderParcel"], tuple[bytes]]:
        return GraderParcel, (self._parcel,)

    def __sizeof__(self) -> int:
        return len(self._parcel)

    def grader(self) -> Grader:
        with self._lock:
            if self._grader is None:
                origin, fields = unpack(self._parcel)
                self._grader = Grader(load_problem(*origin) if origin else None, **fields)
                # A worker that runs from a clone has answers outside its package.
                folders = (BUILT_IN / "cases", *filter(os.path.isdir, self._grader.suite.folders))
                self._grader.suite = replace(self._grader.suite, folders=folders)
            return self._grader


def language_for(submission: Submission, command: str | None) -> Language:
    """Settle --command here, since its words name the client's files."""
    known = language_of(submission.path, submission.languages)
    if command is None:
        assert known is not None
        return known
    language = language_for_command(command, submission.path, submission.languages)
    if others := [path for path in language.readable if not known or path not in known.readable]:
        raise UsageError(
            f"--command names {label(Path(others[0]))}, but only a solution and its imports travel to a "
            "cluster. Install it on the workers, and declare a language for it in judge.toml."
        )
    return language
