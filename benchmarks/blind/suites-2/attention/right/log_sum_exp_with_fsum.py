import json
import sys
from math import exp, fsum, log, sqrt
from operator import mul

data = json.loads(sys.stdin.read())
width = len(data["Q"][0])
d = width // data["heads"]
lines = []
for q, sees in zip(data["Q"], data["mask"]):
    keys = [k for k, s in zip(data["K"], sees) if s]
    columns = list(zip(*(v for v, s in zip(data["V"], sees) if s)))
    row = [] if keys else [0.0] * width
    for a in range(0, width if keys else 0, d):
        scaled = [x / sqrt(d) for x in q[a:a + d]]
        scores = [fsum(map(mul, scaled, k[a:a + d])) for k in keys]
        top = max(scores)
        log_total = log(fsum(exp(s - top) for s in scores))
        p = [exp((s - top) - log_total) for s in scores]
        row += [fsum(map(mul, p, column)) for column in columns[a:a + d]]
    lines.append("[" + ",".join("%.4f" % x for x in row) + "]")
print('{"output":[' + ",".join(lines) + "]}")
