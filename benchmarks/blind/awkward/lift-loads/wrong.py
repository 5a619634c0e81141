# mistake: does not allow a load of exactly C
capacity = round(float(input().split()[1]) * 10)
load, count = 0, 0
for s in input().split():
    w = round(float(s) * 10)
    if count and load + w >= capacity:
        print(count, f"{load / 10:.1f}")
        load, count = 0, 0
    load += w
    count += 1
print(count, f"{load / 10:.1f}")
