# mistake: Only the first line of the input is parsed as JSON.
import json
import math
import sys


def attend(query, keys, values, seen, columns):
    if not seen:
        return [0.0] * len(columns)
    root = math.sqrt(len(columns))
    scores = [math.fsum(query[c] * keys[j][c] for c in columns) / root for j in seen]
    peak = max(scores)
    weights = [math.exp(s - peak) for s in scores]
    total = math.fsum(weights)
    return [math.fsum(w * values[j][c] for w, j in zip(weights, seen)) / total for c in columns]


data = json.loads(sys.stdin.readline())
heads = data["heads"]
width = len(data["Q"][0])
d = width // heads
output = []
for query, mask in zip(data["Q"], data["mask"]):
    seen = [j for j, bit in enumerate(mask) if bit]
    row = [0.0] * width
    for h in range(heads):
        columns = range(h * d, (h + 1) * d)
        for c, value in zip(columns, attend(query, data["K"], data["V"], seen, columns)):
            row[c] = round(value, 4)
    output.append(row)
print(json.dumps({"output": output}))
