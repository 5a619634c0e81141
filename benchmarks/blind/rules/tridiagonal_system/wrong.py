n = int(input())
a, b, c, d = zip(*(map(float, input().split()) for _ in range(n)))
p, x = [0.0] * n, [0.0] * n
p[0], x[0] = c[0] / b[0], d[0] / b[0]
for i in range(1, n - 1):
    pivot = b[i] - a[i] * p[i - 1]
    p[i] = c[i] / pivot
    x[i] = (d[i] - a[i] * x[i - 1]) / pivot
x[-1] = (d[-1] - a[-1] * x[-2]) / (b[-1] - a[-1] * p[-2])
for i in range(n - 2, -1, -1):
    x[i] -= p[i] * x[i + 1]
for v in x:
    print(f"{v:.6f}")
