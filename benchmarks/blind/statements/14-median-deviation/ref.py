from statistics import median
a = list(map(int, input().split()))
m = median(a)
print(f"{median(abs(v - m) for v in a):.5f}")
