"""Naming a solution's mistake from what it printed. docs/diagnoses.md has the rules of evidence."""

from judge.grading.grader import Grader
from judge.grading.results import SolutionResult


def diagnose(grader: Grader, result: SolutionResult) -> SolutionResult:
    """Add the diagnoses to a result."""
    if result.failure is None or result.verdict == "NV" or not grader.is_diagnosable:
        return result
    from judge.diagnosis.conclusions import with_diagnoses  # it imports numpy, which a pass never needs

    return with_diagnoses(grader, result)
