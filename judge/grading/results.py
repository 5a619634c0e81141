"""What grading finds, as plain data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.comparison.compare import Mismatch


@dataclass(frozen=True, kw_only=True)
class CaseResult:
    name: str
    family: str
    verdict: str  # always AC for an advisory case; NV for a difference that may be no mistake
    advisory: bool
    judged: float = 1  # the share of its cells that are evidence
    unjudged: str = ""  # why that is not all, or why the verdict is NV
    guessed_verdict: str = ""  # what it would be if its input were known to be legal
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

    @property
    def symptom(self) -> str:
        return self.guessed_verdict or self.verdict

    @property
    def has_failed(self) -> bool:
        return self.verdict not in ("AC", "NV")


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
    word_pattern: str = r"\S+"
    untraced: str = ""  # why the ranges come from nudged inputs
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

    @property
    def judged(self) -> float:
        return share_judged([case.judged for case in self.cases])

    @property
    def lack_of_verdict(self) -> str:
        """For NV: what could not be judged, and what to do about it."""
        if self.failure:
            case = self.failure.result
            return f"it differs on {case.name}, but {case.unjudged}"
        return too_little_judged(self.judged, [case.unjudged for case in self.cases])

    def failed_by_family(self) -> dict[str, tuple[int, int]]:
        """For each family, the number of cases that failed and that ran."""
        ran = Counter(case.family for case in self.cases)
        failed = Counter(case.family for case in self.cases if case.has_failed)
        return {family: (failed[family], number) for family, number in ran.items()}


def share_judged(shares: Sequence[float]) -> float:
    return sum(shares) / max(len(shares), 1)


def exit_status(verdicts: Iterable[str | None]) -> int:
    """No verdict outranks a failure, as an error does: the run has not done its job."""
    found = set(verdicts)
    return 2 if "NV" in found else 0 if found <= {"AC"} else 1


def too_little_judged(share: float, reasons: Iterable[str]) -> str:
    commonest = Counter(filter(None, reasons)).most_common(1)
    return (
        f"only {share:.0%} could be judged{f', since {commonest[0][0]}' if commonest else ''}. Use inputs "
        "that stay clear of that step, or have the reference compute it in integers or a more stable way"
    )
