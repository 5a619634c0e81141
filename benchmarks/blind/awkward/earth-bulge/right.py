import math

radius, s = map(float, input().split())
h = s / (2 * radius)
series = sum((-1) ** (k + 1) * h ** (2 * k) / math.factorial(2 * k + 1) for k in range(1, 9))
print(f"sagitta={2 * radius * math.sin(h / 2) ** 2:.6e}")
print(f"excess={s * series:.6e}")
