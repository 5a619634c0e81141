# mistake: updates the cells in place, so each sees the new value of its left neighbour
n, k, a = input().split()
n, k, a = int(n), int(k), float(a)
u = list(map(float, input().split()))
for _ in range(k):
    new = u
    for i in range(1, n - 1):
        new[i] = u[i] + a * (u[i - 1] - 2 * u[i] + u[i + 1])
    u = new
print(",".join(f"{x:.12f}" for x in u))
