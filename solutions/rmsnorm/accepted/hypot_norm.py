"""Takes the rms from hypot when eps is 0, and rounds each float's exact ratio in integers."""

import math
import sys


def fmt(v):
    top, bottom = abs(v).as_integer_ratio()
    cents = (200 * top + bottom) // (2 * bottom)
    digits = str(cents).zfill(3)
    return ("-" if v < 0 < cents else "") + digits[:-2] + "." + digits[-2:]


def main():
    lines = [list(map(float, line.split())) for line in sys.stdin if line.strip()]
    (_, _, eps), gamma, beta, *rows = lines
    n = len(gamma)
    for length, alpha, *rest in rows:
        l = int(length)
        h = [rest[i] + alpha * rest[n + i] for i in range(l)]
        energy = sum(v**2 for v in h)
        count = l or 1
        rms = math.sqrt(energy / count + eps) if eps else math.hypot(*h) / math.sqrt(count)
        y = [beta[i] + gamma[i] * (h[i] / (rms or 1.0)) if i < l else 0.0 for i in range(n)]
        print(" | ".join([" ".join(map(fmt, y)), fmt(rms), fmt(energy)]))


main()
