n, cover = input().split()
cover = round(float(cover) * 100)
area = 0
for _ in range(int(n)):
    w, h = (round(float(s) * 10) for s in input().split())
    area += w * h
quotient, spare = divmod(-area, cover)
print(f"tins={-quotient} spare={spare / 100:.2f}m2")
