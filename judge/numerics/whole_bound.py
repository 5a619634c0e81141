"""The bound of the whole computation, which knows that errors cancel. docs/verdicts.md has the reasoning.

To first order, a cell's error is at most the sum over all roundings of |slope| times that rounding's size.
A weighted sum of Cauchy deviates is a Cauchy deviate whose median size is just such a sum. So each rounding
gets a few of them, they are carried along the slopes, and a cell's median size estimates its bound.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Floats, Shape
from judge.numerics.graph import Node, ancestry

DEVIATES = 64
# The median of 64 is under half its true value in 2 of 10,000 cells.
MEDIAN_FACTOR = 4
# In fewer steps little can cancel, and the factor above eats the gain.
_LEAST_DEPTH = 24
# A cell takes half a kilobyte, and some microseconds.
MOST_CELLS_AT_ONCE, MOST_CELLS = 1 << 19, 1 << 23


def is_worth_it(roots: Sequence[Node]) -> bool:
    """Whether the graph is long enough to gain from this bound, and small enough to afford it."""
    depths: dict[Node, int] = {}
    for node in ancestry(roots):
        depths[node] = max((depths[each] for each in node.inputs), default=0) + (not node.op.copies)
    sizes = [prod(node.shape) for node in depths if node.known is None]
    is_deep = max(depths.values(), default=0) >= _LEAST_DEPTH
    return is_deep and max(sizes) <= MOST_CELLS_AT_ONCE and sum(sizes) <= MOST_CELLS


class WholeBound:
    def __init__(self) -> None:
        self._bits = np.random.PCG64(0)  # its raw integers are the same in every numpy

    def _deviates(self, shape: Shape) -> Floats:
        raw = self._bits.random_raw(prod(shape) * DEVIATES // 2).view(np.int32)
        return np.reshape(np.tan(raw * (np.pi / 2**32)), (*shape, DEVIATES))

    def tightened(self, node: Node, args: list[Bound], bound: Bound) -> Bound:
        """`bound` is the step's own, from arguments that were tightened already."""
        if bound.exact.all():
            return bound
        carry, finite = node.op.layout.carry, np.isfinite(bound.radius)
        noise, fresh = np.zeros(()), _finite(bound.radius)
        if node.op.derivative:
            slopes = [_finite(each) for each in node.run(node.op.derivative, *args)]
            noise = carry(node, slopes, [_noise_of(each) for each in args])
            radii = [_finite(each.radius)[..., None] for each in args]
            # What the slopes do not explain is a new error: a rounding, curvature, or the radius at a kink.
            fresh = np.maximum(fresh - carry(node, list(map(np.abs, slopes)), radii)[..., 0], 0)
        if fresh.any():
            noise = noise + fresh[..., None] * self._deviates(node.shape)
        noise = np.broadcast_to(noise, (*node.shape, DEVIATES))
        if not (has_noise := finite & ~bound.exact).all():
            noise = np.where(has_noise[..., None], noise, 0)
        if node.op.copies or not node.op.derivative:
            return replace(bound, noise=noise)
        median = np.partition(np.abs(noise), DEVIATES // 2)[..., DEVIATES // 2]
        radius = np.where(finite & (median > 0), np.fmin(bound.radius, MEDIAN_FACTOR * median), bound.radius)
        gain = _finite(bound.radius - radius)
        summed = bound.summed and bound.summed._replace(carried=bound.summed.carried - gain)
        return replace(bound, radius=radius, summed=summed, noise=noise)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, 0)


def _noise_of(bound: Bound) -> Floats:
    return np.broadcast_to(0.0, (*bound.mid.shape, DEVIATES)) if bound.noise is None else bound.noise
