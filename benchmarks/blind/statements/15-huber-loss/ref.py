n, d = map(int, input().split())
e = [abs(float(a) - float(b)) for a, b in zip(input().split(), input().split())]
print(f"{sum(v * v / 2 if v <= d else d * (v - d / 2) for v in e) / n:.4f}")
