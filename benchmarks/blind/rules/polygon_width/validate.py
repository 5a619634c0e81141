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


n = integer(3, 20)
p = [(integer(-50, 50), integer(-50, 50)) for _ in range(n)]
end()
for i in range(n):
    (ax, ay), (bx, by) = p[i], p[(i + 1) % n]
    for k in range(2, n):
        x, y = p[(i + k) % n]
        need((bx - ax) * (y - ay) > (by - ay) * (x - ax), "not strictly convex and counter-clockwise")
