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


n = integer(2, 7)
P = [[real(0, 1, 2) for _ in range(n)] for _ in range(n)]
end()
need(all(sum(row) == 1 for row in P), "a row does not sum to 1")
for start in range(n):
    seen = {start}
    for _ in range(n):
        seen |= {j for i in seen for j in range(n) if P[i][j] > 0}
    need(len(seen) == n, "some state cannot be reached from another")
