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


n = integer(2, 12)
m = integer(n - 1, 20)
part = list(range(n + 1))
for _ in range(m):
    u, v = integer(1, n), integer(1, n)
    integer(1, 100)
    need(u != v, "a resistor joins a node to itself")
    part = [part[u] if c == part[v] else c for c in part]
end()
need(len(set(part[1:])) == 1, "the network is not connected")
