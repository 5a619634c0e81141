import json
import sys
from decimal import Decimal, getcontext
from operator import mul

getcontext().prec = 19
number = getcontext().create_decimal
data = json.load(sys.stdin, parse_float=number, parse_int=number)
width = len(data["Q"][0])
d = width // int(data["heads"])
root = Decimal(d).sqrt()
out = [[] for _ in data["Q"]]
for lo in range(0, width, d):
    Q, K, V = ([row[lo:lo + d] for row in data[key]] for key in "QKV")
    for q, sees, row in zip(Q, data["mask"], out):
        dots = [sum(map(mul, q, k)) for k, on in zip(K, sees) if on]
        if not dots:
            row += ["0"] * d
            continue
        top = max(dots)
        w = [((s - top) / root).exp() for s in dots]
        total = sum(w)
        for column in zip(*(v for v, on in zip(V, sees) if on)):
            row.append(format(sum(map(mul, w, column)) / total, ".4f"))
print('{"output": [%s]}' % ", ".join("[%s]" % ", ".join(row) for row in out))
