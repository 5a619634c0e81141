# mistake: truncates towards zero, so values just below lo land in bin 0
import math

n, k, lo, w = input().split()
k, lo, w = int(k), float(lo), float(w)
counts = [0] * k
for x in map(float, input().split()):
    i = math.trunc((x - lo) / w)
    if 0 <= i < k:
        counts[i] += 1
print(*counts)
