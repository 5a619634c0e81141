n = int(input())
P = [list(map(float, input().split())) for _ in range(n)]
for k in range(n - 1, 0, -1):
    leave = sum(P[k][:k])
    for i in range(k):
        P[i][k] /= leave
        for j in range(k):
            P[i][j] += P[i][k] * P[k][j]
w = [1.0]
for k in range(1, n):
    w.append(sum(w[i] * P[i][k] for i in range(k)))
print(*(f"{v / sum(w):.6f}" for v in w))
