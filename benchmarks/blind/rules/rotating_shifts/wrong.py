n, g = input().split()
n, g = int(n), float(g)
p = [int(s) - 1 for s in input().split()]
w = list(map(float, input().split()))
v = [0.0] * n
for _ in range(1000):
    v = [w[i] + g * v[p[i]] for i in range(n)]
for value in v:
    print(f"{value:.4f}")
