import math

n, cover = input().split()
cover = float(cover)
area = 0.0
for _ in range(int(n)):
    w, h = map(float, input().split())
    area += w * h
tins = math.ceil(area / cover)
print(f"tins={tins} spare={tins * cover - area:.2f}m2")
