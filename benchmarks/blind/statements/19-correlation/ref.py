import math
n = int(input())
x = list(map(int, input().split()))
y = list(map(int, input().split()))
def c(a, b):
    return n * sum(p * q for p, q in zip(a, b)) - sum(a) * sum(b)
d = c(x, x) * c(y, y)
print(f"{c(x, y) / math.sqrt(d):.4f}" if d else "NA")
