capacity = float(input().split()[1])
load, count = 0.0, 0
for w in map(float, input().split()):
    if load + w > capacity:
        print(count, f"{load:.1f}")
        load, count = 0.0, 0
    load += w
    count += 1
print(count, f"{load:.1f}")
