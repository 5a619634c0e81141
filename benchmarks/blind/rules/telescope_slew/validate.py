import re
import sys
from fractions import Fraction

tokens = iter(sys.stdin.read().split())


def need(ok, reason):
    if not ok:
        sys.exit(reason)


def integer(lo, hi):
    s = next(tokens, "")
    need(re.fullmatch(r"-?[0-9]{1,18}", s), f"expected an integer, got {s!r}")
    need(lo <= int(s) <= hi, f"{s} is outside [{lo}, {hi}]")
    return int(s)


def real(lo, hi, decimals=None):
    s = next(tokens, "")
    need(re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?", s), f"expected a number, got {s!r}")
    v = Fraction(s)
    need(Fraction(lo) <= v <= Fraction(hi), f"{s} is outside [{float(lo)}, {float(hi)}]")
    need(decimals is None or (v * 10**decimals).denominator == 1, f"{s} has too many decimals")
    return v


def end():
    need(next(tokens, None) is None, "extra input")


for _ in range(integer(2, 12)):
    square = sum(real(-2, 2) ** 2 for _ in range(3))
    need(abs(square - 1) <= Fraction(1, 10**10), "a direction is not a unit vector")
end()
