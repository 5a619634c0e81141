"""The radius of a deep computation, from runs that are each disturbed by every step's own error.

Step by step, a radius grows by a factor at each layer, though errors mostly cancel. These runs show what
is left of them. docs/kernels.md says how this estimate was tested.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from judge.kernels.hardware import HAIR, KernelPass
from judge.numerics.bound import Bound
from judge.numerics.floats import Floats
from judge.numerics.graph import Node, ancestry, evaluate
from judge.numerics.primitives import CUMSUM, MATMUL, SUM

_RUNS = 16
# A run errs by each step's whole bound, which is over twice the deviation of a rounding.
_RADIUS_IN_DEVIATIONS = 2
_LEAST_DEPTH, _MOST_CELLS = 3, 1 << 23


class _Runs(NamedTuple):
    plain: Bound  # its radius is that of the last step alone
    disturbed: list[Floats]

    @property
    def radius(self) -> Floats:
        squares = sum((each - self.plain.mid) ** 2 for each in self.disturbed)
        radius = _RADIUS_IN_DEVIATIONS * np.sqrt(squares / _RUNS)
        return np.where(np.isnan(radius), np.inf, np.maximum(radius, self.plain.radius))


def is_worth_it(roots: Sequence[Node]) -> bool:
    """Whether the graph has enough sums in a row to gain, and is small enough."""
    depths: dict[Node, int] = {}
    for node in ancestry(roots):
        depths[node] = max((depths[each] for each in node.inputs), default=0) + (
            node.op in (SUM, MATMUL, CUMSUM)
        )
    cells = sum(prod(node.shape) for node in depths if node.inputs and not node.op.copies)
    return max(depths.values()) >= _LEAST_DEPTH and cells <= _MOST_CELLS


def sampled_radii(roots: Sequence[Node], bound_pass: KernelPass) -> list[Floats]:
    random = np.random.default_rng(0)

    def signs(*shape: int) -> Floats:
        return np.asarray(random.integers(0, 2, shape, np.int8) * 2.0 - 1)

    def step(node: Node, args: list[_Runs]) -> _Runs:
        # A choice must see all the doubt. Any other step gives only its own error.
        is_choice = node.kind != "real" and not node.op.copies
        given = [
            _with_radius(each, whole=is_choice, is_real=parent.kind == "real")
            for each, parent in zip(args, node.inputs, strict=True)
        ]
        plain = bound_pass.step(node, given)
        if not node.inputs and plain.is_all_exact:
            return _Runs(plain, [plain.mid] * _RUNS)
        values = [
            np.asarray(node.run(node.op.value, *(each.disturbed[run] for each in args)), float)
            if args
            else plain.mid
            for run in range(_RUNS)
        ]
        if node.op.copies or plain.is_all_exact:
            return _Runs(plain, [plain.mid] * _RUNS if is_choice else values)
        if is_choice:
            return _Runs(plain, [_turned(node, plain, signs(*node.shape)) for _ in values])
        # Errors scatter over the cells, or line up, as they do among equal values.
        lined_up = np.copysign(plain.radius, plain.mid)
        return _Runs(
            plain, [each + plain.radius * signs(*node.shape) + signs() * lined_up for each in values]
        )

    with np.errstate(all="ignore"):
        return [each.radius for each in evaluate(roots, step)]


def _with_radius(runs: _Runs, *, whole: bool, is_real: bool) -> Bound:
    plain = runs.plain
    if whole:
        radius = runs.radius
    elif is_real:
        radius = np.where(plain.exact & (runs.disturbed[0] == plain.mid), 0, HAIR)
    else:
        radius = np.zeros(plain.mid.shape)
    return Bound(plain.mid, radius, never_negative=plain.never_negative, is_truth=plain.is_truth)


def _turned(node: Node, plain: Bound, signs: Floats) -> Floats:
    if node.kind == "bool":
        return np.where(plain.exact, plain.mid, np.where(np.isinf(plain.radius), np.nan, signs > 0))
    # A rounding may be a step off, but a doubtful index may be any.
    return np.where(plain.exact, plain.mid, plain.mid + signs * plain.radius if node.op.rounds else np.nan)
