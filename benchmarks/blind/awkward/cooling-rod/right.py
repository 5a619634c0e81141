import math

n, k, a = input().split()
m, k, a = int(n) - 1, int(k), float(a)
u = list(map(float, input().split()))
steady = [u[0] + (u[m] - u[0]) * i / m for i in range(m + 1)]
result = [u[0], *steady[1:m], u[m]]
for j in range(1, m):
    mode = {i: math.sin(math.pi * i * j / m) for i in range(1, m)}
    weight = 2 / m * math.fsum((u[i] - steady[i]) * mode[i] for i in mode)
    weight *= (1 - 4 * a * math.sin(math.pi * j / (2 * m)) ** 2) ** k
    for i in mode:
        result[i] += weight * mode[i]
print(",".join(f"{x:.12f}" for x in result))
