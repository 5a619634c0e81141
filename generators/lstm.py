import numpy as np

from judge import family


def biases(i, f, g, o):
    return [[i], [f], [g], [o]]


@family
def long_memory(draw):
    """Open gates for 50 steps, so that the cell grows past 50, for a clipped cell."""
    for side in (1, -1):
        yield draw.case(T=50, D=1, H=2, W=0, b=biases(10, 10, 3 * side, 0), c0=8 * side)


@family
def strongest_feedback(draw):
    """Open gates and a tiny state, which grows by a quarter each step, as errors do."""
    for H, U in ((1, "0.25"), (5, "0.05")):
        yield draw.case(
            T=50,
            D=1,
            H=H,
            W=0,
            U=U,
            b=biases(10, 10, 0, 10),
            h0=0,
            c0=draw.real("1e-6", "9e-6", H, decimals=9),
        )


@family
def saturated_gates(draw):
    """Gates far into their flat ends, for clamped arguments and approximate sigmoids."""
    yield draw.case(T=3, D=16, H=2, W=draw.choice([-1, 1], (4, 2, 1)), x=4)
    yield draw.case(T=8, D=1, H=4, W=0, b=draw.choice([-9, -7, 7, 9], (4, 4)), c0=10)


@family
def saturated_near_ties(draw):
    """Cells beside ties behind gates that are all but shut or open, for clamps as far out as 20."""
    for depth in (3, 4):
        side = draw.choice([-1, 1], (4, 12))
        b, c0 = side * draw.real(7, 9, side.shape), draw.real(-9, 9, 12, decimals=6)
        case = draw.case(T=1, D=depth, H=12, W=side[..., None], U=0, b=b, c0=c0, x=4)
        yield draw.near_ties(case, field="cell")


@family
def state_alone(draw):
    """No input and no bias, so that only h0, c0 and U count; then no state."""
    yield draw.case(T=4, H=3, x=0, b=0)
    yield draw.case(T=4, H=3, h0=0, c0=0)


@family
def zero_from_below(draw):
    """States just below zero, which print as 0.0000 and never as -0.0000."""
    yield draw.case(T=2, D=1, H=2, W=0, U=0, b=0, c0=np.array(["-0.00003", "-1e-9"]))


@family
def real_layer(draw):
    """64 units for 200 steps, with weights as they are initialised, for fixed buffers and for drift."""
    yield draw.case(T=200, D=4, H=64, U=draw.real("-0.125", "0.125", (4, 64, 64)))
