import json
import sys

flows = json.load(sys.stdin)["flows"]
lo, hi = -1.0, 1.0
for _ in range(60):
    r = (lo + hi) / 2
    if sum(c / (1 + r) ** t for t, c in enumerate(flows)) > 0:
        lo = r
    else:
        hi = r
print(f"{100 * r:.4f}")
