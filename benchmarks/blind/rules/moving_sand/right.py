import math

input()
x = list(map(float, input().split()))
before, after = ([p for p, k in zip(x, input().split()) for _ in range(int(k))] for _ in range(2))
print(f"{math.fsum(abs(p - q) for p, q in zip(before, after, strict=True)) / len(after):.6f}")
