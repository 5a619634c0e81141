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


k = integer(2, 10)
n = integer(3 * k, 6 * k)
groups = [[] for _ in range(k)]
for _ in range(n):
    t = integer(1, k)
    groups[t - 1].append(real(0, 100, 2))
end()
need(all(len(g) * k == n for g in groups), "the treatments are not balanced")
need(any(len(set(g)) > 1 for g in groups), "no treatment has two different yields")
