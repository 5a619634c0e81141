n = int(input())
sweep = []
p = q = 0.0
for _ in range(n):
    a, b, c, d = map(float, input().split())
    pivot = b - a * p
    p, q = c / pivot, (d - a * q) / pivot
    sweep.append((p, q))
x = [q for _, q in sweep]
for i in reversed(range(n)):
    x[i] -= sweep[i][0] * x[(i + 1) % n]
for v in x:
    print(f"{v:.6f}")
