from decimal import ROUND_HALF_UP, Decimal

costs = []
for _ in range(int(input())):
    price, quantity = map(Decimal, input().split())
    costs.append((price * quantity).quantize(Decimal("0.01"), ROUND_HALF_UP))
    print(costs[-1])
print(f"total={sum(costs)}")
