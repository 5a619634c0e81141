"""numpy's products and linear algebra on traced numbers."""

import re
from collections import namedtuple
from functools import cache, reduce
from math import inf
from typing import Any

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.primitives import TABLE
from judge.tracing import cell_by_cell as cells
from judge.tracing import choices, steps
from judge.tracing.along_axes import matmul, product_noise
from judge.tracing.arrays import (
    FUNCTIONS,
    TracedArray,
    as_array,
    from_floats,
    new_array,
    noise_in,
    stands_for,
    traced,
)
from judge.tracing.number import ONE, made
from judge.tracing.numpy_movements import stack
from judge.tracing.numpy_reductions import mean, total
from judge.tracing.state import run
from judge.tracing.tape import Term

_sqrt = FUNCTIONS["sqrt"]
_Eigen = namedtuple("_Eigen", "eigenvalues eigenvectors")
_Svd = namedtuple("_Svd", "U S Vh")
_LogDet = namedtuple("_LogDet", "sign logabsdet")


@stands_for("tensordot")
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = as_array(a), as_array(b)
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else map(np.atleast_1d, axes)
    count = len(left)
    a, b = FUNCTIONS["moveaxis"](a, left, range(-count, 0)), FUNCTIONS["moveaxis"](b, right, range(count))
    length = int(np.prod(b.shape[:count]))
    return matmul(a.reshape(-1, length), b.reshape(length, -1)).reshape(
        a.shape[: a.ndim - count] + b.shape[count:]
    )


@stands_for("dot")
def _dot(a: Any, b: Any) -> Any:
    a, b = traced(a), traced(b)
    return a * b if not a.ndim or not b.ndim else matmul(a, b) if b.ndim <= 2 else _tensordot(a, b, (-1, -2))


@stands_for("einsum")
def _einsum(subscripts: str, *operands: Any, optimize: Any = None) -> Any:
    """Give all operands the same axes, multiply them, and sum over the letters that the result lacks."""
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    letters = sorted(set(re.findall(r"\w", given)))
    wanted = wanted if arrow else "..." + "".join(each for each in letters if given.count(each) == 1)
    kept = wanted.replace("...", "")
    order = [*kept, *(each for each in letters if each not in kept)]

    def arranged(term: str, x: Any) -> Any:
        own = "".join(each for each in order if each in term)
        spread = (..., *(slice(None) if each in term else None for each in order))
        return as_array(x).gathered(lambda places: np.einsum(f"{term}->...{own}", places)[spread])

    product = reduce(cells.multiply, map(arranged, given.split(","), operands))
    summed = as_array(total(product, tuple(range(len(kept) - len(order), 0))))
    return summed.gathered(lambda places: np.einsum(f"...{kept}->{wanted}", places))


@stands_for("cov")
def _cov(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: Any = None) -> Any:
    parts = [as_array(each) for each in (m, y) if each is not None]
    rows = FUNCTIONS["vstack"]([each if rowvar else each.T for each in parts])
    rows = rows - mean(rows, 1, keepdims=True)
    return (rows @ rows.T / (rows.shape[1] - ((not bias) if ddof is None else ddof))).squeeze()


@stands_for("corrcoef")
def _corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariances = _cov(x, y, rowvar)
    spreads = _sqrt(covariances.diagonal())
    return (covariances / spreads / spreads[:, None]).clip(-1, 1)


