from decimal import Decimal

from judge import family

PAIRINGS = ("interleaved", "halves")


@family
def first_positions(draw):
    """Positions 0, 1, 2 and so on in both pairings, for the pairs, signs and frequencies."""
    for pairing in PAIRINGS:
        yield draw.case(d=8, base=10000, pairing=pairing, position=list(range(4)))


@family
def far_positions(draw):
    """Positions near 10^7, where a float32 frequency or a short pi turns the angle visibly."""
    for pairing, base in zip(PAIRINGS, (10000, 500000), strict=True):
        yield draw.case(
            d=32, base=base, pairing=pairing, position=[10**7, *draw.integer(9 * 10**6, 10**7, 2)]
        )


@family
def bases(draw):
    """The least and the greatest base, and one with a fraction."""
    for base in (2, "2.5", 10**6):
        yield draw.case(n=2, d=12, base=base)


@family
def whole_turns(draw):
    """Positions very near a multiple of pi, where the sine nearly vanishes, from either side."""
    yield draw.case(d=2, position=[355, 710, 103993, 104348, 312689, 833719, 5419351], x=[[1, 0]])


@family
def slow_turns(draw):
    """Small angles with outputs beside ties, for a shortcut to the sine or cosine of a small angle."""
    for pairing in PAIRINGS:
        yield draw.near_ties(draw.case(d=48, base=10**6, pairing=pairing, position=[1, 2, 3]))


@family
def unrotated_near_ties(draw):
    """Position 0 has no error of the angle, so x can lie very near a tie, for double rounding and nudges."""
    gaps = [side * Decimal(2).scaleb(-power) for power in range(6, 14) for side in (1, -1)]
    ties = [Decimal(tie) for tie in ("0.03125", "-0.09375", "0.00015", "-0.12345")]
    yield draw.case(position=0, x=[[tie + gap for gap in gaps] for tie in ties])


@family
def unrotated(draw):
    """Position 0 leaves x as it is: exact ties, which go to the even digit, and values just below 0."""
    yield draw.case(position=0, x=[[Decimal(k) / 32 for k in range(-7, 9, 2)]])
    yield draw.case(position=0, x=[["-0.00004", "-1e-12", "-0.00006", 0]])
