# mistake: adds unsigned fan triangles, which fails for some concave polygons
n = int(input())
p = [tuple(map(float, input().split())) for _ in range(n)]
q = [(x - p[0][0], y - p[0][1]) for x, y in p[1:]]
print(f"{sum(abs(a * d - b * c) for (a, b), (c, d) in zip(q, q[1:])) / 2:.4f}")
