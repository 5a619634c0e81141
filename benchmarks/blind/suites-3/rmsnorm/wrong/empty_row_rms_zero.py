# mistake: A row of length 0 reports an rms of 0 instead of the root of eps.
import sys
from fractions import Fraction
from math import isqrt


def cents(k):
    return "%s%d.%02d" % ("-" if k < 0 else "", abs(k) // 100, abs(k) % 100)


def rounded(sign, top, bottom, offset):
    """sign * sqrt(top / bottom) + offset to two decimals, in integers alone."""
    unit = 200 * offset.denominator
    square, rest = divmod(top * unit * unit, bottom)
    down = isqrt(square)
    up = down + (rest != 0 or down * down != square)
    floor, ceiling = (down, up) if sign >= 0 else (-up, -down)
    shift, cent = 200 * offset.numerator, unit // 100
    if floor + shift >= 0:
        return cents((floor + shift + cent // 2) // cent)
    return cents(-((cent // 2 - ceiling - shift) // cent))


words = iter(sys.stdin.read().split())


def take(count):
    parts = [next(words).partition(".") for _ in range(count)]
    return [Fraction(int(whole + tail), 10 ** len(tail)) for whole, _, tail in parts]


m, n = int(next(words)), int(next(words))
eps, = take(1)
gamma, beta = take(n), take(n)
for _ in range(m):
    length = int(next(words))
    alpha, = take(1)
    x, r = take(n), take(n)
    h = [x[i] + alpha * r[i] for i in range(length)]
    energy = Fraction(sum(v ** 2 for v in h))
    mean = energy / length + eps if length else Fraction(0)
    cells = []
    for v, g, b in zip(h, gamma, beta):
        p = g * v
        top = p.numerator ** 2 * mean.denominator
        bottom = p.denominator ** 2 * mean.numerator
        cells.append(rounded(p.numerator, top, bottom or 1, b))
    cells += ["0.00"] * (n - length)
    rms = rounded(1, mean.numerator, mean.denominator, Fraction(0))
    print(" ".join(cells) + " | " + rms + " | " + rounded(1, 0, 1, energy))
