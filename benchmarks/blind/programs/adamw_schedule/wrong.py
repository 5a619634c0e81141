import math

parts = input().split()
d, T, warm = map(int, parts[:3])
lr, decay, clip = map(float, parts[3:])
w = list(map(float, input().split()))
m = [0.0] * d
v = [0.0] * d
clipped = 0
for t in range(1, T + 1):
    g = list(map(float, input().split()))
    norm = sum(x * x for x in g) ** 0.5
    if norm > clip:
        clipped += 1
        g = [x * clip / norm for x in g]
    if t <= warm:
        rate = lr * t / warm
    else:
        rate = lr * 0.5 * (1 + math.cos(math.pi * (t - warm) / (T - warm)))
    for i in range(d):
        m[i] = 0.9 * m[i] + 0.1 * g[i]
        v[i] = 0.999 * v[i] + 0.001 * g[i] ** 2
        mhat = m[i] / (1 - 0.9 ** t)
        vhat = v[i] / (1 - 0.999 ** t)
        w[i] -= rate * mhat / (math.sqrt(vhat) + 1e-8)
        w[i] *= 1 - rate * decay
print(clipped)
print([round(x, 4) + 0.0 for x in w])
