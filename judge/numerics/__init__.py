"""Formulas, error bounds, high precision and rounding. Knows nothing of problems or files."""

from judge.numerics import functions as functions  # so that numpy's names for them are known
