n = int(input())
marks = list(map(float, input().split()))
mean = sum(marks) / n
above = len([x for x in marks if x > mean])
print(f"above={above} mean={mean}")
