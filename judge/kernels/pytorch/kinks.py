"""At a kink any subgradient is right, so in a gradient even an exact tie is a close choice."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from judge.kernels.hardware import HAIR
from judge.numerics.array import Array
from judge.numerics.bound import Bound
from judge.numerics.functions import ones, sort
from judge.numerics.primitives import NEG

_IN_BACKWARD = ContextVar("in_backward", default=False)

_BLURRED = replace(
    NEG, name="blurred", value=lambda x: x, bound=lambda _, x: Bound(x.mid, x.radius + HAIR),
    exact=lambda _, x: x, scaled=None, derivative=None, folds=None, copies=False, is_identity=True,
)  # fmt: skip


@contextmanager
def in_backward() -> Iterator[None]:
    token = _IN_BACKWARD.set(True)
    try:
        yield
    finally:
        _IN_BACKWARD.reset(token)


def blurred(x: Array) -> Array:
    """For a value that is about to be compared."""
    return Array(_BLURRED(x.node)) if _IN_BACKWARD.get() and x.node.kind == "real" else x


def winners(rows: Array) -> Array:
    """Where each row has its maximum. Only one that comes twice is in doubt."""
    if rows.shape[-1] == 1:
        return ones(rows.shape) > 0
    ordered = sort(rows)
    return blurred(rows) >= (ordered[..., -1:] + ordered[..., -2:-1]) / 2
