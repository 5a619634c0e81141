from decimal import Decimal, getcontext

getcontext().prec = 50
a = Decimal(input().strip())
x, change = a, 1
while change >= Decimal("1e-9"):
    new = (2 * x + a / (x * x)) / 3
    x, change = new, abs(new - x)
    print(float(x))
