# mistake: uses a polynomial approximation of the normal CDF that is good to only 7 decimals
import math


def cdf(z):
    t = 1 / (1 + 0.2316419 * abs(z))
    poly = t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))))
    tail = poly * math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
    return 1 - tail if z > 0 else tail


mu, sigma, a, b = map(float, input().split())
print(cdf((b - mu) / sigma) - cdf((a - mu) / sigma))
