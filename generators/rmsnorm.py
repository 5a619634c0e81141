from decimal import Decimal

import numpy as np

from judge import family

ODD_EIGHTHS = [Decimal(k) / 8 for k in range(-15, 16, 2)]


def is_padding(l, shape):
    return np.arange(shape[1]) >= l[:, None]


@family
def lengths(draw):
    """Rows with l = 0, l = n and everything between, for masks, indices and the divisor."""
    yield draw.case(l=0)
    yield draw.case(l=lambda n: n)
    yield draw.case(m=8, n=7, l=[7, 0, 1, 6, 0, 3, 2, 7])


@family
def eps_and_energy(draw):
    """eps of 0, tiny and 1 against empty rows, no energy and tiny energy, for guards and clamps."""
    for eps in (0, "1e-20", 1):
        yield draw.case(m=2, n=3, eps=eps, l=[0, 3])
        if eps:
            yield draw.case(m=2, n=3, eps=eps, l=[3, 1], x=0, r=0)
        x = [draw.magnitude(decade, decade + 1, 3) for decade in (-3, -5, -7, -9, -11, -14)]
        yield draw.case(eps=eps, l=3, x=x, r=0)
    for eps, decade in ((0, -30), (0, -22), ("1e-30", -16), ("1e-12", -7), ("1e-6", -4)):
        yield draw.case(eps=eps, l=3, x=draw.magnitude(decade, decade + 1, (2, 3)), r=0)


@family
def poisoned_padding(draw):
    """Huge values after position l, which must not reach the energy or the output."""

    def poisoned(l, shape):
        return np.where(is_padding(l, shape), draw.magnitude(7, 8, shape), draw.real(-2, 2, shape))

    yield draw.case(m=5, n=5, l=[0, 1, 2, 3, 4], x=poisoned, r=poisoned)
    yield draw.case(m=3, n=4, l=[1, 2, 3], alpha=1000, x=poisoned, r=lambda x: np.where(abs(x) > 2, x, 0))


@family
def signs(draw):
    """Zero and negative alpha, gamma and beta, and a tiny alpha that a huge r makes count."""
    yield draw.case(l=3, alpha=["1e-7", "-1e-9", "1e-10"], r=draw.magnitude(7, 8, (3, 3)))
    for name in ("alpha", "gamma", "beta"):
        yield draw.case(m=4, n=4, l=[4, 4, 3, 2], **{name: [0, draw.real(-9, -1), draw.real(-1, 0), -1]})


@family
def cancellation(draw):
    """x and alpha * r are large and nearly cancel, for expanded squares and float32."""
    for size, alpha in ((10**4, "-2.5"), (10**6, 3), (10**8 - 10, -1), (10**5 - 1, 1000)):
        r = draw.real(size // 2, size, (3, 4), decimals=1)
        yield draw.case(l=4, alpha=alpha, r=r, x=draw.real(-3, 3, (3, 4), decimals=2) - Decimal(alpha) * r)


@family
def zero_from_below(draw):
    """Results just below zero, which print as 0.00 and never as -0.00, and their neighbours."""
    yield draw.case(
        m=1, n=7, l=7, gamma=0, beta=["-0.004", "-1e-9", "-0.0049", "-0.0051", "0.004", "0.007", "-0.009"]
    )
    yield draw.case(m=2, n=3, l=3, gamma=["0.001", "-0.002", "-1e-12"], beta=0)
    yield draw.case(m=1, n=2, eps=1, l=2, gamma=[-1, 1], beta=0, alpha=0, x=[[0, "-0.001"]])


@family
def huge_energy(draw):
    """Energies beyond 2^31, 2^53 and 2^63, for integer rounding and exponent notation."""
    for size in (10**4, 10**5, 10**8):
        yield draw.case(l=3, alpha=0, x=draw.real(size * 6 // 10, size, (2, 3), decimals=2))
    for alpha in (5, 50, 1000):
        yield draw.case(l=2, alpha=alpha, r=draw.real(9 * 10**7, 10**8, (2, 2), decimals=1))
    yield "1 1 0\n1\n0\n1 999 99999999 99999999\n"
    yield draw.case(m=1, n=256, l=256, alpha=1000, x=10**8, r=10**8)


@family
def odd_eighths(draw):
    """Ties that float64 holds exactly, in y, rms and energy, for the rule that they round away from zero."""
    yield "1 4 1\n1 1 1 1\n0.125 -0.125 1.005 -0.004\n4 0 0 0 0 0 0 0 0 0\n"
    yield draw.case(m=1, n=16, eps=1, l=16, beta=ODD_EIGHTHS, x=0, r=0)
    # rms is exact in every sound program only where l is a square.
    for l in (1, 4, 16):
        h = draw.choice([-2, 2], (2, l))
        yield draw.case(eps=0, l=l, gamma=draw.choice(ODD_EIGHTHS, l), beta=draw.integer(-3, 3, l), x=h, r=0)
    yield draw.case(eps=0, l=4, alpha=0, x=[[value] * 4 for value in ODD_EIGHTHS[4:14]])
    yield draw.case(eps="0.390625", l=0)
    yield draw.case(m=1, n=4, eps=1, l=4, beta=["999.125", "-999.625", "64.625", "-256.125"], x=0, r=0)
    yield draw.case(eps=0, l=1, alpha=0, x=[["1000.125"], ["-70000.625"]])
    for least, most in ((0, 3), (1000, 3000)):
        pairs = (2 * draw.integer(2 * least, 2 * most, (6, 2)) + 1) / Decimal(4)
        yield draw.case(l=2, alpha=0, x=pairs)


@family
def small_near_ties(draw):
    """Small outputs beside a tie, where float64 is sharpest, and beside ±0.005, for the sign."""
    tiny = draw.real("-0.004", "0.004", 24, decimals=4)
    yield draw.near_ties(draw.case(m=1, l=24, gamma=0, beta=tiny))
    for field in ("rms", "energy"):
        x = draw.real("0.1", "0.4", (12, 1))
        yield draw.near_ties(draw.case(eps=0, l=1, alpha=0, x=x), field=field)


@family
def spike(draw):
    """One value that holds nearly all of a long row's energy, for clamps on h / rms and on y."""
    x = draw.real(-1, 1, (2, 256), decimals=1)
    x[0, -1], x[1, 0] = 10**6, -(10**6)
    yield draw.case(l=256, gamma=draw.real(900, 1000, 256, decimals=0), beta=0, x=x, r=0)


@family
def rational_roots(draw):
    """A tie through a rational root, and a hair below it: only exact arithmetic tells them apart."""
    for eps in ("0", "1e-20"):
        yield f"1 1 {eps}\n2.004\n0.001\n1 0 0.3 0\n"


@family
def zero_over_zero(draw):
    """eps = 0 and no energy: the formula divides 0 by 0, so these are advisory."""
    yield draw.case(m=1, n=3, eps=0, l=2, x=0, r=0)
    yield "1 1 0\n1\n0\n1 -3 0.3 0.1\n"
