import math

R = [list(map(float, input().split())) for _ in range(3)]
v = list(map(float, input().split()))
sine = math.hypot(R[2][1] - R[1][2], R[0][2] - R[2][0], R[1][0] - R[0][1])
angle = math.atan2(sine, R[0][0] + R[1][1] + R[2][2] - 1)
moved = [math.fsum(a * b for a, b in zip(row, v)) for row in R]
print(f"{math.degrees(angle):.5f} {math.dist(v, moved) / (2 * math.sin(angle / 2)):.5f}")
