import math
from collections import deque

first = input().split()
n, eps, min_pts = int(first[0]), float(first[1]), int(first[2])
pts = [tuple(map(float, input().split())) for _ in range(n)]
near = [[j for j in range(n) if math.dist(pts[i], pts[j]) <= eps] for i in range(n)]
core = [len(nb) >= min_pts for nb in near]
label = [-1] * n
count = 0
for i in range(n):
    if label[i] != -1 or not core[i]:
        continue
    label[i] = count
    queue = deque([i])
    while queue:
        u = queue.popleft()
        for v in near[u]:
            if label[v] == -1:
                label[v] = count
                queue.append(v)
    count += 1
print(count, label.count(-1))
print(*label)
for c in range(count):
    members = [p for p, l in zip(pts, label) if l == c]
    cx = sum(p[0] for p in members) / len(members)
    cy = sum(p[1] for p in members) / len(members)
    print(f"{len(members)} {cx:.4f} {cy:.4f}")
