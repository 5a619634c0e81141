# mistake: takes the absolute value of the line parameter, so a crossing behind A is mirrored
ax, ay, bx, by = map(float, input().split())
cx, cy, dx, dy = map(float, input().split())
den = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
t = abs(((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / den)
print(f"P=({ax + t * (bx - ax):.4f},{ay + t * (by - ay):.4f})")
