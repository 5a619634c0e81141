import re
import sys

tokens = iter(sys.stdin.read().split())


def need(ok, reason):
    if not ok:
        sys.exit(reason)


def integer(lo, hi):
    s = next(tokens, "")
    need(re.fullmatch(r"-?[0-9]{1,18}", s), f"expected an integer, got {s!r}")
    need(lo <= int(s) <= hi, f"{s} is outside [{lo}, {hi}]")
    return int(s)


def end():
    need(next(tokens, None) is None, "extra input")


for _ in range(integer(1, 6)):
    a, b, lo, hi = integer(1, 50), integer(-500, 500), integer(-12, 12), integer(-12, 12)
    need(lo < hi, "lo is not below hi")
    need(lo**3 + a * lo + b <= 0 <= hi**3 + a * hi + b, "the root is not bracketed")
end()
