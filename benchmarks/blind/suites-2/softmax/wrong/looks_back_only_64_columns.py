# mistake: Columns more than 64 places back are given weight 0, as if the penalty always buried them.
import sys
from math import exp

lines = (line for line in sys.stdin.buffer if not line.isspace())
B, H, S = map(int, next(lines).split())
lengths = [int(t) for t in next(lines).split()]
write = sys.stdout.write
for b in range(B):
    L = lengths[b]
    for s in range(H):
        slope = s + 1
        for i in range(S):
            line = next(lines)
            seen = i + 1 if i < L else 0
            cells = []
            if seen:
                scores = map(float, line.split(None, seen)[:seen])
                row = [v - (i - j) * slope if i - j <= 64 else float("-inf") for j, v in enumerate(scores)]
                peak = max(row)
                weights = [exp(v - peak) for v in row]
                total = sum(weights)
                cells = ["%.4f" % (w / total) if w > 4e-5 * total else "0.0000" for w in weights]
            write(" ".join(cells + ["0.0000"] * (S - len(cells))) + "\n")
