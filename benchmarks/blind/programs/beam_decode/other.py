import json
import numpy as np
J = json.loads(input())
P = np.exp(np.array(J["logits"]))
P /= P.sum(2, keepdims=True)
V, B = P.shape[1], J["beam"]
live, pool = {(): 1.0}, {}
for M in P:
    ext = {s + (v,): p * M[((0,) + s)[-1], v] for s, p in live.items() for v in range(V)}
    keep = sorted(ext, key=lambda s: (-ext[s], s))[:B]
    pool.update({s: ext[s] for s in keep if s[-1] == V - 1})
    live = {s: ext[s] for s in keep if s[-1] != V - 1}
pool.update(live)
sc = {s: np.log(p) * float(len(s)) ** -J["alpha"] for s, p in pool.items()}
for s in sorted(sc, key=lambda s: (-sc[s], s))[:B]:
    print("%.4f %s" % (sc[s], " ".join(J["vocab"][v] for v in s)))
