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


n, T = integer(1, 10), integer(100, 1000)
spans = []
for _ in range(n):
    s = integer(0, T - 1)
    spans.append((s, integer(s + 1, T)))
    real(-20, 20, 2)
end()
spans.sort()
need(all(a[1] <= b[0] for a, b in zip(spans, spans[1:])), "two pulses overlap")
