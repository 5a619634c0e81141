"""Takes a step below 1e-12 for 0."""


def main():
    n, m, d = map(int, input().split())
    first = input().split()
    scale, zero = float(first[0]), int(first[1])
    x = [[float(t) for t in input().split()] for _ in range(n)]
    w = [[float(t) for t in input().split()] for _ in range(m)]
    low, high = min(map(min, w)), max(map(max, w))
    step = (high - low) / 255
    qx = [[max(-128, min(127, round(v / scale) + zero)) for v in row] for row in x]
    qw = [[round((v - low) / step) - 128 if step > 1e-12 else -128 for v in row] for row in w]
    squares = 0.0
    for i in range(n):
        print(*(sum((qx[i][c] - zero) * qw[j][c] for c in range(d)) for j in range(m)))
        for j in range(m):
            restored = sum((qx[i][c] - zero) * scale * ((qw[j][c] + 128) * step + low) for c in range(d))
            squares += (restored - sum(x[i][c] * w[j][c] for c in range(d))) ** 2
    print(f"{squares / (n * m):.6f}")


main()
