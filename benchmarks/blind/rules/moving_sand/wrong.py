n = int(input())
x = list(map(float, input().split()))
a = list(map(int, input().split()))
b = list(map(int, input().split()))
total = sum(a)
cost = 0.0
i = j = 0
while i < n and j < n and a[i] and b[j]:
    load = min(a[i], b[j])
    cost += load * abs(x[i] - x[j])
    a[i] -= load
    b[j] -= load
    if a[i] == 0:
        i += 1
    if b[j] == 0:
        j += 1
print(f"{cost / total:.6f}")
