from decimal import Decimal

from judge import family

HALVES = [Decimal(k) / 2 for k in range(-7, 9, 2)]


@family
def halves(draw):
    """x / scale is exactly a half, with even and odd zero points, for the rule of rounding."""
    for scale, zero in (("1", 0), ("0.25", 3), ("0.03125", -8)):
        x = [[half * Decimal(scale)] for half in HALVES]
        yield draw.case(scale=scale, zero=zero, x=x, w=[["-1.5"], ["0.7"], ["2.3"]])


@family
def saturation(draw):
    """Activations at and past both ends of int8, for clipping and wrap-around."""
    x = [[value] for value in ("-100", "-12.9", "-12.8", "-12.7", "12.6", "12.7", "12.8", "100")]
    for zero in (0, -128, 127):
        yield draw.case(m=2, scale="0.1", zero=zero, x=x)


@family
def constant_tensors(draw):
    """All weights equal, so that their step is 0, and activations that are all equal."""
    for w in (0, "0.3", -7):
        yield draw.case(n=2, m=3, d=3, w=w)
    yield draw.case(n=2, m=2, d=3, x=0)


@family
def one_sided_weights(draw):
    """Weights of one sign, or in a narrow band, for a range that is forced to hold 0 or is padded."""
    for low, high in ((1, 5), (-5, -1), ("0.5", "0.500001")):
        yield draw.case(n=2, w=draw.real(low, high, (3, 4), decimals=12))


@family
def tiny_weights(draw):
    """Weights that differ, but very little, for a small step that is taken for 0."""
    for power in (-8, -12, -16, -30):
        yield draw.case(n=2, w=draw.real(-9, 9, (3, 4), decimals=5) * Decimal(10) ** power)


@family
def near_halves(draw):
    """x / scale is a hair from a half, for float32 and for a nudge before rounding."""
    x = [[(half + side * Decimal("1e-9")) * Decimal("0.3")] for half in HALVES for side in (-1, 1)]
    yield draw.case(m=2, scale="0.3", x=x)


@family
def large_sums(draw):
    """Every product at its largest, for an accumulator of 16 bits."""
    yield draw.case(n=1, d=64, scale="0.1", zero=-128, x=100, w=[[-1], [1]])


@family
def unsettled_halves(draw):
    """A weight midway between two levels: float64 may round it either way, and both outcomes pass."""
    yield draw.case(n=1, w=[[-1, 0, 1]])
