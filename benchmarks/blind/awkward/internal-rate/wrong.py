# mistake: searches only rates from 0 upwards, so a loss gives 0
cost = float(input().split()[1])
cash = list(map(float, input().split()))
lo, hi = 0.0, 10.0
for _ in range(100):
    mid = (lo + hi) / 2
    if sum(c / (1 + mid) ** k for k, c in enumerate(cash, 1)) > cost:
        lo = mid
    else:
        hi = mid
print(lo)
