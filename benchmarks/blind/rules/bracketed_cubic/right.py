for _ in range(int(input())):
    a, b, lo, hi = map(int, input().split())
    for _ in range(100):
        mid = (lo + hi) / 2
        if (mid * mid + a) * mid + b < 0:
            lo = mid
        else:
            hi = mid
    print(f"{hi:.7f}")
