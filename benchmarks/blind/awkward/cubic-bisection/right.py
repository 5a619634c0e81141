import math

p, q = map(float, input().split())
s = math.sqrt(p / 3)
print(f"{2 * s * math.sinh(math.asinh(q / (2 * s ** 3)) / 3):.10f}")
