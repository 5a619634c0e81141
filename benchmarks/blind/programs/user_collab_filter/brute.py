import heapq
import statistics
from math import sqrt

n, q, k = map(int, input().split())
mean, centred = {}, {}
for _ in range(n):
    user, *pairs = input().split()
    ratings = {p.split("=")[0]: float(p.split("=")[1]) for p in pairs}
    mean[user] = statistics.mean(ratings.values())
    centred[user] = {item: r - mean[user] for item, r in ratings.items()}


def similarity(a, b):
    shared = sorted(a.keys() & b.keys())
    dot = sum(a[i] * b[i] for i in shared)
    return dot / (sqrt(sum(a[i] ** 2 for i in shared)) * sqrt(sum(b[i] ** 2 for i in shared)) + 0.1)


for _ in range(q):
    user, item = input().split()
    sims = {v: similarity(centred[user], c) for v, c in centred.items() if v != user and item in c}
    near = heapq.nsmallest(k, (v for v in sims if sims[v] > 1e-9), key=lambda v: (-round(sims[v], 9), v))
    guess = mean[user]
    if near:
        guess += sum(sims[v] * centred[v][item] for v in near) / sum(sims[v] for v in near)
    print(len(near), round(min(5.0, max(1.0, guess)), 4))
