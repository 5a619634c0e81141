import math
from functools import lru_cache

T, V, Q = map(int, input().split())
prob = []
for _ in range(T):
    e = [math.exp(float(s)) for s in input().split()]
    total = sum(e)
    prob.append([x / total for x in e])


def likelihood(word):
    ext = [0]
    for ch in word:
        ext += [ord(ch) - ord("a") + 1, 0]

    @lru_cache(maxsize=None)
    def alpha(t, s):
        if s < 0:
            return 0.0
        if t == 0:
            return prob[0][ext[s]] if s < 2 else 0.0
        acc = alpha(t - 1, s) + alpha(t - 1, s - 1)
        if s >= 2 and ext[s] != 0:
            acc += alpha(t - 1, s - 2)
        return acc * prob[t][ext[s]]

    return alpha(T - 1, len(ext) - 1) + alpha(T - 1, len(ext) - 2)


for _ in range(Q):
    word = input().strip()
    p = likelihood(word)
    print(word, f"{-math.log(p):.5f}" if p > 0 else "impossible")
