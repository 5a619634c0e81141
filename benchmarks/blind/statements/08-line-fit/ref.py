n = int(input())
p = [tuple(map(int, input().split())) for _ in range(n)]
sx, sy = sum(x for x, _ in p), sum(y for _, y in p)
k = (n * sum(x * y for x, y in p) - sx * sy) / (n * sum(x * x for x, _ in p) - sx * sx)
print(f"{k:.6f}")
print(f"{(sy - k * sx) / n:.6f}")
