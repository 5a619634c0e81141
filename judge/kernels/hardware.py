"""The bound pass for kernels: estimates for long sums, open ties, and what hardware may approximate."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from judge.kernels import long_sums
from judge.kernels.narrowing import CAST, Policy, loosened, named_casts
from judge.numerics.bound import Bound
from judge.numerics.bound_pass import BoundPass
from judge.numerics.graph import Node, ancestry
from judge.numerics.precisions import FLOAT16, FLOAT32, FloatType
from judge.numerics.primitives import (
    ADD,
    ARGSORT,
    COS,
    MATMUL,
    SIGMOID,
    SIN,
    SUM,
    TANH,
    WHERE,
    WITH_ROUNDINGS,
)
from judge.numerics.ranges import SAFETY
from judge.numerics.smooth_bounds import LIBRARY_UNITS

# TF32 has 11 bits, but tensor cores may cut the rest off, which errs like rounding to 10.
_TF32 = FLOAT32._replace(name="tf32", bits=10)
# cuBLAS and CUTLASS may split a float32 factor into two TF32 ones. Each split loses up to 4 units, and the
# product of the two small parts, which is left out, up to 16.
_SPLIT_UNITS = 12
# Tensor cores align this many products at most, by their exponents, and cut off what sticks out.
_ALIGNED_TERMS = 32
# NVIDIA's tanh.approx errs by this share of its value, and __sinf by this much for each half turn.
_FAST_TANH, _FAST_SINE = 2.0**-11, 2.0**-21.41
# Below this, tanh(x / 2) is -1 in every type.
_SATURATED = -40
# A mask of the type's least number survives one more addition or scaling, or becomes -inf, which is as good.
_ROOM_FOR_MASKS = 4
FLUSHING, TRUNCATING = "flushed-subnormals", "truncating-store"
HAIR = 1e-300  # a radius that only opens an exact tie

Rule = Callable[..., Bound]


def allowances(roots: Sequence[Node], policy: Policy) -> list[str]:
    """The names that mean something for this graph. Those that widen a range the least come first."""
    nodes = ancestry(roots)
    ops = {node.op for node in nodes}
    hardware = {
        "fast-sine": ops & {SIN, COS},
        "fast-tanh": ops & {TANH, SIGMOID},
        FLUSHING: FLOAT16 in (policy.storage, *policy.results),
        TRUNCATING: True,
    }
    sums = {"tf32": MATMUL in ops, "partial-sums": ops & {SUM, MATMUL}}
    return [*filter(hardware.get, hardware), *named_casts(nodes), *filter(sums.get, sums)]


def _with_error(bound: Bound, error: object) -> Bound:
    return Bound(bound.mid, bound.radius + np.asarray(error))


class KernelPass(BoundPass):
    """`is_rewritten` adds the errors of the usual other ways to compute a step, such as a GPU's."""

    def __init__(self, policy: Policy, *, is_rewritten: bool = False) -> None:
        super().__init__(policy.accumulation)
        self._policy, self._is_rewritten = policy, is_rewritten

    def _applied(self, node: Node, float_type: FloatType, args: list[Bound]) -> Bound:
        if node.op in (ADD, WITH_ROUNDINGS):
            float_type = float_type._replace(
                largest=min(_ROOM_FOR_MASKS * float_type.largest, np.finfo(float).max)
            )
        if rule := self._rule(node):
            node = replace(node, op=replace(node.op, bound=rule))
        bound = super()._applied(node, float_type, args)
        if FLUSHING in self._policy.allowed and (node.op is CAST or not node.args):
            return _with_error(bound, np.where(bound.least < FLOAT16.tiny, bound.size / SAFETY, 0))
        return bound

    def _rule(self, node: Node) -> Rule | None:
        if node.op is ARGSORT:
            return _in_any_order_of_ties
        if node.kind != "real":
            return None
        if node.op is MATMUL:
            # A fused kernel has attention's weights, and splits no sum in 16 bits.
            has_weights = any(each.op is CAST and each.detail.allowance for each in node.args)
            return partial(self._product, may_split=not has_weights)
        if node.op is SUM:
            return self._total
        if node.op is WHERE:
            return _between_both
        return partial(self._library_function, node) if node.op in (SIN, COS, TANH, SIGMOID) else None

    def _library_function(self, node: Node, float_type: FloatType, x: Bound) -> Bound:
        bound, allowed = node.op.bound(float_type, x), self._policy.allowed
        if node.op in (SIN, COS):
            return _with_error(bound, ("fast-sine" in allowed) * _FAST_SINE * np.maximum(x.most / np.pi, 1))
        share = _FAST_TANH if "fast-tanh" in allowed else 0.0
        if node.op is TANH:
            return _with_error(bound, share * bound.size)
        if self._is_rewritten:  # as (1 + tanh(x / 2)) / 2
            share += (LIBRARY_UNITS + 1) * float_type.unit
        return _with_error(bound, np.where(x.high < _SATURATED, bool(share) * bound.size, share / 2))

    def _has_narrow_parts(self) -> bool:
        return "partial-sums" in self._policy.allowed and self._policy.is_narrow

    def _total(self, float_type: FloatType, a: Bound) -> Bound:
        if not self._has_narrow_parts():
            return long_sums.total(float_type, a)
        # However the terms are grouped, rounding each group errs no more than rounding each term.
        storage = self._policy.storage
        return loosened(SUM.bound(float_type, loosened(a, storage)), storage)

    def _product(self, float_type: FloatType, a: Bound, b: Bound, *, may_split: bool) -> Bound:
        policy = self._policy
        if self._has_narrow_parts():
            return loosened(MATMUL.bound(float_type, loosened(a, policy.storage), b), policy.storage)
        if "tf32" in policy.allowed and policy.storage is FLOAT32:
            a, b = loosened(a, _TF32), loosened(b, _TF32)
        if not self._is_rewritten or policy.accumulation is not FLOAT32:
            return long_sums.product(float_type, a, b).bound
        bound, partial_sums = long_sums.product(float_type, self._factor(a), self._factor(b))
        if not (policy.is_narrow and may_split and a.mid.shape[-1] >= long_sums.LONG):
            return bound
        # cuBLAS splits a long product into a few parts, and by default holds those in the storage type.
        size, terms = a.size @ b.size, bound.terms
        is_held = policy.storage.holds(size, terms.step)
        return _with_error(bound, policy.storage.unit * np.minimum(partial_sums, size) * ~is_held)

    def _factor(self, a: Bound) -> Bound:
        """As tensor cores take it."""
        storage = self._policy.storage
        if storage is FLOAT32:
            error = np.where(a.exact & (_TF32.store(a.mid) == a.mid), 0, _SPLIT_UNITS * a.most)
        elif storage is FLOAT16:
            # A subnormal factor has the least normal exponent, so its product is cut off as high.
            error = np.where((a.least < storage.tiny) & ~a.zero, _ALIGNED_TERMS * storage.tiny, 0)
        else:
            return a
        return replace(_with_error(a, FLOAT32.unit * error), never_negative=a.never_negative)


def _in_any_order_of_ties(float_type: FloatType, a: Bound) -> Bound:
    return ARGSORT.bound(float_type, _with_error(a, HAIR))


def _between_both(float_type: FloatType, condition: Bound, yes: Bound, no: Bound) -> Bound:
    """An open choice is centred, so that the range at a kink holds little but the subgradients."""
    bound = WHERE.bound(float_type, condition, yes, no)
    if condition.exact.all():
        return bound
    is_open = ~condition.exact & (bound.radius < np.inf)
    radius = np.abs(yes.mid - no.mid) / 2 + np.maximum(yes.radius, no.radius)
    return Bound(
        np.where(is_open, yes.mid / 2 + no.mid / 2, bound.mid), np.where(is_open, radius, bound.radius)
    )
