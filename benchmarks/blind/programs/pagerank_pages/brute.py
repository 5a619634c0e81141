import json
import sys

n, d = sys.stdin.readline().split()
n, d = int(n), float(d)
links = {}
for line in sys.stdin:
    name, _, rest = line.partition(":")
    links[name] = rest.split()
rank = dict.fromkeys(links, 1 / n)
iterations = 0
while True:
    new = dict.fromkeys(links, (1 - d) / n)
    for page, out in links.items():
        targets = out or list(links)
        for t in targets:
            new[t] += d * rank[page] / len(targets)
    delta = sum(abs(new[p] - rank[p]) for p in links)
    rank = new
    iterations += 1
    if delta < 1e-9:
        break
print(json.dumps({"iterations": iterations, "ranks": {p: round(rank[p], 5) for p in sorted(rank)}}))
