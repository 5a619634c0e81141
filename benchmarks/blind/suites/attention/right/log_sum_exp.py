import json
import sys
from math import exp, fsum, log, sqrt

data = json.load(sys.stdin, parse_int=float)
width = len(data["Q"][0])
d = width // int(data["heads"])
rows = []
for q, sees in zip(data["Q"], data["mask"]):
    pairs = [(k, v) for k, v, on in zip(data["K"], data["V"], sees) if on]
    q = [a / sqrt(d) for a in q]
    row = [] if pairs else [0.0] * width
    for lo in range(0, width if pairs else 0, d):
        s = [fsum(a * b for a, b in zip(q[lo:lo + d], k[lo:lo + d])) for k, _ in pairs]
        top = max(s)
        norm = log(fsum(exp(a - top) for a in s))
        p = [exp((a - top) - norm) for a in s]
        row += [fsum(w * v[c] for w, (_, v) in zip(p, pairs)) for c in range(lo, lo + d)]
    rows.append("[" + ",".join("%.4f" % a for a in row) + "]")
print('{"output":[' + ",\n".join(rows) + "]}")
