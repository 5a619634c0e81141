"""Verdicts as plain data. Knows nothing of terminals."""
