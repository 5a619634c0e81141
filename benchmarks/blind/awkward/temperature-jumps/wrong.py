# mistake: skips the last pair of readings
t = float(input().split()[1])
a = list(map(float, input().split()))
print(sum(abs(a[i] - a[i - 1]) > t + 1e-9 for i in range(1, len(a) - 1)))
