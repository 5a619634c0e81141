"""A failure needs a legal input, and those of a drafted generator are only guesses."""

from dataclasses import replace

from judge.cachedir import cache_directory
from judge.files import label
from judge.grading.results import CaseResult
from judge.problems.problem import DRAFT_MARK, Problem
from judge.suites.suite import StoredCase


def is_guess(problem: Problem, case: StoredCase) -> bool:
    """A draft's case counts once the mark is gone, unless the generator was changed too."""
    if case.entry:
        return bool(case.entry.guess) and (problem.has_draft or case.entry.guess != problem.draft_checksum)
    return problem.has_draft and case.path.parent.parent == cache_directory() / "found"


def as_guess(problem: Problem, result: CaseResult) -> CaseResult:
    generator = label(problem.generator_path)
    advice = f"If so, delete its line `{DRAFT_MARK} ...`. If not, mend it and run `judge gen` again"
    if not problem.has_draft:
        advice = "That file has changed since, so run `judge gen` again"
    question = f"the input is a guess, from a draft of {generator}. Is it legal? {advice}"
    return replace(result, verdict="NV", unjudged=question, guessed_verdict=result.verdict)
