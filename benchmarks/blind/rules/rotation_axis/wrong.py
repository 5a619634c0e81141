import math

R = [list(map(float, input().split())) for _ in range(3)]
v = list(map(float, input().split()))
skew = [R[2][1] - R[1][2], R[0][2] - R[2][0], R[1][0] - R[0][1]]
cosine = (R[0][0] + R[1][1] + R[2][2] - 1) / 2
size = math.hypot(*skew)
if size > 1e-8:
    axis = [s / size for s in skew]
else:
    axis = [math.sqrt(max(0.0, (R[i][i] + 1) / 2)) for i in range(3)]
along = sum(a * b for a, b in zip(axis, v))
print(f"{math.degrees(math.atan2(size / 2, cosine)):.5f} {math.dist(v, [along * a for a in axis]):.5f}")
