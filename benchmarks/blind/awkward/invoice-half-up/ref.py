import math

total = 0.0
for _ in range(int(input())):
    price, quantity = map(float, input().split())
    cost = math.floor(price * quantity * 100 + 0.5 + 1e-9) / 100
    total += cost
    print(f"{cost:.2f}")
print(f"total={total:.2f}")
