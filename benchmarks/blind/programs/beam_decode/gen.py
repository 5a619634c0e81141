import json, random, sys
r = random.Random(int(sys.argv[1]))
V, T = r.randint(3, 8), r.randint(2, 8)
print(json.dumps({
    "vocab": r.sample("we see a red cat run far now".split(), V - 1) + ["<eos>"],
    "beam": r.randint(1, 4), "alpha": r.choice([0, 0.6, 0.75, 1.0]),
    "logits": [[[round(r.uniform(-3, 3), 4) for _ in range(V)] for _ in range(V)] for _ in range(T)]}))
