def f(x):
    return x**3 + a * x + b


for _ in range(int(input())):
    a, b, lo, hi = map(int, input().split())
    for _ in range(100):
        mid = (lo + hi) / 2
        if f(mid) == 0:
            break
        if f(lo) * f(mid) < 0:
            hi = mid
        else:
            lo = mid
    print(f"{mid:.7f}")
