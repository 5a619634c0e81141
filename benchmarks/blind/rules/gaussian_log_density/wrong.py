import math

n = int(input())
S = [list(map(float, input().split())) for _ in range(n)]
x = list(map(float, input().split()))
L = [[0.0] * n for _ in range(n)]
z = []
total = n * math.log(2 * math.pi)
for i in range(n):
    for j in range(i):
        if S[i][j]:
            L[i][j] = (S[i][j] - sum(L[i][k] * L[j][k] for k in range(j))) / L[j][j]
    L[i][i] = math.sqrt(S[i][i] - sum(v * v for v in L[i][:i]))
    z.append((x[i] - sum(L[i][k] * z[k] for k in range(i))) / L[i][i])
    total += 2 * math.log(L[i][i]) + z[i] ** 2
print(f"{-total / 2:.6f}")
