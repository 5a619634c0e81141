"""Intermediate values that a kernel may hold in fewer bits than it accumulates in."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from judge.errors import AuthorError
from judge.numerics.array import Array, as_node
from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.floats import Floats
from judge.numerics.graph import Node, ancestry, rewrite
from judge.numerics.precisions import FloatType
from judge.numerics.primitives import MOVE, NEG

# Each of so many casts may be made or not. With more, a kernel makes one of them, or all.
_MOST_COMBINED = 4


@dataclass(frozen=True)
class Policy:
    storage: FloatType
    accumulation: FloatType
    results: tuple[FloatType, ...]
    allowed: frozenset[str] = frozenset()

    @property
    def is_narrow(self) -> bool:
        return self.storage.bits < self.accumulation.bits


class _Cast(NamedTuple):
    allowance: str
    is_default: bool
    any_scale: bool
    to: FloatType | None = None  # set once the cast is made


def _cast_value(cast: _Cast, values: Floats) -> Floats:
    return cast.to.store(np.asarray(values, float)) if cast.to and not cast.any_scale else values


def loosened(a: Bound, to: FloatType) -> Bound:
    """With room for one rounding to a type, at any scale."""
    error = np.asarray(to.unit * np.maximum(a.most, to.tiny))
    if a.exact.any():
        error[a.zero] = 0
    if not a.size.max(initial=0) <= to.largest:
        error[np.isinf(to.store(a.mid))] = np.inf
    return Bound(a.mid, a.radius + error)


def _cast_bound(cast: _Cast, _: FloatType, a: Bound) -> Bound:
    if not cast.to:
        return Bound(a.mid, a.radius)
    if cast.any_scale:
        loose = loosened(a, cast.to)
        if (
            not cast.allowance and a.exact.any()
        ):  # at the reference's own scale, what the type holds stays exact
            loose.radius = np.where(a.exact & (cast.to.store(a.mid) == a.mid), 0, loose.radius)
        return loose
    # Slack would hide real mistakes, so the ends are rounded as the kernel rounds.
    low, high = (cast.to.store(a.mid + side * MARGIN * a.radius) for side in (-1, 1))
    return Bound((low + high) / 2, (high - low) / 2)


# Like any rounding, a cast leaves the true value as it is.
CAST = replace(
    NEG, name="cast", value=_cast_value, bound=_cast_bound, exact=lambda _, __, x: x, scaled=None,
    derivative=None, kind="real", folds=None, copies=False, is_identity=True,
    never_negative=lambda args: args[0].never_negative,
)  # fmt: skip


def narrow(value: Any, allowance: str, *, default: bool = False, any_scale: bool = False) -> Array:
    """The same value, which a kernel may round to the storage type if `allowance` is allowed.

    `any_scale` is for a value that kernels hold times some factor, so that its rounding cannot be foretold.
    """
    if not isinstance(allowance, str) or not allowance:
        raise AuthorError(f'narrow needs a name, as in narrow(x, "scores"), not {allowance!r}')
    return Array(CAST(as_node(value), detail=_Cast(allowance, default, any_scale)))


def maybe_rounded(value: Array, to: FloatType) -> Array:
    """Where the reference's own run rounds. A kernel may do so too, or hold more digits."""
    return Array(CAST(value.node, detail=_Cast("", True, True, to)))


def quantised(value: Array, to: FloatType) -> Array:
    return Array(CAST(value.node, detail=_Cast("", True, False, to)))


def before_storing(node: Node, stored_as: FloatType) -> Node:
    """Without the last casts, which storing the result makes anyway."""
    if node.op is MOVE and node.known is None:
        return MOVE(*(before_storing(each, stored_as) for each in node.args), detail=node.detail)
    if node.op is CAST and node.detail.to in (None, stored_as):
        return before_storing(node.args[0], stored_as)
    return node


def named_casts(nodes: Sequence[Node]) -> list[str]:
    """Those that widen a range the least come first."""
    casts = sorted((node.detail for node in nodes if node.op is CAST), key=lambda cast: cast.any_scale)
    return list(dict.fromkeys(cast.allowance for cast in casts if cast.allowance))


def narrowed(roots: Sequence[Node], policy: Policy) -> Iterator[list[Node]]:
    """Yield the graph with each set of casts that the policy lets a kernel make, the fewest first."""
    casts = [node for node in ancestry(roots) if node.op is CAST and _is_allowed(node.detail, policy)]
    slack = [node for node in casts if node.detail.any_scale]
    optional = [node for node in casts if not node.detail.any_scale]
    counts = range(len(optional) + 1) if len(optional) <= _MOST_COMBINED else (0, 1, len(optional))
    for count in counts:
        for chosen in combinations(optional, count):
            yield _with_casts(roots, {*slack, *chosen}, policy.storage)


def _is_allowed(cast: _Cast, policy: Policy) -> bool:
    return not cast.to and policy.is_narrow and (cast.is_default or cast.allowance in policy.allowed)


def _with_casts(roots: Sequence[Node], made: Collection[Node], storage: FloatType) -> list[Node]:
    def replacement(node: Node, args: list[Node]) -> Node | None:
        if node.op is not CAST or node.detail.to:
            return None
        return CAST(*args, detail=node.detail._replace(to=storage)) if node in made else args[0]

    return rewrite(roots, replacement)