@stands_for("norm")
def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x, order = as_array(x), getattr(ord, "mid", ord)
    axes = tuple(range(x.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if order in (None, "fro") or (order, len(axes)) == (2, 1):
        return _sqrt(total(x * x, axes, keepdims=keepdims))
    sizes = cells.absolute(x)
    if len(axes) == 2 and order in (2, "nuc"):
        values = _svd(x, compute_uv=False)
        return values[0] if order == 2 else values.sum()
    if len(axes) == 2:
        sizes = total(sizes, axes[abs(order) != 1], keepdims=True)
    elif abs(order) != inf:
        sums = total(sizes**ord if order else sizes != 0, axes, keepdims=keepdims)
        return sums ** cells.divide(1, ord) if order not in (0, 1) else sums
    return (sizes.max if order > 0 else sizes.min)(axes, keepdims=keepdims)


@stands_for("solve")
def _solve(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    if b.ndim == 1:
        return _solve(a, b[:, None])[..., 0]
    if a.ndim > 2 or b.ndim > 2:
        return stack(
            [
                _solve(*(x[at] if x.ndim > 2 else x for x in (a, b)))
                for at in range(len(max(a, b, key=np.ndim)))
            ]
        )
    inverse = np.linalg.inv(a.mid)  # raises as numpy does
    bound = TABLE["solve"].bound(run.float_type, *(Bound(x.mid.ravel(), x.radius.ravel()) for x in (a, b)))
    mid, radius = bound.mid.reshape(b.shape), bound.radius.reshape(b.shape)
    run.count_array_additions(a.size * b.size)
    run.work += 50 * len(a)
    if not np.isfinite(radius).all():
        run.want_sharp(a.radius.max(), np.abs(a.mid).max())
        run.fault_place = run.fault_place or run.place()
    noise = None
    if run.whole:
        change = noise_in(b) - product_noise(a, from_floats(mid, 0))
        explained = np.abs(inverse) @ (b.radius + a.radius @ np.abs(mid))
        noise = steps.with_fresh([np.tensordot(inverse, change, 1)], radius - explained, radius)
        radius = steps.tightened(mid, radius, noise)
    ids = np.concatenate([a.ids.ravel(), b.ids.ravel()])

    @cache
    def system() -> Term:
        return ("solve", float(len(inverse)), *ids.tolist())

    return new_array(mid, radius, lambda at: ("item", float(at), system()), noise, held=ids.size)


@stands_for("inv")
def _inv(a: Any) -> Any:
    return _solve(a, np.eye(as_array(a).shape[-1]))


def _rank(a: Any) -> Any:
    """A rank that is not full rests on a threshold, which each method sets in its own way."""
    mid = as_array(a).mid
    rank = np.linalg.matrix_rank(mid)
    if np.any(rank < min(mid.shape[-2:])):
        run.report.error_share = inf
    return rank


@stands_for("pinv")
def _pinv(a: Any, rcond: Any = None) -> Any:
    """By the normal equations of the independent columns, whose range is wide enough for other methods."""
    a, independent = as_array(a), list[int]()
    for column in range(a.shape[1]):
        if np.linalg.matrix_rank(a.mid[:, [*independent, column]]) > len(independent):
            independent.append(column)
    basis = a[:, independent]
    inverse = _solve(basis.T @ basis, basis.T)
    if len(independent) == a.shape[1]:
        return inverse
    _rank(a)
    mix = inverse @ a
    return mix.T @ _solve(mix @ mix.T, inverse)


@stands_for("lstsq")
def _lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    a, b = as_array(a), as_array(b)
    rank = _rank(a)
    x = _solve(a.T @ a, a.T @ b) if rank == a.shape[1] else _pinv(a) @ b
    squares = as_array(total((a @ x - b) ** 2, 0)).reshape(-1)
    return x, squares if rank == a.shape[1] < len(a) else squares[:0], rank, _svd(a, compute_uv=False)


@stands_for("vander")
def _vander(x: Any, N: int | None = None, increasing: bool = False) -> Any:
    powers = range(len(x) if N is None else N)
    return stack([cells.power(x, each) for each in (powers if increasing else powers[::-1])], 1)


@stands_for("det")
def _det(a: Any) -> Any:
    if (a := as_array(a)).ndim > 2:
        return stack(list(map(_det, a)))
    rows, product = a.copy(), ONE
    for at in range(len(rows)):
        best = at + int(np.abs(rows.mid[at:, at]).argmax())
        rows[[at, best]] = rows[[best, at]]
        product *= rows[at, at] if best == at else -rows[at, at]
        if rows.mid[at, at]:
            rows[at + 1 :] -= rows[at + 1 :, at, None] / rows[at, at] * rows[at]
    return product


@stands_for("cholesky")
def _cholesky(a: Any) -> Any:
    a = as_array(a)
    lower = from_floats(0 * np.linalg.cholesky(a.mid))  # raises as numpy does
    for at in range(len(a)):
        column = a[at:, at] - lower[at:, :at] @ lower[at, :at]
        lower[at:, at] = column / _sqrt(column[0])
    return lower


def _refined(a: TracedArray, vectors: Any) -> _Eigen:
    """One step of Newton's method from numpy's eigenvectors. It doubles their digits, and can be traced."""
    size, x = len(a), from_floats(vectors, 0)
    # Libraries err in proportion to the whole matrix.
    slack = made(0.0, 4 * size * run.unit * float(np.linalg.norm(a.mid)), ("same", 0.0))
    inner, skew = x.T @ a @ x + slack, np.eye(size) - x.T @ x
    values = inner.diagonal() / (1 - skew.diagonal())
    gaps, is_own = values - values[:, None], np.eye(size, dtype=bool)
    is_close = np.abs(gaps.mid) <= MARGIN * gaps.radius
    turns = (inner + values * skew) / cells.where(is_close, 1, gaps)
    # Equal eigenvalues leave their vectors open.
    turns = cells.where(is_own, skew / 2, cells.where(is_close, made(0.0, 10.0, ("same", 0.0)), turns))
    return _Eigen(values, x + x @ turns)


def _signs(values: TracedArray) -> Any:
    """Either sign of an eigenvector is right."""
    keys = (hash((round(value, 6), at)) for at, value in enumerate(values.mid.tolist()))
    return np.array([choices.choose(key, lambda: 1, lambda taken: [-taken]) for key in keys])


def _eigen(native: Any, a: Any) -> _Eigen:
    a = as_array(a)
    if not np.allclose(a.mid, a.mid.T):
        run.refuse("eigenvalues are followed only for a symmetric matrix")
    return _refined(a, native(a.mid)[1].real)


def _with_signs(found: _Eigen) -> _Eigen:
    return _Eigen(found.eigenvalues, found.eigenvectors * _signs(found.eigenvalues))


@stands_for("svd")
def _svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    a = as_array(a)
    left, _, right = np.linalg.svd(a.mid, full_matrices and compute_uv)
    count = min(a.shape)
    squares, v = _refined(a.T @ a, np.linalg.svd(a.mid, len(a) < a.shape[1])[2].T)
    values = _sqrt(abs(squares[:count]))
    if not compute_uv:
        return values
    signs = _signs(squares)
    is_small = values.mid <= MARGIN * values.radius
    u = from_floats(left) + made(0.0, 10.0, ("same", 0.0))
    known = a @ v[:, :count] * signs[:count] / cells.where(is_small, 1, values)
    u[:, :count] = cells.where(is_small, u[:, :count], known)
    return _Svd(u, values, (v * signs).T[: len(right)])


FUNCTIONS |= {
    "inner": lambda a, b: _tensordot(a, b, (-1, -1)),
    "vdot": lambda a, b: matmul(as_array(a).ravel(), as_array(b).ravel()),
    "outer": lambda a, b: as_array(a).reshape(-1, 1) * as_array(b).ravel(),
    "multi_dot": lambda arrays: reduce(matmul, arrays),
    "matrix_power": lambda a, n: reduce(matmul, [a if n > 0 else _inv(a)] * abs(n), traced(np.eye(len(a)))),
    "matrix_rank": _rank,
    "polyfit": lambda x, y, deg: _lstsq(_vander(x, deg + 1), y)[0],
    "slogdet": lambda a: _LogDet(FUNCTIONS["sign"](det := _det(a)), FUNCTIONS["log"](abs(det))),
    "eigh": lambda a: _with_signs(_eigen(np.linalg.eigh, a)),
    "eig": lambda a: _with_signs(_eigen(np.linalg.eig, a)),
    "eigvalsh": lambda a: _eigen(np.linalg.eigh, a).eigenvalues,
    "eigvals": lambda a: _eigen(np.linalg.eig, a).eigenvalues,
}
