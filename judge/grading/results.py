"""What grading finds, as plain data."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from judge.comparison.compare import Mismatch


@dataclass(frozen=True, kw_only=True)
class CaseResult:
    name: str
    family: str
    verdict: str  # always AC for an advisory case
    advisory: bool
    excused: int = 0  # cells that nothing bounds
    excuse: str | None = None
    cpu_seconds: float
    memory_mb: float
    detail: str = ""  # one line on what went wrong; on an advisory case, a note
    hint: str = ""  # on what in its surroundings may have made it fail
    mismatch: Mismatch | None = None
    wrong_cells: int = 0
    stderr: str = ""  # its end, if the case did not pass
    stderr_bytes: int = 0
    output: str | None = None  # None if it is the answer itself, or was dropped
    output_dropped: bool = False  # a long one is kept only from the first failure


@dataclass(frozen=True)
class Ungraded:
    """A file or a folder among the solutions that got no verdict."""

    path: Path
    reason: str
    is_error: bool  # it should have been graded, so the run is incomplete


@dataclass(frozen=True)
class Diagnosis:
    id: str
    summary: str
    fix: str = ""


@dataclass(frozen=True, kw_only=True)
class Failure:
    """One failing input, with all that a report shows of it."""

    result: CaseResult
    about: str = ""  # what its family provokes
    input: str
    answer: str
    output: str
    wrong_words: tuple[int, ...] = ()  # places among the answer's words
    marks: str = ""  # punctuation that separates words, as blanks do
    undecided: int = 0  # cells that no precision told from a tie
    explanation: tuple[str, ...] = ()  # the named values behind the first wrong cell
    reproduce: str = ""  # a shell command
    sizes: str = ""  # of an input that a search made, as in "m = 1, n = 257"


@dataclass(frozen=True, kw_only=True)
class SolutionResult:
    path: Path
    problem: str | None
    language: str = ""
    precision: str | None = None
    verdict: str | None  # None if grading was interrupted before any case failed
    cases: tuple[CaseResult, ...] = ()  # those that ran, in order
    total: int = 0  # of cases in the suite
    build_message: str = ""
    failure: Failure | None = None  # the first failing case
    shrunk: Failure | None = None  # a smaller input with the same verdict
    flaky: bool = False
    notes: tuple[str, ...] = ()  # on cases that were left out, or whose answer files are wrong
    diagnoses: tuple[Diagnosis, ...] = ()
    observation: str = ""  # how far off the cells are, for when no diagnosis fits

    @property
    def passed(self) -> bool:
        return self.verdict == "AC"

    def failed_by_family(self) -> dict[str, tuple[int, int]]:
        """For each family, the number of cases that failed and that ran."""
        ran = Counter(case.family for case in self.cases)
        failed = Counter(case.family for case in self.cases if case.verdict != "AC")
        return {family: (failed[family], number) for family, number in ran.items()}
