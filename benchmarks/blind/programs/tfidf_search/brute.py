import math
from collections import Counter

from textutil import cosine, tokenize

n = int(input())
docs = [tokenize(input()) for _ in range(n)]
df = Counter(w for doc in docs for w in set(doc))


def vectorize(words):
    return {w: (1 + math.log(c)) * (math.log((1 + n) / (1 + df[w])) + 1)
            for w, c in Counter(words).items() if w in df}


vectors = [vectorize(doc) for doc in docs]
for _ in range(int(input())):
    query = vectorize(tokenize(input()))
    hits = [(i, cosine(query, v)) for i, v in enumerate(vectors, 1)]
    hits = sorted((h for h in hits if h[1] > 0), key=lambda h: (-round(h[1], 9), h[0]))
    print(" ".join(f"{i}:{s:.4f}" for i, s in hits[:3]) or "NO MATCH")
