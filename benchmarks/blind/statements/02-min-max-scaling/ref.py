n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
lo, hi = [min(c) for c in zip(*a)], [max(c) for c in zip(*a)]
for row in a:
    print(*(f"{(v - l) / (h - l) if h > l else 0:.3f}" for v, l, h in zip(row, lo, hi)))
