# mistake: rounds an exact half cent to the even cent instead of up
from decimal import Decimal

costs = []
for _ in range(int(input())):
    price, quantity = map(Decimal, input().split())
    costs.append(round(price * quantity, 2))
    print(costs[-1])
print(f"total={sum(costs)}")
