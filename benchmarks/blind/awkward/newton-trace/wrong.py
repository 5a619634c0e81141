# mistake: stops on a change below 1e-6, so the last line is often missing
a = float(input())
x = a
while True:
    new = x - (x ** 3 - a) / (3 * x ** 2)
    print(new)
    if abs(new - x) < 1e-6:
        break
    x = new
