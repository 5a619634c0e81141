n = int(input())
p = [[round(float(s) * 100) for s in input().split()] for _ in range(n)]
twice = sum(p[i - 1][0] * (p[i][1] - p[i - 2][1]) for i in range(n))
print(f"{abs(twice) / 20000:.4f}")
