n = int(input())
a = [round(float(s) * 10) for s in input().split()]
total = sum(a)
print(f"above={sum(x * n > total for x in a)} mean={total / (10 * n)}")
