"""numpy's factorisations on traced numbers. Each looks at its numbers for pivots, or for a start."""

from collections import namedtuple
from functools import cache
from math import inf
from typing import Any

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.choice_bounds import MARGIN
from judge.numerics.primitives import TABLE
from judge.tracing import cell_by_cell as cells
from judge.tracing import choices, steps
from judge.tracing.along_axes import product_noise
from judge.tracing.arrays import (
    TracedArray,
    as_array,
    from_floats,
    new_array,
    noise_in,
    stands_for,
    xp,
)
from judge.tracing.number import ONE, made
from judge.tracing.state import run
from judge.tracing.tape import Term

# Past this condition number, the normal equations lose more than half of all digits.
_WELL_CONDITIONED = 1e4
_Eigen = namedtuple("_Eigen", "eigenvalues eigenvectors")
_Svd = namedtuple("_Svd", "U S Vh")
_LogDet = namedtuple("_LogDet", "sign logabsdet")


@stands_for("linalg_solve")
def _solve(a: Any, b: Any) -> Any:
    a, b = as_array(a), as_array(b)
    if b.ndim == 1:
        return _solve(a, b[:, None])[..., 0]
    if a.ndim > 2 or b.ndim > 2:
        return xp.stack(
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


def _rank(a: Any) -> Any:
    """A rank that is not full rests on a threshold, which each method sets in its own way."""
    mid = as_array(a).mid
    rank = np.linalg.matrix_rank(mid)
    if np.any(rank < min(mid.shape[-2:])):
        run.report.error_share = inf
    return rank


def _fit(a: TracedArray, b: Any) -> Any:
    """Least squares, for independent columns.

    While the normal equations do well, their range is taken, since many programs use them.
    """
    if np.linalg.cond(a.mid / np.linalg.norm(a.mid, axis=0)) < _WELL_CONDITIONED:
        return _solve(a.T @ a, a.T @ b)
    # Any such matrix gives the same result, so it counts as exact. This one makes the columns orthogonal.
    turn = from_floats(np.linalg.inv(np.linalg.qr(a.mid, "r")), 0)
    basis = a @ turn
    return turn @ _solve(basis.T @ basis, basis.T @ b)


@stands_for("linalg_pinv")
def _pinv(a: Any) -> Any:
    a, independent = as_array(a), list[int]()
    for column in range(a.shape[1]):
        if np.linalg.matrix_rank(a.mid[:, [*independent, column]]) > len(independent):
            independent.append(column)
    inverse = _fit(a[:, independent], np.eye(len(a), dtype=int))
    if len(independent) == a.shape[1]:
        return inverse
    _rank(a)
    mix = inverse @ a
    return mix.T @ _solve(mix @ mix.T, inverse)


@stands_for("linalg_lstsq")
def _lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    if rcond is not None and rcond != -1:
        raise NotImplementedError("rcond")
    a, b = as_array(a), as_array(b)
    rank = _rank(a)
    x = _fit(a, b) if rank == a.shape[1] else _pinv(a) @ b
    squares = as_array(xp.sum((a @ x - b) ** 2, 0)).reshape(-1)
    return x, squares if rank == a.shape[1] < len(a) else squares[:0], rank, _svd(a, compute_uv=False)


@stands_for("polyfit")
def _polyfit(x: Any, y: Any, deg: int) -> Any:
    powers = xp.vander(x, deg + 1)
    scales = 2.0 ** np.rint(np.log2(np.linalg.norm(powers.mid, axis=0) + run.tiny))  # as numpy does
    return (_lstsq(powers / from_floats(scales), y)[0].T / from_floats(scales)).T


@stands_for("linalg_det")
def _det(a: Any) -> Any:
    if (a := as_array(a)).ndim > 2:
        return xp.stack(list(map(_det, a)))
    rows, product = a.copy(), ONE
    for at in range(len(rows)):
        best = at + int(np.abs(rows.mid[at:, at]).argmax())
        rows[[at, best]] = rows[[best, at]]
        product *= rows[at, at] if best == at else -rows[at, at]
        if rows.mid[at, at]:
            rows[at + 1 :] -= rows[at + 1 :, at, None] / rows[at, at] * rows[at]
    return product


@stands_for("linalg_cholesky")
def _cholesky(a: Any) -> Any:
    a = as_array(a)
    lower = from_floats(0 * np.linalg.cholesky(a.mid))  # raises as numpy does
    for at in range(len(a)):
        column = a[at:, at] - lower[at:, :at] @ lower[at, :at]
        lower[at:, at] = column / xp.sqrt(column[0])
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


@stands_for("linalg_svd")
def _svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    a = as_array(a)
    left, _, right = np.linalg.svd(a.mid, full_matrices and compute_uv)
    count = min(a.shape)
    squares, v = _refined(a.T @ a, np.linalg.svd(a.mid, len(a) < a.shape[1])[2].T)
    values = xp.sqrt(abs(squares[:count]))
    if not compute_uv:
        return values
    signs = _signs(squares)
    is_small = values.mid <= MARGIN * values.radius
    u = from_floats(left) + made(0.0, 10.0, ("same", 0.0))
    known = a @ v[:, :count] * signs[:count] / cells.where(is_small, 1, values)
    u[:, :count] = cells.where(is_small, u[:, :count], known)
    return _Svd(u, values, (v * signs).T[: len(right)])


xp.enter({
    "linalg_matrix_rank": _rank,
    "linalg_slogdet": lambda a: _LogDet(xp.sign(det := _det(a)), xp.log(abs(det))),
    "linalg_eigh": lambda a: _with_signs(_eigen(np.linalg.eigh, a)),
    "linalg_eig": lambda a: _with_signs(_eigen(np.linalg.eig, a)),
    "linalg_eigvalsh": lambda a: _eigen(np.linalg.eigh, a).eigenvalues,
    "linalg_eigvals": lambda a: _eigen(np.linalg.eig, a).eigenvalues,
})  # fmt: skip
