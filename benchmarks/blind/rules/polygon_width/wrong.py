import math

n = int(input())
p = [tuple(map(int, input().split())) for _ in range(n)]
widths = []
for i in range(n):
    (ax, ay), (bx, by) = p[i - 1], p[i]
    if ax == bx:
        continue
    k = (by - ay) / (bx - ax)
    widths.append(max(abs(y - ay - k * (x - ax)) for x, y in p) / math.hypot(1, k))
print(f"{min(widths):.6f}")
