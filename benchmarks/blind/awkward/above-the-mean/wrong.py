# mistake: compares with the mean rounded to one decimal
n = int(input())
marks = list(map(float, input().split()))
mean = sum(marks) / n
above = len([x for x in marks if x > round(mean, 1)])
print(f"above={above} mean={mean}")
