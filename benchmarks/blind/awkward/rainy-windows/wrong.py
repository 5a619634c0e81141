# mistake: misses the last window
n, k, t = input().split()
n, k, t = int(n), int(k), float(t)
rain = list(map(float, input().split()))
found = False
for i in range(n - k):
    total = sum(rain[i:i + k])
    if total >= t:
        print(f"{i + 1}-{i + k}:{total}")
        found = True
if not found:
    print("dry")
