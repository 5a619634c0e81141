"""Formulas, error bounds, high precision and rounding. Knows nothing of problems or files."""
