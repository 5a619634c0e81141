from scipy.stats import norm

mu, sigma, a, b = map(float, input().split())
print(norm.cdf(b, mu, sigma) - norm.cdf(a, mu, sigma))
