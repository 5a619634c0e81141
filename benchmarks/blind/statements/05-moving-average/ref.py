n, b = input().split()
b = float(b)
v = 0.0
for t, x in enumerate(map(float, input().split()), 1):
    v = b * v + (1 - b) * x
    print(f"{v / (1 - b ** t):.4f}")
