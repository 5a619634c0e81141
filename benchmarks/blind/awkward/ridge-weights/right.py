from fractions import Fraction

n, alpha = input().split()
n, alpha = int(n), Fraction(alpha)
x, z, y = zip(*(map(Fraction, input().split()) for _ in range(n)))


def scatter(a, b):
    return sum(p * q for p, q in zip(a, b)) - sum(a) * sum(b) / n


a, b, d = scatter(x, x) + alpha, scatter(x, z), scatter(z, z) + alpha
e, f = scatter(x, y), scatter(z, y)
w1 = (e * d - b * f) / (a * d - b * b)
w2 = (a * f - b * e) / (a * d - b * b)
bias = (sum(y) - w1 * sum(x) - w2 * sum(z)) / n
print(f"w={float(w1)},{float(w2)} b={float(bias)}")
