"""Generating and storing cases. Knows nothing of terminals."""
