"""Linear algebra for formulas, under numpy's names."""

from judge.numerics.functions import norm, solve

__all__ = ["norm", "solve"]
