a, b, c, d = map(int, input().split())
for _ in range(int(input())):
    e, f, g, h = map(int, input().split())
    i = max(0, min(c, g) - max(a, e)) * max(0, min(d, h) - max(b, f))
    print(f"{i / ((c - a) * (d - b) + (g - e) * (h - f) - i):.6f}")
