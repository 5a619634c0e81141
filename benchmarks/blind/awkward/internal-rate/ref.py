from scipy.optimize import brentq

cost = float(input().split()[1])
cash = list(map(float, input().split()))


def npv(rate):
    return sum(c / (1 + rate) ** k for k, c in enumerate(cash, 1)) - cost


print(brentq(npv, -0.99, 10))
