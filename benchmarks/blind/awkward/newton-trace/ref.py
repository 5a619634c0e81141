a = float(input())
x = a
while True:
    new = x - (x ** 3 - a) / (3 * x ** 2)
    print(new)
    if abs(new - x) < 1e-9:
        break
    x = new
