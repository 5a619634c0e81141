import math

n = int(input())
S = [list(map(float, input().split())) for _ in range(n)]
x = list(map(float, input().split()))
L = [[0.0] * n for _ in range(n)]
z = []
for i in range(n):
    for j in range(i + 1):
        s = S[i][j] - math.fsum(L[i][k] * L[j][k] for k in range(j))
        L[i][j] = math.sqrt(s) if i == j else s / L[j][j]
    z.append((x[i] - math.fsum(L[i][k] * z[k] for k in range(i))) / L[i][i])
terms = [math.log(L[i][i]) + z[i] ** 2 / 2 + math.log(math.tau) / 2 for i in range(n)]
print(f"{-math.fsum(terms):.6f}")
