import math

n, T = map(int, input().split())
pulses = [tuple(map(float, input().split())) for _ in range(n)]
print(f"{math.sqrt(math.fsum((e - s) * c * c for s, e, c in pulses) / T):.6f}")
