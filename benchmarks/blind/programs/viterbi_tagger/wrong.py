from math import log


def read_logs():
    return [log(float(x)) for x in input().split()]


def pick(scores):
    top = max(scores)
    return next(i for i, s in enumerate(scores) if s >= top - 1e-9)


S, V = map(int, input().split())
tags = input().split()
index = {w: i for i, w in enumerate(input().split())}
start = read_logs()
trans = [read_logs() for _ in range(S)]
emit = [read_logs() for _ in range(S)]
for _ in range(int(input())):
    words = input().split()
    T = len(words)
    dp = [[0.0] * S for _ in range(T)]
    back = [[0] * S for _ in range(T)]
    for t, w in enumerate(words):
        for s in range(S):
            e = emit[s][index[w]] if index.get(w) else log(0.001)
            if t == 0:
                dp[t][s] = start[s] + e
            else:
                cand = [dp[t - 1][p] + trans[p][s] for p in range(S)]
                back[t][s] = pick(cand)
                dp[t][s] = max(cand) + e
    path = [pick(dp[-1])]
    for t in range(T - 1, 0, -1):
        path.append(back[t][path[-1]])
    print(" ".join(tags[s] for s in reversed(path)), "|", "{:.4f}".format(max(dp[-1])))
