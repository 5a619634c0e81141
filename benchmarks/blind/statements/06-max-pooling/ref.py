h, w, k = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
for i in range(0, h - k + 1, k):
    print(*(max(max(r[j:j + k]) for r in a[i:i + k]) for j in range(0, w - k + 1, k)))
