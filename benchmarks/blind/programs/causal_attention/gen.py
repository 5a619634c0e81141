import json, random, sys
r = random.Random(int(sys.argv[1]))
h = r.randint(1, 3)
n, d = r.randint(2, 8), h * r.randint(1, 4)
mat = lambda rows: [[round(r.uniform(-1.2, 1.2), 3) for _ in range(d)] for _ in range(rows)]
print(json.dumps({"heads": h, "x": mat(n), "wq": mat(d), "wk": mat(d), "wv": mat(d)}))
