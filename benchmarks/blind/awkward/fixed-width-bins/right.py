n, k, lo, w = input().split()
lo, w = round(float(lo) * 10), round(float(w) * 10)
a = [round(float(s) * 10) for s in input().split()]
print(*(sum(lo + i * w <= x < lo + (i + 1) * w for x in a) for i in range(int(k))))
