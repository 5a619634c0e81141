import re
import sys
from fractions import Fraction

tokens = iter(sys.stdin.read().split())


def need(ok, reason):
    if not ok:
        sys.exit(reason)


def real(lo, hi, decimals=None):
    s = next(tokens, "")
    need(re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?", s), f"expected a number, got {s!r}")
    v = Fraction(s)
    need(Fraction(lo) <= v <= Fraction(hi), f"{s} is outside [{float(lo)}, {float(hi)}]")
    need(decimals is None or (v * 10**decimals).denominator == 1, f"{s} has too many decimals")
    return v


def end():
    need(next(tokens, None) is None, "extra input")


R = [[real(-2, 2) for _ in range(3)] for _ in range(3)]
for _ in range(3):
    real(-10, 10, 2)
end()
for i in range(3):
    for j in range(3):
        dot = sum(a * b for a, b in zip(R[i], R[j]))
        need(abs(dot - (i == j)) <= Fraction(1, 10**10), "R is not orthogonal")
det = sum(R[0][i] * (R[1][i - 2] * R[2][i - 1] - R[1][i - 1] * R[2][i - 2]) for i in range(3))
need(det > 0, "R is a reflection")
need(R[0][0] + R[1][1] + R[2][2] <= Fraction("2.99"), "the trace is above 2.99")
