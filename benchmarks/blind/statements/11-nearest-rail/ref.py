import math
for _ in range(int(input())):
    ax, ay, bx, by, px, py = map(int, input().split())
    dx, dy = bx - ax, by - ay
    d = dx * dx + dy * dy
    t = min(1, max(0, ((px - ax) * dx + (py - ay) * dy) / d)) if d else 0
    print(f"{math.hypot(ax + t * dx - px, ay + t * dy - py):.10f}")
