# mistake: The step is rounded to eight decimals before it is used.
n, m, d = map(int, input().split())
scale, zero = input().split()
scale, zero = float(scale), int(zero)
x = [list(map(float, input().split())) for _ in range(n)]
w = [list(map(float, input().split())) for _ in range(m)]
low, high = min(map(min, w)), max(map(max, w))
step = round((high - low) / 255, 8)
qx = [[max(-128, min(127, round(v / scale) + zero)) for v in row] for row in x]
qw = [[round((v - low) / step) - 128 if step else -128 for v in row] for row in w]
total = 0.0
for i in range(n):
    out = []
    for j in range(m):
        acc, error = 0, 0.0
        for c in range(d):
            q = qx[i][c] - zero
            acc += q * qw[j][c]
            error += q * scale * ((qw[j][c] + 128) * step + low) - x[i][c] * w[j][c]
        out.append(acc)
        total += error * error
    print(*out)
print("%.6f" % (total / (n * m)))
