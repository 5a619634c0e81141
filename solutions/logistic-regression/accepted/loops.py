from math import exp, log1p

n, d, limit = map(int, input().split())
rate, decay, tolerance = map(float, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]


def evaluate(w, b):
    """The loss, and each row's error."""
    z = [b + sum(weight * value for weight, value in zip(w, row)) for row in rows]
    losses = [max(each, 0) + log1p(exp(-abs(each))) - row[d] * each for each, row in zip(z, rows)]
    penalty = decay * sum(weight * weight for weight in w) / 2
    return sum(losses) / n + penalty, [1 / (1 + exp(-each)) - row[d] for each, row in zip(z, rows)]


w, b, steps = [0.0] * d, 0.0, 0
loss, errors = evaluate(w, b)
while steps < limit:
    slopes = [sum(error * row[j] for error, row in zip(errors, rows)) / n for j in range(d)]
    w = [weight - rate * (slope + decay * weight) for weight, slope in zip(w, slopes)]
    b -= rate * sum(errors) / n
    before, steps = loss, steps + 1
    loss, errors = evaluate(w, b)
    if before - loss < tolerance:
        break

print(steps, f"{loss:.6f}")
print(*(f"{weight:.6f}" for weight in w))
print(f"{b:.6f}")
