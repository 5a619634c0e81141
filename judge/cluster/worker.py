"""What runs on a worker: the same engine as anywhere, with one job for each task."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from distributed import get_worker

from judge.cluster.parcels import GraderParcel, Reply, Task, pack, unpack
from judge.diagnosis import diagnose
from judge.errors import JudgeError, UsageError
from judge.execution import Language, confinement_gaps, toolchains
from judge.execution.outside_files import outside_state
from judge.execution.snapshot import write_sources
from judge.execution.toolchain_trial import require_language
from judge.files import checksum
from judge.grading.engine import Listener, grade
from judge.grading.journal import Journal
from judge.grading.results import CaseResult, SolutionResult
from judge.grading.solution_run import Submission
from judge.version import VERSION

_PARTS = (
    "numerics",
    "execution",
    "problems",
    "tracing",
    "references",
    "comparison",
    "mutants",
    "grading",
    "diagnosis",
    "cluster",
)


@cache
def release() -> str:
    """The version, with a digest of the code that decides verdicts, since two clones may share a version."""
    package = Path(__file__).parent.parent
    files = sorted(file for part in _PARTS for file in (package / part).rglob("*.py"))
    return f"{VERSION} ({checksum(*(file.read_text(encoding='utf-8') for file in files))[:8]})"


@dataclass(frozen=True)
class Fitness:
    release: str
    fault: str | None
    gaps: str | None
    tools: Mapping[str, str]  # the identity of each language's toolchain


def examine_worker(parcel: bytes) -> Fitness:
    languages: Sequence[tuple[Language, Sequence[str]]]
    languages, confine = unpack(parcel)
    tools = {}
    try:
        for language, needed in languages:
            require_language(language, confine=confine)
            identities = [tool.identity for tool in toolchains.tools_of(language).values()]
            tools[repr(language)] = repr((identities, outside_state(language)))
            if absent := [path for path in needed if not os.path.exists(path)]:
                raise UsageError(f"{absent[0]} is missing, which judge.toml gives {language.name} to read")
        return Fitness(release(), None, confinement_gaps() if confine else None, tools)
    except JudgeError as error:
        return Fitness(release(), str(error), None, {})


class Notes(Journal):
    """Stands in for the client's journal, so that a worker keeps no results."""

    def __init__(self, kept: Mapping[str, CaseResult]) -> None:
        self.kept = dict(kept)
        self.fresh: dict[str, CaseResult] = {}

    def __exit__(self, *exception: object) -> None:
        pass

    def keep(self, run: str, ready: str, result: CaseResult) -> None:
        self.fresh[ready] = result

    def recall(self, run: str) -> dict[str, CaseResult]:
        return self.kept


class _Cancelled(Exception):
    """Dask cannot stop a running task, so the task looks for itself after each case."""


def grade_task(grader: GraderParcel, parcel: bytes) -> bytes | None:
    """Return a packed Reply, or JudgeError."""
    task: Task = unpack(parcel)
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    notes, results = Notes(task.kept), dict[int, SolutionResult]()

    def on_case(index: int, result: CaseResult) -> None:
        if state.state == "cancelled":
            raise _Cancelled

    # Dask clears this folder after a killed worker.
    with tempfile.TemporaryDirectory(prefix="judge-", dir=worker.local_directory) as folder:
        try:
            # A worker that has just joined may take over a task before the client has examined it.
            if task.release != release():
                raise UsageError(f"it has judge {release()}, and the client {task.release}")
            write_sources(Path(folder), task.files)
            main = Path(folder, next(iter(task.files)))
            submission = Submission(main, grader.grader(), {task.language.name: task.language})
            options = replace(task.options, jobs=1, command=None)
            grade([submission], options, Listener(results.__setitem__, on_case, diagnose), notes)
        except _Cancelled:
            return None
        except JudgeError as error:
            return pack(type(error)(f"worker {worker.address}: {error}".replace(f"{folder}/", "")))
    is_own_python = task.language.run[0] == "{python}" and not task.language.python
    absent = _absent_packages(results[0]) if is_own_python else []
    return pack(Reply(results[0], notes.fresh, absent))


def _absent_packages(result: SolutionResult) -> list[str]:
    crashes = (case.stderr for case in result.cases if case.verdict == "RE")
    names = {name for stderr in crashes for name in re.findall(r"No module named '(\w+)'", stderr)}
    return sorted(name for name in names if name not in sys.modules and find_spec(name) is None)
