import json
import math
import sys
from itertools import islice

d = json.load(sys.stdin)
x = dict(enumerate(d["x"]))
products = (v * x[j] for v, j in zip(d["data"], d["indices"]))
for a, b in zip(d["indptr"], d["indptr"][1:]):
    print(f"{math.fsum(islice(products, b - a)):.6f}")
