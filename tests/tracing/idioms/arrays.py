import io
import json
import math
import sys

import numpy as np
import numpy.linalg as la
import numpy.typing as npt
from numpy import exp
from numpy.lib.stride_tricks import sliding_window_view

words = sys.stdin.read().split()
x = np.array(words, dtype=float)
m = x.reshape(2, 3)
s = m @ m.T + np.eye(2)
k = np.array([2, 0, 1, 0, 2, 2])


def show(*values: npt.NDArray[np.float64]):
    print(*(np.asarray(each).tolist() for each in values))


# Each statement from here on stands alone.
show(x + 1, 1 - x, x * x, x / 3, 1 / x, x**2, 2**x, x // 0.7, x % 0.7, -x, abs(x), x > 0, x * k, k * 0.1)
show(k / 3, k**0.5, k.mean(), k.std(), k.var(ddof=1), k.astype(float) / 7, k.sum() / 7, k[0] / 3, k @ x)
show(np.sqrt(k), np.exp(k), np.log(k + 1), np.mean(k), np.mean(k == 2), (k == 2).mean(), np.median(k))
show(k.dot(x), np.dot(k, k), np.true_divide(k, 3), np.average(k), np.linalg.norm(k), np.percentile(k, 30))
show(np.array([[1, 2.5], [3, 4]]), np.asarray(words).astype(np.float64), np.array(list(map(float, words))))
show(np.zeros((1, 2)), np.ones(2) / 3, np.full(2, 0.1), np.full(2, 7), np.eye(2), np.identity(1), np.empty(0))
show(np.zeros_like(m), np.ones_like(k), np.zeros_like(k, dtype=float) + 0.1, np.full_like(x, 0.3))
show(np.zeros(2, dtype=int), np.zeros_like(x, dtype=bool), np.full(2, -np.inf) < 0, np.zeros(2, np.float64))
show(np.arange(3), np.arange(0, 1, 0.3), np.arange(3, dtype=float) / 7, np.linspace(0, 1, 4), np.arange(3.0))
show(np.fromstring(" ".join(words), sep=" "), np.loadtxt(io.StringIO("0.1 2\n3 4.7")), np.float64("0.1") * 3)
show(np.fromiter(map(float, words), float), np.fromiter(words, dtype=np.float64, count=2), np.array(x[0]))
show(np.array([w.encode() for w in words], dtype=float), np.array(json.loads("[[1, 0.1]]"), dtype="float64"))
show(x[1:4], x[::-1], x[x > 0], x[k], m[:, 0], m[..., None], m[[1, 0]][:, [0, 2]], m[np.ix_([0], [1, 2])])
show(m.T, m.ravel(), m.flatten(), m.reshape(-1, 2), m.transpose(1, 0), m[None].squeeze(), m[:, np.newaxis])
show(m.shape, m.ndim, m.size, len(m), m.dtype == np.float64, x[0].item(), float(x[1]), int(x[0]), x[:1].item())
show(np.hstack([m, m]), np.vstack((x, k)), np.concatenate([x, [1]]), np.stack([x, x], 1), np.c_[np.ones(2), m])
show(np.r_[0, x], np.column_stack([k, x]), np.append(x, 1), np.insert(m, 0, 1, axis=1), np.delete(x, 1))
show(np.tile(x, 2), np.repeat(x, 2), np.roll(x, 1), np.flip(m), np.split(x, 2), np.block([[s, s]]))
show(np.pad(m, 1), np.pad(m, ((0, 0), (1, 1)), mode="edge"), np.pad(x, 1, "constant", constant_values=0.1))
show(np.diag(x[:2]), np.diag(s), np.trace(s), np.triu(s, 1), np.tril(np.ones((2, 2))), np.diff(x))
show(x.sum(), m.sum(0), m.sum(axis=1, keepdims=True), np.sum(m), sum(m), np.sum([0.1, 0.2]), x.prod())
show(m.mean(0), m.std(1), np.var(m, ddof=1), x.cumsum(), np.cumprod(x), np.average(x, weights=k), np.ptp(x))
show(m.max(), m.min(1), np.max(m, axis=-1, keepdims=True), x.argmax(), m.argmin(0), np.argmin(list(x)))
show(np.maximum(x, 0), np.minimum(0, x), np.clip(x, -1, 1), x.clip(0), np.where(x > 0, x, 0.1 * x), max(x))
show(np.where(x > 0), np.where(x > 0, 1, -1), np.where(k > 0, 1.0, 0.0), (x > 0).astype(float), np.sign(x))
show(exp(x), np.tanh(x), np.log(abs(x)), np.log2(abs(x)), np.sqrt(abs(x)), np.square(x), np.power(x, 3))
show(np.sin(x), np.cos(x), np.arctan2(x, 2), np.log1p(abs(x)), np.logaddexp(0, x), np.pi * x, np.e, np.exp(1))
show(np.round(x / 7, 2), (x / 7).round(3), np.rint(x), np.floor(x).astype(int), x.astype(int), np.ceil(x[0]))
show(np.sort(x), np.argsort(-x), x.argsort()[::-1], np.lexsort((x, k)), np.sort(m, axis=0), sorted(x))
show(np.unique(x), *np.unique(k, return_counts=True), *np.unique(x, return_inverse=True), np.unique(m, axis=0))
show(np.bincount(k), np.bincount(k, weights=x), np.bincount(k) / 6, np.searchsorted(np.sort(x), 0.5))
show(np.median(x), np.median(m, axis=0), np.percentile(x, [25, 75]), np.quantile(x, 0.3), *np.histogram(x, 2))
show(np.sort(np.argpartition(x, 2)[:2]), np.digitize(x, [0, 1]), np.interp(0.5, [0, 3], x[:2]), np.isin(x, x))
show(np.any(x > 3), (x > -9).all(), np.count_nonzero(x), np.allclose(x, x + 1), np.array_equal(x, x.copy()))
show(np.isnan(x), np.isfinite(x).all(), np.nan_to_num(x), np.nanmean([x[0], np.nan]), np.nonzero(x)[0])
show(np.dot(m, m.T), x.dot(x), np.outer(x[:2], k), np.matmul(s, m), np.inner(x, x), np.kron(s, s))
show(np.einsum("ij,kj->ik", m, m), np.einsum("ii", s), np.einsum("i,i->", x, x), np.tensordot(m, m, 2))
show(m[None] @ m.T[None], np.cross(m[0], m[1]), np.convolve(x, x[:2], "valid"), np.correlate(x, x[:2]))
show(la.norm(x), la.norm(m, axis=1, keepdims=True), la.norm(x, 1), la.norm(m, "fro"), la.norm(x, np.inf))
show(la.solve(s, x[:2]), la.inv(s), la.det(s), la.pinv(m), la.lstsq(m.T, x[:3], rcond=None)[0], la.slogdet(s))
show(la.cholesky(s), la.eigvalsh(s), la.svd(m, compute_uv=False), la.matrix_power(s, 2), np.cov(m))
show(np.corrcoef(m), np.polyfit(k, x, 1), np.polyval(x[:3], 0.3), la.matrix_rank(s), la.inv([[1, 2], [3, 5]]))
show(sliding_window_view(x, 3).mean(-1), np.apply_along_axis(np.sum, 0, m), np.vectorize(math.erf)(x))
show(np.take_along_axis(m, m.argsort(1), 1), *np.meshgrid(x[:2], k[:2]), np.eye(3)[k], np.expand_dims(x, 0))
show(np.add.reduce(x), np.maximum.accumulate(x), np.subtract.outer(x[:2], x[:2]), np.logaddexp.reduce(x))
show(np.divide(x, k, out=np.zeros(6), where=k != 0), np.divide(k, k, out=np.zeros(6), where=k != 0))
show(np.random.RandomState(0).permutation(6), np.random.default_rng(1).normal(0, 0.1, 2) / 3)
show(np.random.seed(4), np.random.randn(2) * 0.01, np.random.permutation(x), np.random.choice(6, 2, False))
show(np.finfo(float).eps + x[0], np.finfo(np.float64).tiny < x, np.iinfo(np.int64).max, np.issubdtype(x.dtype, np.floating))
show(isinstance(x, np.ndarray), isinstance(x[0], (float, np.floating)), np.isscalar(x[0]), np.isscalar(x))
show(np.exp(np.where(x > 0, x, -np.inf)), np.exp(x + np.triu(np.full((6, 6), -1e9), 1)).sum(1))
show(np.where(k > 0, k * np.log(k / 7), 0), np.max(np.log(k / 7)), np.where(k > 0, x / k, 0))
show([v * 2 for v in x], [i for i, v in enumerate(x) if v > 0], list(zip(*m)), math.sqrt(x[0]), round(x[0], 1))
show(np.select([x > 1, x < 0], [x, -x], 0.1), np.fromfunction(lambda i: i * 0.1, (2,)), np.nanargmax(x))
show(np.array([1, 2]) * x[0], x[0] * np.array([1, 2]), [1, 2] @ m, np.int64(3) * x[0], np.int64(3) / np.int64(7))
show(np.mean([m, m], axis=0), np.sum([[1, 2], [3, 4]], axis=0), np.abs(-3), k.sum(dtype=float) * 0.1)
show(np.unravel_index(m.argmax(), m.shape), np.argwhere(m > 0), np.round(np.int64(7) / 3, 2), x.astype(str))
show(np.mean(x[:1]), np.std(np.full(3, 0.5)), np.zeros((0, 2)).sum(0), np.array([]).size, la.norm(x - x))
print(x / 7, m, np.round(x / 7, 3), np.array2string(x / 7, precision=2, separator=", "), k / 4, x[0] / 7)
print(" ".join(map(str, np.round(x / 7, 4))), json.dumps(np.round(m / 7, 2).tolist()), f"{x.sum():.3f}")
print("%.3f %.3f" % tuple(x[:2]), f"{np.array(x[0]):.2f}", "%.2f" % x[:1].sum())
print(np.array2string(x, formatter={"float_kind": "{:.2f}".format}))
np.savetxt(sys.stdout, m / 7, fmt="%.4f")

if True:
    y = np.zeros((2, 3))
    y[0] = x[:3]
    y[y < 0] = 0.1
    y[:, 1] += 0.3
    view = y[1]
    view -= x[3:]
    y /= y.sum(axis=1, keepdims=True)
    y[0, 0] *= 2
    y[[0, 1]] = y[[1, 0]]
    y.flat[2] = 0.7
    np.fill_diagonal(y, 0.9)
    show(y, view)

if True:
    y, counts = np.zeros(3), np.zeros(3, int)
    np.add.at(y, k, x)
    np.add.at(counts, k, 1)
    np.maximum(y, 0, out=y)
    counts[0] = x[0]
    counts[1:] = x[:2]
    y.sort()
    show(y / counts.clip(1), counts)

if True:
    y = np.empty((2, 2))
    y[0] = words[:2]
    y[1] = [1, 2]
    y.shape = (4,)
    np.random.RandomState(1).shuffle(y)
    show(y)

with np.errstate(divide="ignore"):
    show(np.exp(np.log(k / 7) + 1))

try:
    la.inv(np.ones((2, 2)))
except la.LinAlgError:
    print("singular")
