import array
import ast
import bisect
import copy
import functools
import heapq
import itertools
import json
import math
import operator
import random
import statistics
import sys
import time
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import asdict, dataclass, field
from decimal import ROUND_HALF_UP, Decimal, getcontext
from fractions import Fraction
from math import *
from pprint import pprint
from typing import List, Optional

words = sys.stdin.read().split()
x = [float(each) for each in words]
a, b, c = x[:3]

# Each statement from here on stands alone.
print(a + b, a - b, a * b, a / b, a // b, a % b, a**2, a**3, a**-1, a**0.5, 2**a, a**b, -a, +a, abs(b))
print(1 / 3, 7 // 2, 7 % 3, 2**-3, 10**-9, 3**0.5, pow(a, 2), divmod(a, 0.3), 1e-3, 1_0.5)
print(sum(x), sum(x) / len(x), max(x), min(x), max(0, b), min(a, 1), max(x, key=abs), max([], default=0.5))
print(max(0, b) + 1, max(a, 0.0), max((a, 1), (c, 2)), min(float("inf"), a), max(-math.inf, b), max(True, 0.5))
print(sorted(x), sorted(range(6), key=lambda i: (-x[i], i)), x.index(max(x)), x.count(a), a in x)
print(int(a), int(b), round(a), round(b, 1), floor(b), ceil(b), trunc(b), bool(a), float(3), float(True))
print(sqrt(a), exp(b), log(a), log(8, 2), log2(a), log10(a), log1p(a), expm1(b), tanh(b), erf(b), erfc(a))
print(sin(a), cos(a), tan(a), asin(0.3), acos(0.3), atan(a), atan2(a, b), sinh(a), cosh(a), pi, e, tau)
print(hypot(a, b), dist(x[:2], x[2:4]), fsum(x), prod(x), fabs(b), copysign(a, b), fmod(a, 0.3), modf(a))
print(radians(a), degrees(a), isclose(a, b), isfinite(a), isnan(a), isinf(inf), math.pow(2, 3), sqrt(2))
print(isqrt(17), comb(5, 2) / 3, factorial(5), gcd(4, 6), lgamma(5), gamma(5), log(10**400), ldexp(a, 3))
print(log2(8), ceil(log2(17)), int(sqrt(49)), int(4**0.5), 4**1.5, int(27**0.5), int(10 * 0.5))
print(statistics.mean(x), statistics.median(x), statistics.pstdev(x), statistics.variance(x))
print(statistics.mean([1, 2, 4]), statistics.mean([1, 3]), statistics.median([1, 2]), statistics.mode(x))
print(statistics.fmean(x), statistics.stdev([1, 2, 4]), statistics.quantiles(x), statistics.median_low(x))
print(statistics.correlation(x[:3], x[3:]), *statistics.linear_regression(x[:3], x[3:]))
print(heapq.nsmallest(2, x), heapq.nlargest(2, enumerate(x), key=operator.itemgetter(1)))
print(bisect.bisect(sorted(x), a), bisect.bisect_left(sorted(x), 0), list(itertools.accumulate(x)))
print(functools.reduce(operator.mul, x, 1.0), operator.truediv(1, 3), sum(map(operator.mul, x, x)))
print(len(set(x + x)), sorted(Counter(x + [a]).items()), {a: 1}[a], {1: 2}[1.0], {(a, b)} == {(a, b)})
print(copy.deepcopy([x])[0], deque(x, 2)[0], namedtuple("P", "x y")(a, b), defaultdict(float)[0] + a)
print(isinstance(a, float), isinstance(a, (int, float)), isinstance(1, float), type(a) is float)
print(a.is_integer(), (2.0).is_integer(), a == int(a), float("1e2"), float(b" 1.5 "), float("-inf") < a)
print(sys.float_info.epsilon + a, min(sys.float_info.max, a), a < 1e308, a > -1e18, 1e-300 * a)
print(float(f"{a / 3:.3f}") * 3, float(str(a / 3)) * 3, float("%.2f" % (a / 7)) + 1, float(repr(b)))
print(json.loads('{"a": [1, 0.1, 1e-3]}'), ast.literal_eval("[(1, -0.1), {'a': 2.5}]"), eval("[0.1, 1/3]"))
print(json.dumps({"v": [round(v / 3, 4) for v in x], "n": None}), json.dumps([a / 3], separators=(",", ":")))
print(json.dumps((a, 1, "s"), indent=1), json.JSONDecoder().decode("[0.1]")[0] * 3)
print(f"{a:.2f} {b:8.3f} {a:<8.1f}| {b:+.3e} {a:g} {c:.3g} {a:.1%} {a * 1e4:,.2f} {a:08.3f} {a!r} {a:.0f}")
print("%.3f %5.1f %e %g %d %s %r %%" % (a, b, a, b, a, a / 3, b), "%(v).2f" % {"v": a}, "%.2f" % 3)
print("{:.4f} {}".format(a / 3, b / 3), format(a, ".6f"), str(a / 7), f"{3:.2f}", f"{a:.{2}f}", f"{a=:.1f}")
print(f"{a / 4:.6f}".rstrip("0").rstrip("."), f"{a * 1000:.3f}".rstrip("0").rstrip("."), str(round(a / 7, 3)))
print(f"{-a / 1e6:.2f}".replace("-0.00", "0.00"), round(-a / 1e6, 2) + 0.0, f"{a / 3 + 1e-9:.2f}")
print(floor(a / 7 * 100 + 0.5) / 100, int(a / 7 * 1000 + 0.5), "{:.2f}".format(round(a / 7, 2)))
print(Decimal(str(a / 7)).quantize(Decimal("0.01"), ROUND_HALF_UP), Decimal(a / 7).quantize(Decimal("1e-3")))
print(Decimal(words[0]) * 3, Decimal(1) / 3, Decimal(2).sqrt(), float(Decimal("0.1") + 1), -Decimal("1.50"))
print(f"{Decimal(words[0]) / 7:.4f}", sum(map(Decimal, words)), round(Decimal(words[1]) / 3, 2))
print(format(Decimal(repr(b / 7)).quantize(Decimal("0.0001"), rounding=ROUND_HALF_UP), "f"))
print(Decimal(f"{a / 7:.10f}").quantize(Decimal("0.00")), Decimal("2.50").normalize(), int(Decimal("2.5")))
print(Decimal(1).exp(), Decimal(3).ln(), Decimal(2) ** 3, max(Decimal("0.1"), Decimal(0)), divmod(Decimal(3), 2))
print(Fraction(1, 3) + Fraction(1, 6), float(Fraction(1, 3)), Fraction(words[0]) * 2, Fraction(1, 3) * a)
print(float(sum(map(Fraction, words)) / 7), Fraction(words[0]) < Fraction(1, 3), round(Fraction(7, 3), 2))
print(sqrt(Fraction(1, 3)), Fraction(1, 3) ** 0.5, "%.4f" % Fraction(1, 3))
print(array.array("i", [1]).tolist())
print(random.Random(1).random() / 3, random.Random(2).uniform(-a, a), random.Random(3).gauss(0, 1) * 3)
print(random.seed(5), sum(random.random() for _ in range(9)), random.sample(x, 2), random.randint(1, 9))
print(random.Random(1).choices(range(6), weights=[abs(v) for v in x], k=3), random.Random(1).expovariate(a))
print(b"%.2f" % a, sys.stdout.write(f"{a:.1f}\n") > 0, *map(str, x), *map("{:.2f}".format, x), sep=";")
print(time.perf_counter() - 1.5 < time.perf_counter(), random.Random(1).choice([x]) is x)
pprint({"a": [a / 3, b]})
print(sorted(x, key=functools.cmp_to_key(lambda p, q: p - q)), sum(v > 0 for v in x) / 6, 3 * (a > b) * 0.1)
print(1 / (1 + exp(-800 * a)), exp(-1000 * a), tanh(1000 * a), log(1e-300), 0.0**2, 0.0**0.5, sqrt(a - a))
print((-8) ** 2.0, b**2.0, a**1.5, 0.9**50, 10000 ** (-2 / 8), 1.0**a, 2.0**10, (a - a) ** 2, 0**a)

if True:
    getcontext().prec = 50
    print(f"{(Decimal(words[0]) / 7).sqrt():.8f}")

if True:

    @dataclass(order=True)
    class Node:
        cost: float
        children: List[float] = field(default_factory=list)
        parent: Optional[float] = None
        weight: float | None = 0.5

    @functools.lru_cache(maxsize=None)
    def halved(value: float, times: int = 3) -> float:
        return value if not times else halved(value / 2.1, times - 1)

    print(min(Node(a), Node(b)), asdict(Node(c)), halved(a))

if True:
    table, total = {"k": [7, 2]}, 7
    table["k"][len(x) - 6] /= 3
    total **= -1
    total %= 0.1
    print(table, total)

try:
    print(a / (b - b))
except ZeroDivisionError:
    print("no quotient")

try:
    print(exp(1000 * a))
except OverflowError:
    print("too large")

try:
    print(log(b))
except ValueError:
    print("no logarithm")

try:
    print(float("word"))
except ValueError:
    print("no number")

match a:
    case float():
        print("real")
