import math
import re


def tokenize(line):
    return re.findall(r"[a-z]+", line.lower())


def cosine(a, b):
    dot = sum(w * b[t] for t, w in a.items() if t in b)
    if dot == 0:
        return 0.0
    return dot / (math.sqrt(sum(w * w for w in a.values())) * math.sqrt(sum(w * w for w in b.values())))
