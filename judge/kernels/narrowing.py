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
from judge.numerics.functions import where
from judge.numerics.graph import Node, ancestry, rewrite
from judge.numerics.precisions import FLOAT16, FLOAT32, FloatType
from judge.numerics.primitives import MATMUL, NEG, SUM

# TF32 has 11 bits, but tensor cores may cut the rest off, which errs like rounding to 10.
_TF32 = FLOAT32._replace(name="tf32", bits=10)
# cuBLAS and CUTLASS may split a float32 factor into two TF32 ones. Each split loses up to 4 units, and the
# product of the two small parts, which is left out, up to 16.
_SPLIT_UNITS = 12
# Tensor cores align this many products at most, by their exponents, and cut off what sticks out.
_ALIGNED_TERMS = 32
# Each of so many casts may be made or not. With more, a kernel makes one of them, or all.
_MOST_COMBINED = 4


@dataclass(frozen=True)
class Policy:
    storage: FloatType
    accumulation: FloatType
    result: FloatType
    allowed: frozenset[str] = frozenset()


class _Cast(NamedTuple):
    allowance: str
    is_default: bool
    any_scale: bool
    to: FloatType | None = None  # set once the cast is made


def _cast_value(cast: _Cast, values: Floats) -> Floats:
    return cast.to.store(values) if cast.to else values


def _cast_bound(cast: _Cast, _: FloatType, a: Bound) -> Bound:
    if not cast.to:
        return Bound(a.mid, a.radius)
    if cast.any_scale:
        error = np.asarray(cast.to.unit * np.maximum(a.most, cast.to.tiny))
        error[a.zero], error[a.most > cast.to.largest] = 0, np.inf
        return Bound(a.mid, a.radius + error)
    # Slack would hide real mistakes, so the ends are rounded as the kernel rounds.
    low, high = (cast.to.store(a.mid + side * MARGIN * a.radius) for side in (-1, 1))
    return Bound((low + high) / 2, (high - low) / 2)


# Like any rounding, a cast leaves the true value as it is.
_CAST = replace(
    NEG, name="cast", value=_cast_value, bound=_cast_bound, exact=lambda _, __, x: x, scaled=None,
    derivative=lambda cast, a: (float(cast.any_scale),), kind="real", folds=None, copies=False,
    never_negative=lambda args: args[0].never_negative,
)  # fmt: skip


def _factor_bound(storage: FloatType, accumulation: FloatType, a: Bound) -> Bound:
    if storage is FLOAT32:
        error = np.where(a.exact & (_TF32.store(a.mid) == a.mid), 0, _SPLIT_UNITS * a.most)
    else:
        # A subnormal factor has the exponent of the smallest normal one, so its product is cut off as high.
        error = np.where((a.least < storage.tiny) & ~a.zero, _ALIGNED_TERMS * storage.tiny, 0)
    return Bound(a.mid, a.radius + accumulation.unit * error)


# A factor of a matrix product, as a GPU's tensor cores take it.
_FACTOR = replace(
    _CAST, name="factor", value=lambda _, values: values, bound=_factor_bound, derivative=lambda _, a: (1.0,)
)


def narrow(value: Any, allowance: str, *, default: bool = False, any_scale: bool = False) -> Array:
    """The same value, which a kernel may round to the storage type if `allowance` is allowed.

    `any_scale` is for a value that kernels hold times some factor, so that its rounding cannot be foretold.
    """
    if not isinstance(allowance, str):
        raise AuthorError(f'narrow needs a name, as in narrow(x, "scores"), not {allowance!r}')
    cast, held = _Cast(allowance, default, any_scale), Array(as_node(value))
    if not held.node.holds_infinity:
        return Array(_CAST(held.node, detail=cast))
    # An infinite mask is the same in every type.
    is_finite = (held > -np.inf) & (held < np.inf)
    return where(is_finite, Array(_CAST(where(is_finite, held, 0).node, detail=cast)), held)


def allowances(roots: Sequence[Node]) -> list[str]:
    """The names that mean something for this graph. Those that widen a range the least come first."""
    nodes = ancestry(roots)
    ops = {node.op for node in nodes}
    casts = sorted((node.detail for node in nodes if node.op is _CAST), key=lambda cast: cast.any_scale)
    own = dict.fromkeys(cast.allowance for cast in casts)
    return [*own, *["tf32"] * (MATMUL in ops), *["partial-sums"] * bool({SUM, MATMUL} & ops)]


def narrowed(roots: Sequence[Node], policy: Policy) -> Iterator[list[Node]]:
    """Yield the graph with each set of casts that the policy lets a kernel make, the fewest first."""
    casts = [node for node in ancestry(roots) if node.op is _CAST and _is_allowed(node.detail, policy)]
    slack = [node for node in casts if node.detail.any_scale]
    optional = [node for node in casts if not node.detail.any_scale]
    counts = range(len(optional) + 1) if len(optional) <= _MOST_COMBINED else (0, 1, len(optional))
    for count in counts:
        for chosen in combinations(optional, count):
            yield _with_casts(roots, {*slack, *chosen}, policy)


def on_tensor_cores(roots: Sequence[Node], policy: Policy) -> list[Node] | None:
    """The graph with its matrix products as a GPU may compute them, or None if that changes nothing."""
    if policy.accumulation is not FLOAT32 or policy.storage not in (FLOAT32, FLOAT16):
        return None

    def replacement(node: Node, args: list[Node]) -> Node | None:
        is_product = node.op is MATMUL and all(each.kind == "real" for each in args)
        return MATMUL(*(_FACTOR(each, detail=policy.storage) for each in args)) if is_product else None

    return rewrite(roots, replacement) if any(node.op is MATMUL for node in ancestry(roots)) else None


def _is_allowed(cast: _Cast, policy: Policy) -> bool:
    is_narrower = policy.storage.bits < policy.accumulation.bits
    return is_narrower and (cast.is_default or cast.allowance in policy.allowed)


def _with_casts(roots: Sequence[Node], made: Collection[Node], policy: Policy) -> list[Node]:
    def loosened(node: Node, to: FloatType) -> Node:
        return _CAST(node, detail=_Cast("", False, True, to))

    def replacement(node: Node, args: list[Node]) -> Node | None:
        if node.op is _CAST:
            return _CAST(*args, detail=node.detail._replace(to=policy.storage)) if node in made else args[0]
        if node.op not in (SUM, MATMUL) or node.kind != "real" or not policy.allowed:
            return None
        if node.op is MATMUL and "tf32" in policy.allowed and policy.storage is FLOAT32:
            args = [loosened(each, _TF32) for each in args]
        if not _is_allowed(_Cast("partial-sums", False, True), policy):
            return node.op(*args)
        # However the terms are grouped, rounding each group errs no more than rounding each term.
        return loosened(node.op(loosened(args[0], policy.storage), *args[1:]), policy.storage)

    return rewrite(roots, replacement)
