n, k = map(int, input().split())
a = list(map(int, input().split()))
w = list(map(int, input().split()))
r = [max(0, sum(x * y for x, y in zip(a[i:i + k], w))) for i in range(n - k + 1)]
print(len(r))
print(*r)
