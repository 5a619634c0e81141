import math

n, T = map(int, input().split())
events = []
for _ in range(n):
    s, e, c = map(float, input().split())
    events += [(s, c), (e, 0.0)]
events.sort()
total = sum((t1 - t0) * c * c for (t0, c), (t1, _) in zip(events, events[1:]))
print(f"{math.sqrt(total / T):.6f}")
