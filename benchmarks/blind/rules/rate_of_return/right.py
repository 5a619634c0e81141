import json
import math
import sys

flows = json.load(sys.stdin)["flows"]
k = sum(c < 0 for c in flows)
lo, hi = -10.0, 10.0
for _ in range(80):
    mid = (lo + hi) / 2
    worth = [abs(c) * math.exp(-mid * t) for t, c in enumerate(flows)]
    if math.fsum(worth[k:]) > math.fsum(worth[:k]):
        lo = mid
    else:
        hi = mid
print(f"{100 * math.expm1(hi):.4f}")
