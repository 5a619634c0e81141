from judge import (
    Fixed,
    Int,
    Line,
    Mistake,
    Problem,
    Real,
    Text,
    Word,
    arange,
    cos,
    sin,
    where,
    with_roundings,
)


def formula(case, interleaves=lambda pairing: pairing == "interleaved"):
    j, half = arange(case.d), case.d // 2
    if interleaves(case.pairing):
        pair, is_first, distance = j // 2, j % 2 == 0, 1
    else:
        pair, is_first, distance = j % half, j < half, half
    frequency = case.base ** (-2 * arange(half) / case.d)
    angle = case.position[:, None] * frequency
    partner = where(is_first, -1, 1) * case.x[:, where(is_first, j + distance, j - distance)]
    y = case.x * cos(angle)[:, pair] + partner * sin(angle)[:, pair]
    return locals()


problem = Problem(
    input=Text(
        Line(
            Int("n", 1, 64),
            Int("d", 2, 128),
            Real("base", 2, 10**6, typical=(100, 20000)),
            Word("pairing", ["interleaved", "halves"]),
        ),
        Line(Int("position", 0, 10**7), Real("x", -10, 10, shape="d"), repeat="n"),
    ),
    spellings=["negative-zero", "long-numbers"],
    constraints={"d is even": lambda d: d % 2 == 0},
    generate_up_to=2**13,
    formula=formula,
    output=Text(Line(Fixed("y", 4), repeat="n")),
    ties="even",
    forms=[
        {"angle": lambda position, base, half, d: position[:, None] / base ** (2 * arange(half) / d)},
        {"frequency": lambda base, half, d: (base ** (-2 / d)) ** arange(half)},
        # Taking whole turns off the angle rounds 2 pi twice, a quotient, and a product.
        {"angle": lambda angle: with_roundings(angle, 5)},
    ],
    mistakes=[
        Mistake(
            "rotated-backwards",
            "Rotate by +angle: the minus sign is on the first of a pair.",
            angle=lambda angle: -angle,
        ),
        Mistake(
            "halved-exponent",
            "Pair i has the frequency base^(-2i/d), not base^(-i/d).",
            frequency=lambda base, half, d: base ** (-arange(half) / d),
        ),
        Mistake("fixed-pairing", "Pair the values as the input says.", interleaves=lambda pairing: True),
        Mistake("fixed-pairing", "Pair the values as the input says.", interleaves=lambda pairing: False),
        Mistake(
            "updated-in-place",
            "Compute both values of a pair from the old x.",
            partner=lambda partner, is_first, y, j, distance: where(is_first, partner, y[:, j - distance]),
        ),
        Mistake("fixed-base", "Use the input's base, not 10000.", base=lambda: 10000),
        Mistake(
            "row-as-position", "Use each row's own position, not its number.", position=lambda n: arange(n)
        ),
    ],
)
