n, k = map(int, input().split())
print(f"{sum(1 - (i / n) ** k for i in range(n)):.12f}")
