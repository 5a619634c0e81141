from bisect import bisect_left

n, q = map(int, input().split())
x, y, ts = (list(map(float, input().split())) for _ in range(3))
area = [0.0]
for i in range(n - 1):
    area.append(area[-1] + (x[i + 1] - x[i]) * (y[i] + y[i + 1]) / 2)
for t in ts:
    i = bisect_left(x, t) - 1
    v = y[i] + (y[i + 1] - y[i]) * (t - x[i]) / (x[i + 1] - x[i])
    print(f"{v:.5f} {area[i] + (t - x[i]) * (y[i] + v) / 2:.5f}")
