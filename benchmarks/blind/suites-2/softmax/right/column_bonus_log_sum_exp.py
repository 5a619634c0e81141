import sys
from math import exp, fsum, log
from operator import add

lines = (line for line in sys.stdin.buffer if not line.isspace())
B, H, S = map(int, next(lines).split())
for L in map(int, next(lines).split()):
    for slope in range(1, H + 1):
        # The row's own part of the penalty cancels, which leaves a bonus for each column.
        bonus = [float(j * slope) for j in range(S)]
        for i in range(S):
            line = next(lines)
            cells = ["0.0000"] * S
            if i < L:
                row = list(map(add, map(float, line.split(None, i + 1)[:i + 1]), bonus))
                peak = max(row)
                floor = peak - 50
                near = [(j, v - peak) for j, v in enumerate(row) if v > floor]
                log_total = log(fsum([exp(v) for _, v in near]))
                for j, v in near:
                    if v > -11:
                        cells[j] = "%.4f" % exp(v - log_total)
            sys.stdout.write(" ".join(cells) + "\n")
