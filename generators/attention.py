import numpy as np

from judge import family


@family
def head_counts(draw):
    """One head, heads of one column, and several wide heads, for the split and the scale."""
    for width, heads in ((6, 1), (16, 16), (6, 2), (12, 3)):
        yield draw.case(n=3, m=4, width=width, heads=heads, mask=1)


@family
def masks(draw):
    """Causal and padded masks, a single visible key, and queries that see none."""
    for mask in (np.tri(4, dtype=int), [[1, 1, 1, 0, 0]] * 2, np.eye(3, dtype=int), [[1, 1], [0, 0], [0, 1]]):
        yield draw.case(width=4, heads=2, mask=mask)
    yield draw.case(n=2, m=3, mask=0)


@family
def large_scores(draw):
    """Scores far above or below 0 that lie close together, for a missing maximum and float32."""
    for side in (1, -1):
        Q, K = draw.real(90, 100, (4, 8)), side * draw.real("99.96", 100, (5, 8))
        yield draw.case(heads=2, Q=Q, K=K, V=draw.real(-100, 100, (5, 8)), mask=1)


@family
def loud_masked_keys(draw):
    """Masked keys that score far above the visible ones, for a weak mask and a maximum over all keys."""
    K = draw.real("99.9", 100, (4, 4)) * np.array([[-1], [1], [-1], [1]])
    yield draw.case(heads=1, Q=draw.real(90, 100, (2, 4)), K=K, mask=[[1, 0, 1, 0]])


@family
def widest_scores(draw):
    """Scores near their limits of ±80,000, for any finite number that stands for minus infinity."""
    Q, K = draw.real(99, 100, (2, 64)), draw.real("99.99", 100, (4, 64)) * np.array([[-1], [1], [-1], [1]])
    yield draw.case(heads=1, Q=Q, K=K, mask=[[1, 0, 1, 0], [0, 1, 1, 1]])


@family
def long_masked_runs(draw):
    """Padding on either side and single keys among many, for tiles that are masked throughout."""
    key = np.arange(64)
    mask = [key >= 8, key >= 33, key == 63, key < 7, key == 0, key % 63 == 0, abs(key - 32) < 2]
    yield draw.case(width=2, heads=1, mask=np.array(mask, int))


@family
def equal_scores(draw):
    """Q is 0, so the output is the mean of the visible values."""
    yield draw.case(n=3, m=5, width=4, Q=0)
