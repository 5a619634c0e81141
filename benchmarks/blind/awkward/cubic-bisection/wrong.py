# mistake: stops the bisection at a width of 1e-7, too early for 10 decimals
p, q = map(float, input().split())
lo, hi = -100.0, 100.0
while hi - lo > 1e-7:
    mid = (lo + hi) / 2
    if mid ** 3 + p * mid < q:
        lo = mid
    else:
        hi = mid
print(f"{(lo + hi) / 2:.10f}")
