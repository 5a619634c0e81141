# mistake: measures the deviations from the mean rounded to one decimal
n = int(input())
a = list(map(float, input().split()))
mean = sum(a) / n
centre = round(mean, 1)
print(f"{mean:.4f} {sum((x - centre) ** 2 for x in a) / (n - 1):.8f}")
