"""Products and norms."""

import re
from collections.abc import Sequence
from functools import partial, reduce
from math import inf, prod
from typing import Any

import numpy as np

from judge.compositions.reductions import Axis
from judge.errors import AuthorError
from judge.text import plural

_SUBSCRIPTS = re.compile(r"[a-zA-Z.,]*(->[a-zA-Z.]*)?")


def tensordot(xp: Any, a: Any, b: Any, axes: Any = 2) -> Any:
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else map(np.atleast_1d, axes)
    count = len(left)
    a, b = xp.moveaxis(a, left, range(-count, 0)), xp.moveaxis(b, right, range(count))
    lead, summed, trail = a.shape[: a.ndim - count], b.shape[:count], b.shape[count:]
    if a.shape[len(lead) :] != summed:
        raise AuthorError(f"the shapes {a.shape} and {b.shape} do not fit a product")
    product = xp.matmul(a.reshape(prod(lead), prod(summed)), b.reshape(prod(summed), prod(trail)))
    return product.reshape(lead + trail)


def dot(xp: Any, a: Any, b: Any) -> Any:
    a, b = xp.asarray(a), xp.asarray(b)
    if not a.ndim or not b.ndim:
        return a * b
    return xp.matmul(a, b) if b.ndim <= 2 else xp.tensordot(a, b, (-1, -2))


def inner(xp: Any, a: Any, b: Any) -> Any:
    return xp.tensordot(a, b, (-1, -1)) if xp.ndim(a) and xp.ndim(b) else xp.multiply(a, b)


def vdot(xp: Any, a: Any, b: Any) -> Any:
    return xp.matmul(xp.ravel(a), xp.ravel(b))


def outer(xp: Any, a: Any, b: Any) -> Any:
    return xp.ravel(a)[:, None] * xp.ravel(b)


def vander(xp: Any, x: Any, N: int | None = None, increasing: bool = False) -> Any:
    powers = range(len(x) if N is None else N)
    return xp.stack([xp.power(x, each) for each in (powers if increasing else powers[::-1])], 1)


def polyval(xp: Any, p: Any, x: Any) -> Any:
    x = xp.asarray(x)
    return reduce(lambda total, coefficient: total * x + coefficient, xp.asarray(p), 0 * x)


def einsum(xp: Any, subscripts: str, *operands: Any, optimize: object = None) -> Any:
    """Give all operands the same axes, multiply them, and sum over the letters that the result lacks.

    The range allows for any order, so `optimize` changes nothing.
    """
    terms, wanted = _parsed(subscripts, list(map(xp.shape, operands)))
    letters = sorted(set("".join(terms)) - {"."})
    kept = [each for each in wanted if each != "."]
    order = [".", *kept, *(each for each in letters if each not in kept)]

    def arranged(old: Sequence[str], new: Sequence[str], cells: Any) -> Any:
        # Where einsum sums nothing, it only moves cells.
        labels: Any = ([... if each == "." else letters.index(each) for each in axes] for axes in (old, new))
        return cells.ravel()[np.einsum(np.arange(cells.size).reshape(cells.shape), *labels)]

    factors = []
    for term, operand in zip(terms, operands, strict=True):
        own = xp.movement(partial(arranged, term, [each for each in order if each in f".{term}"]), operand)
        factors.append(
            xp.expand_dims(own, [at - len(order) for at, each in enumerate(order) if each not in f".{term}"])
        )
    total = xp.sum(reduce(xp.multiply, factors), tuple(range(len(kept) - len(letters), 0)))
    return xp.movement(partial(arranged, [".", *kept], wanted), total)


def _parsed(subscripts: object, shapes: Sequence[Sequence[int]]) -> tuple[list[str], str]:
    """Each operand's letters, and the result's. One dot stands for three."""
    if not isinstance(subscripts, str) or not _SUBSCRIPTS.fullmatch(text := subscripts.replace(" ", "")):
        raise AuthorError(f"einsum needs letters first, as in 'ij,jk->ik', not {subscripts!r}")
    given, arrow, wanted = text.replace("...", ".").partition("->")
    terms, letters = given.split(","), sorted(set(given) - set(".,"))
    if len(terms) != len(shapes):
        raise AuthorError(f"the subscripts {subscripts!r} do not fit {plural(len(shapes), 'operand')}")
    if len(set(wanted)) < len(wanted) or set(wanted) - {".", *letters}:
        raise AuthorError(
            f"after the arrow in {subscripts!r}, each letter must be an operand's, and come once"
        )
    sizes: dict[str, int] = {}
    for term, shape in zip(terms, shapes, strict=True):
        before, _, after = term.partition(".")
        for letter, size in (*zip(before, shape, strict=False), *zip(after[::-1], shape[::-1], strict=False)):
            if size != 1 and sizes.setdefault(letter, size) != size:
                raise AuthorError(f"in {subscripts!r}, {letter} has the sizes {sizes[letter]} and {size}")
    return terms, wanted if arrow else "." + "".join(each for each in letters if given.count(each) == 1)


def linalg_multi_dot(xp: Any, arrays: Any) -> Any:
    return reduce(xp.matmul, arrays)


def linalg_inv(xp: Any, a: Any) -> Any:
    return xp.linalg_solve(a, np.eye(xp.shape(a)[-1], dtype=int))


def linalg_matrix_power(xp: Any, a: Any, n: int) -> Any:
    identity = xp.broadcast_to(np.eye(xp.shape(a)[-1], dtype=int), xp.shape(a))
    return reduce(xp.matmul, [a if n >= 0 else xp.linalg_inv(a)] * abs(n), identity)


def linalg_norm(xp: Any, x: Any, ord: Any = None, axis: Axis = None, keepdims: bool = False) -> Any:
    """Any of numpy's norms that needs no singular values."""
    sizes = xp.absolute(x)
    axes = tuple(range(sizes.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    order = ord if isinstance(ord, str | None | int | float) else float(xp.estimate(ord))
    if order is None or (order, len(axes)) in ((2, 1), ("fro", 2)):
        return xp.sqrt(xp.sum(sizes * sizes, axes, keepdims=keepdims))
    if len(axes) == 2 and order in (1, -1, inf, -inf):
        sizes = xp.sum(sizes, axes[0] if order in (1, -1) else axes[1], keepdims=True)
    elif len(axes) != 1 or isinstance(order, str):
        raise AuthorError(
            f"there is no norm of order {ord!r} over {len(axes)} axes. A matrix has 'fro', 1 and inf"
        )
    elif order == 0:
        return xp.asarray(xp.count_nonzero(sizes, axes, keepdims=keepdims))
    elif abs(order) != inf:
        total = xp.sum(sizes**ord, axes, keepdims=keepdims)
        return total if order == 1 else total ** xp.divide(1, ord)
    return (xp.max if float(order) > 0 else xp.min)(sizes, axes, keepdims=keepdims)
