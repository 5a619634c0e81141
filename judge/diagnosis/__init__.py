"""Naming a solution's mistake from what it printed. docs/diagnoses.md has the rules of evidence."""

from judge.diagnosis.diagnosing import diagnose

__all__ = ["diagnose"]
