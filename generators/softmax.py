import numpy as np

from judge import family


def penalty(shape):
    _, heads, size, _ = shape
    distance = np.arange(size)[:, None] - np.arange(size)
    return (np.maximum(distance, 0) * np.arange(1, heads + 1)[:, None, None]).astype(object)


def is_visible(L, shape):
    i, j = np.arange(shape[2])[:, None], np.arange(shape[2])
    return (j <= i) & (i < L[:, None, None, None])


def full(S):
    return S


@family
def lengths(draw):
    """L of 0, 1 and S, alone and mixed across batches, for masks and for reading every batch."""
    for length in (0, 1, full):
        yield draw.case(B=2, H=2, S=4, L=length)
    yield draw.case(B=6, H=2, S=5, L=[0, 5, 1, 0, 3, 4])
    yield draw.case(B=3, H=5, S=4, L=[4, 2, 0])


@family
def many_heads(draw):
    """Many batches and heads, with scores that keep each head's slope visible in the output."""
    for batches, heads, size in ((1, 64, 3), (64, 3, 3), (9, 17, 3), (64, 64, 3)):
        yield draw.case(
            B=batches,
            H=heads,
            S=size,
            L=full,
            score=lambda shape: penalty(shape) + draw.integer(-2, 2, shape),
        )


@family
def overflow(draw):
    """Scores at which exp overflows or underflows, unless each row's own maximum is subtracted."""
    for low, high in (
        (85, 95),
        (-110, -100),
        (705, 715),
        (-750, -740),
        (1000, 1004),
        (-1004, -1000),
        (-900, 900),
    ):
        yield draw.case(B=1, H=2, S=4, L=4, score=lambda shape, a=low, b=high: draw.real(a, b, shape))


@family
def edge_of_range(draw):
    """Each exp fits a float but their sum does not, or each is subnormal: for a maximum left out."""
    shape = (1, 1, 5, 5)
    for low, high in ((87.8, 88.7), (-102, -98), (708.9, 709), (709, 709.7), (-744, -738), (-738, -732)):
        yield draw.case(L=5, score=penalty(shape) + draw.real(low, high, shape))


@family
def sharp_near_ties(draw):
    """Weights as near to a tie as is fair: close to 1, close to 0, and on a common offset."""
    for lead, offset in ((4, 0), (-3, 0), (1, 10**4)):
        yield draw.near_ties(
            draw.case(L=2, score=draw.real(-1, 1, (24, 1, 2, 2)) + np.array([lead, 0]) + offset)
        )


@family
def common_offset(draw):
    """Ordinary scores on a large common offset, for clamps, weak masks and float32."""
    for offset in (10**4 + 9, 10**5, 10**7, 10**9 - 9, -(10**4) - 9, -(10**6), -(10**8), -(10**9) + 2000):
        yield draw.case(B=1, H=2, S=4, L=4, score=draw.real(-3, 3, (1, 2, 4, 4)) + offset)
    row_offsets = draw.choice([-(10**8), -5000, 0, 5000, 10**8], (2, 2, 5, 1))
    yield draw.case(L=5, score=draw.real(-3, 3, (2, 2, 5, 5)) + row_offsets)


@family
def poisoned_mask(draw):
    """Huge scores in the masked places, which must reach neither the maximum nor the sum."""
    for poison, level in (([10**9], 0), ([800, 20000], 0), ([10**9, -(10**9)], 0), ([0, 10**9], -(10**8))):

        def score(L, shape, poison=poison, level=level):
            return np.where(is_visible(L, shape), draw.real(-2, 2, shape) + level, draw.choice(poison, shape))

        yield draw.case(B=3, H=2, S=4, L=[4, 2, 0], score=score)


@family
def far_columns(draw):
    """Scores that cancel the distance penalty, so that far columns matter as much as near ones."""
    for heads, size in ((3, 8), (2, 40), (64, 24)):
        yield draw.case(
            B=1, H=heads, S=size, L=size, score=lambda shape: penalty(shape) + draw.integer(-2, 2, shape)
        )


@family
def heaviest_penalty(draw):
    """A first column that outweighs a penalty of over 2,048, for columns that are skipped as too far."""
    shape = (1, 64, 34, 34)
    yield draw.case(B=1, H=64, S=34, L=34, score=np.where(np.arange(34) == 0, penalty(shape), 0))


@family
def largest_S(draw):
    """The largest S that is generated, with far columns that matter, for buffers, windows and slow code."""
    shape = (1, 1, 512, 512)
    far = (np.arange(512) % 8 == 7)[:, None]
    yield draw.case(L=512, score=np.where(far, penalty(shape), 0) + draw.integer(0, 9, shape))


@family
def uniform_rows(draw):
    """Equal scores, and equal penalised scores, whose weights 1/32 are exact ties."""
    yield draw.case(B=1, H=3, S=6, L=6, score=draw.real(-9, 9))
    yield draw.case(B=1, H=2, S=33, L=33, score=penalty)


@family
def many_small_weights(draw):
    """Weights near ties beside many that print as 0, for cut-offs, clamps and sums of rounded weights."""
    shape = (1, 1, 40, 40)
    for gap in (10, 13, 17, 22, 26, 60):
        lead = np.where(np.arange(40) < 2, draw.real(0, 1, shape, decimals=2), -gap)
        yield draw.near_ties(draw.case(L=40, score=penalty(shape) + lead))


@family
def minus_a_billion(draw):
    """-1e9 as an input, beside ordinary scores."""

    def score(shape):
        masked = (draw.integer(0, 1, shape) == 1) & (np.arange(shape[2]) != 0)
        return np.where(masked, -(10**9), draw.real(-3, 3, shape))

    yield draw.case(B=2, H=2, S=5, L=[5, 3], score=score)
    yield draw.case(B=1, H=1, S=3, L=3, score=[[0, 0, 0], [-(10**9), 1, 0], [-(10**9), -(10**9), -5]])


@family
def only_minus_a_billion(draw):
    """Rows of nothing but -1e9, which a program may take for masked: advisory."""
    yield draw.case(B=1, H=1, S=3, L=3, score=-(10**9))
