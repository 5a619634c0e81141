import sys
it = map(int, sys.stdin.read().split())
for n in it:
    if n == 0:
        break
    p = [(next(it), next(it)) for _ in range(n)]
    s = sum(a * d - b * c for (a, b), (c, d) in zip(p, p[1:] + p[:1]))
    print(f"{abs(s) / 2:.1f}")
