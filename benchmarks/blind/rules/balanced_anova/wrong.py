from collections import defaultdict
from statistics import fmean, variance

k, n = map(int, input().split())
groups = defaultdict(list)
for _ in range(n):
    t, y = input().split()
    groups[t].append(float(y))
means = [fmean(groups[t]) for t in sorted(groups)]
print(*(f"{m:.4f}" for m in means))
print(f"{n / k * variance(means) / fmean(map(variance, groups.values())):.4f}")
