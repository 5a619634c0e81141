k, n = map(int, input().split())
groups = [[] for _ in range(k)]
for _ in range(n):
    t, y = input().split()
    groups[int(t) - 1].append(float(y))
means = [sum(g) / len(g) for g in groups]
grand = sum(map(sum, groups)) / n
between = sum(len(g) * (m - grand) ** 2 for g, m in zip(groups, means))
within = sum((y - m) ** 2 for g, m in zip(groups, means) for y in g)
print(" ".join("%.4f" % m for m in means))
print("%.4f" % (between / (k - 1) / (within / (n - k))))
