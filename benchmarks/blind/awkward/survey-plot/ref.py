n = int(input())
p = [tuple(map(float, input().split())) for _ in range(n)]
s = 0.0
for i in range(n):
    x1, y1 = p[i]
    x2, y2 = p[(i + 1) % n]
    s += x1 * y2 - x2 * y1
print(f"{abs(s) / 2:.4f}")
