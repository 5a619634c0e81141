"""What a sound kernel may store in each cell of a result, in one form of the formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import prod
from typing import Any

import numpy as np

from judge.kernels import sampled_errors
from judge.kernels.hardware import FLUSHING, TRUNCATING, KernelPass
from judge.kernels.narrowing import Policy
from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Bools, Floats, binade
from judge.numerics.graph import Node, ancestry
from judge.numerics.infinity import finite_part
from judge.numerics.passes import simulate
from judge.numerics.precisions import FLOAT8_E4M3, FLOAT16, FLOAT64, FloatType
from judge.numerics.primitives import ARGSORT, MOVE
from judge.numerics.ranges import SAFETY

# With a radius of this share of the values, and of so many roundings, the slow estimate may well repay.
_WIDE, _WIDE_ROUNDINGS = 1e-2, 8


@dataclass(frozen=True)
class CellRanges:
    """A cell passes if a number within its reach rounds to it."""

    mid: Floats
    reach: Floats
    stored_as: FloatType | None  # None for integers
    policy: Policy
    may_break: Callable[[], Bools] = lambda: np.array(True)  # where no bound holds, and nan can come
    misplaced: Callable[[Floats], Bools] | None = None  # for the indices of a sort

    def nearest(self, got: Floats) -> Floats:
        """The accepted value that is nearest to each cell."""
        inside = np.asarray(np.minimum(np.maximum(got, self.mid - self.reach), self.mid + self.reach))
        return self.stored_as.store(inside) if self.stored_as else inside

    def rejects(self, got: Floats) -> Bools:
        if self.misplaced:
            return self.misplaced(got)
        wrong = np.asarray(self.nearest(got) != got)
        if not wrong.any() and np.isfinite(got).all():
            return wrong
        is_unbounded, has_broken = ~(self.reach < np.inf), ~np.isfinite(got)
        wrong = wrong & ~is_unbounded & ~self._stored_otherwise(got)
        is_odd = is_unbounded & has_broken
        return np.asarray(wrong | (is_odd & ~self.may_break()) if is_odd.any() else wrong)

    def _stored_otherwise(self, got: Floats) -> Bools:
        """What other sound ways to store a result give."""
        stored_as, size, allowed = self.stored_as, np.abs(self.mid), self.policy.allowed
        if stored_as is None:
            return np.array(False)
        # A mask near the least number may overflow on its way.
        fits = (size > self.policy.accumulation.largest / 2) & (got == np.copysign(np.inf, self.mid))
        if stored_as is FLOAT8_E4M3:
            overflows = np.isinf(stored_as.store(size + self.reach))
            fits |= overflows & (np.isnan(got) | (got == np.copysign(stored_as.largest, self.mid)))
        if FLUSHING in allowed and stored_as is FLOAT16:
            fits |= (got == 0) & (size - self.reach < stored_as.tiny)
        if TRUNCATING in allowed:
            step = 2 * stored_as.unit * binade(got, stored_as.tiny, stored_as.largest)
            along = self.mid * np.where(got == 0, np.sign(self.mid), np.sign(got))
            fits |= (along + self.reach >= np.abs(got)) & (along - self.reach < np.abs(got) + step)
        return np.asarray(fits)

    def at(self, cell: tuple[int, ...]) -> "CellRanges":
        return replace(self, mid=self.mid[cell], reach=self.reach[cell])


def ranges_of(roots: Sequence[Node], policy: Policy, *, is_rewritten: bool) -> list[CellRanges]:
    sorted_rows = list(map(_sorted_rows, roots))
    parts = {node: finite_part(node) for node in (*roots, *filter(None, sorted_rows))}
    nodes = [each for pair in parts.values() for each in pair if each]
    bounds = dict(zip(nodes, KernelPass(policy, is_rewritten=is_rewritten).run(nodes), strict=True))
    values = [parts[root][0] for root in roots]
    reals = [each for root, each in zip(roots, values, strict=True) if root.kind == "real"]
    if any(_is_wide(bounds[each], policy) for each in reals) and sampled_errors.is_worth_it(reals):
        sampled = sampled_errors.sampled_radii(reals, KernelPass(policy, is_rewritten=is_rewritten))
        bounds |= {
            node: Bound(bounds[node].mid, np.fmin(bounds[node].radius, radius))
            for node, radius in zip(reals, sampled, strict=True)
        }

    def with_infinities(node: Node) -> Bound:
        value, sign = (each and bounds[each] for each in parts[node])
        assert isinstance(value, Bound)
        if not isinstance(sign, Bound):
            return value
        mid = np.where(sign.mid == 0, value.mid, np.copysign(np.inf, sign.mid))
        return Bound(mid, np.where(sign.exact, value.radius, np.inf))

    # `mid` errs too, by float64's share of the radius. An integer's radius spans all its outcomes already.
    factor, ranges = SAFETY + FLOAT64.unit / policy.accumulation.unit, []
    breaking = cache(partial(_breaking, values, policy))
    for at, (root, rows) in enumerate(zip(roots, sorted_rows, strict=True)):
        bound, is_real = with_infinities(root), root.kind == "real"
        ranges.append(
            CellRanges(
                bound.mid,
                factor * bound.radius if is_real else np.floor(bound.radius),
                policy.results[at] if is_real else None,
                policy,
                partial(lambda at: breaking()[at], at),
                partial(_misplaced, root, with_infinities(rows)) if rows else None,
            )
        )
    return ranges


def _is_wide(bound: Bound, policy: Policy) -> bool:
    share = max(_WIDE, _WIDE_ROUNDINGS * policy.storage.unit)
    return bool(2 * np.count_nonzero(~(bound.radius <= share * bound.size)) > bound.mid.size)


def _breaking(values: Sequence[Node], policy: Policy) -> list[Bools]:
    """A cell whose digits are merely lost is still a number. With more digits, it has a bound."""
    more_digits = FLOAT64._replace(tiny=policy.accumulation.tiny, largest=policy.accumulation.largest)
    finer = replace(policy, accumulation=more_digits, storage=FLOAT64)
    is_narrow = policy.accumulation is not FLOAT64
    plain = simulate(values, set(ancestry(values)) if is_narrow else ())
    bounds = KernelPass(finer).run(values)
    return [~np.isfinite(bound.radius + each) for bound, each in zip(bounds, plain, strict=True)]


def _sorted_rows(root: Node) -> Node | None:
    """What was sorted, if the result holds the indices of a sort."""
    while root.op is MOVE and len(root.args) == 1:
        root = root.args[0]
    is_order = root.op is ARGSORT and root.known is None
    return root.args[0] if is_order else None


def _misplaced(root: Node, rows: Bound, got: Floats) -> Bools:
    """Any index serves whose value belongs in that place, and which is not used twice."""

    def origins(node: Node) -> Any:
        if node.op is MOVE:
            return node.detail(origins(node.args[0]))
        return np.arange(prod(node.shape)).reshape(node.shape)

    length, cells = rows.mid.shape[-1], np.asarray(origins(root), int)
    is_index = (got >= 0) & (got < length)
    chosen = cells // length * length + np.where(is_index, got, 0).astype(int)
    ranked = np.argsort(rows.mid, -1).ravel() + np.arange(rows.mid.size) // length * length
    mid, radius, right = rows.mid.ravel(), rows.radius.ravel(), ranked[cells]
    is_far = np.abs(mid[chosen] - mid[right]) > MARGIN * (radius[chosen] + radius[right])
    users = np.full(mid.size, -1)
    users[chosen] = cells
    return np.asarray(~is_index | is_far | (users[chosen] != cells))
