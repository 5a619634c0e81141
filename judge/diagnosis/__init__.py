"""Naming a solution's mistake from what it printed."""

from judge.grading.exam import Exam
from judge.grading.results import SolutionResult


def diagnose(exam: Exam, result: SolutionResult) -> SolutionResult:
    return result
