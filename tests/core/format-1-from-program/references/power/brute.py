xs = [float(x) for x in input().split()]
print(f"{sum(x * x for x in xs) / len(xs):.3f}")
