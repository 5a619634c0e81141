import math
input()
a = list(map(float, input().split()))
b = list(map(float, input().split()))
d = math.hypot(*a) * math.hypot(*b)
print(f"cos = {sum(x * y for x, y in zip(a, b)) / d:.3f}" if d else "Undefined")
