"""Ranges stay sharp on large tensors, and a default check reaches the fast paths."""

import warnings

import ml_dtypes
import numpy as np
import pytest

import judge
from judge import kernels
from judge.kernels import huge
from kernels import plain
from kernels.plain import failure, widened

pytestmark = pytest.mark.slow

BFLOAT16 = ml_dtypes.bfloat16
SMALL = {"rows": 5, "n": 33}
softmax = widened(plain.softmax)


def normal(*shape, dtype=np.float32, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype(dtype)


def short(values):
    return values.astype(BFLOAT16).astype(np.float32)


def is_wrong(check, *arguments, **options):
    return "but must be" in failure(check, *arguments, **options)


def cut_off(values):
    """To float32, towards zero."""
    near = values.astype(np.float32)
    return np.where(np.abs(near) > np.abs(values), np.nextafter(near, np.float32(0)), near)


def truncating(terms):
    total = np.zeros(len(terms), np.float32)
    for column in terms.T:
        total = cut_off(total.astype(float) + column)
    return total


SUMS = {
    "serial": lambda terms: np.cumsum(terms, -1)[:, -1],
    "pairwise": lambda terms: terms.sum(-1),
    "blocked": lambda terms: np.cumsum(terms.reshape(len(terms), -1, 256), -1)[..., -1].sum(-1),
    "lanes": lambda terms: np.cumsum(terms.reshape(len(terms), -1, 2), 1)[:, -1].sum(-1),
    "truncating": truncating,
}


@pytest.mark.parametrize("order", SUMS)
def test_a_long_sum_passes_in_any_order_on_any_row(order):
    noise, ones = normal(8, 8192), np.ones(8192, np.float32)
    alternating = np.resize(np.float32([1.1, -1.07]), 8192)
    rows = np.vstack([noise, np.sort(noise), 0.1 * ones, 77.7 * ones, alternating, np.abs(noise)])
    kernels.matmul.assert_sound(SUMS[order](rows)[:, None], rows, ones[:, None])
    kernels.operator({"x": "... n"})(lambda x: x.sum(-1)).assert_sound(SUMS[order](rows), rows)


def test_a_long_product_is_sharp():
    a, b = normal(16, 4096), normal(4096, 16)
    assert is_wrong(kernels.matmul.assert_sound, short(a) @ short(b), a, b)
    a, b = normal(16, 16384, dtype=BFLOAT16), normal(16384, 16, dtype=BFLOAT16)
    assert is_wrong(kernels.matmul.assert_sound, widened(np.matmul)(a[:, 16:], b[16:]), a, b)


def test_a_product_may_be_split_in_16_bits_but_not_summed_in_them():
    def in_parts(count, keep):
        def kernel(a, b):
            parts = zip(np.array_split(a, count, 1), np.array_split(b, count), strict=True)
            total = 0
            for left, right in parts:
                total = keep(total + short(left @ right))
            return total

        return widened(kernel)

    options = {"dtype": BFLOAT16, "sizes": {"m": 16, "k": 4096, "n": 16}, "exclude": ["ranks"]}
    kernels.matmul.check(in_parts(8, lambda total: total), **options)
    assert is_wrong(kernels.matmul.check, in_parts(128, short), **options)


@pytest.mark.parametrize("length", [32_000, 393_216])
def test_a_softmax_over_a_vocabulary_is_sharp(length):
    x = normal(1, length)
    kernels.softmax.assert_sound(softmax(x), x)
    assert is_wrong(kernels.softmax.assert_sound, softmax(x) * np.float32(1.02), x)


def test_long_attention_is_sharp():
    q, k, v = (normal(tokens, 64, dtype=BFLOAT16, seed=at) for at, tokens in enumerate((64, 2048, 2048)))
    kernels.attention.assert_sound(
        widened(lambda q, k, v: short(softmax(plain.scores_of(q, k))) @ v)(q, k, v), q, k, v
    )
    assert is_wrong(
        kernels.attention.assert_sound, widened(lambda *a: 1.03 * plain.attention(*a))(q, k, v), q, k, v
    )


@pytest.mark.parametrize("mask", [-np.inf, np.finfo(np.float32).min])
def test_a_masked_row_is_judged(mask):
    x = np.float32([[1, 2, mask, 0.5]])
    for name in ("softmax", "log_softmax"):
        right, check = getattr(plain, name)(x), getattr(kernels, name).assert_sound
        check(right, x)
        for cell, value in ((0, 7), (0, np.nan), (2, 1e-3), (2, np.nan), (2, np.inf)):
            got = right.copy()
            got[0, cell] = value
            assert is_wrong(check, got, x)


def test_too_little_evidence_is_no_verdict():
    a = np.tile(np.float32([1.1, -1.1001]), (1, 2000))
    with pytest.raises(judge.NoVerdict, match="only 0% of y"):
        kernels.matmul.assert_sound(np.zeros((1, 1), np.float32), a, np.ones((4000, 1), np.float32))
    with pytest.raises(judge.NoVerdict):
        kernels.operator({"x": "... n"})(lambda x: x / (x - x)).check(
            np.zeros_like, dtype=np.float32, sizes=SMALL
        )


def test_lost_digits_are_no_excuse_for_nan():
    q, k, v = 1e5 * normal(3, 8, 16)
    assert "must be a number" in failure(kernels.attention.assert_sound, np.full_like(q, np.nan), q, k, v)


def unguarded_online(x):
    """Its first tile may be all -inf."""
    first = x[..., : max(x.shape[-1] // 2, 1)]
    return softmax(x) + 0 * np.exp(first - first.max(-1, keepdims=True)).sum(-1, keepdims=True)


BUFFERS = {}


def into_one_buffer(x):
    BUFFERS.setdefault(x.shape, np.empty_like(x))[...] = softmax(x)
    return BUFFERS[x.shape]


@pytest.mark.parametrize(
    ("kernel", "sizes", "kind"),
    [
        (unguarded_online, SMALL, "masks"),
        (into_one_buffer, SMALL, "reuse"),
        (lambda x: softmax(x) * (x.ndim < 3), SMALL, "ranks"),
        (lambda x: softmax(x) * x.flags.c_contiguous, SMALL, "strides"),
        (lambda x: softmax(x) * (x.shape[-1] != 8192), {"rows": 2}, "model-sizes"),
    ],
)
def test_a_failure_names_its_class_and_the_way_to_leave_that_out(kernel, sizes, kind):
    assert f"exclude=['{kind}']" in failure(kernels.softmax.check, kernel, dtype=np.float32, sizes=sizes)
    kernels.softmax.check(kernel, dtype=np.float32, sizes=sizes, exclude=[kind])


def test_a_kernel_that_raises_on_a_rank_is_not_asked_for_it():
    def kernel(x):
        _, _ = x.shape
        return softmax(x)

    with pytest.warns(UserWarning, match="not to support other ranks, so check skipped"):
        kernels.softmax.check(kernel, dtype=np.float32, sizes=SMALL)


def test_a_huge_tensor_overflows_a_short_offset(monkeypatch):
    def kernel(x):
        offsets = np.arange(x.size).reshape(x.shape) % huge.LEAST_CELLS
        return softmax(x.ravel()[offsets])

    monkeypatch.setattr(huge, "LEAST_CELLS", 1 << 16)
    options = {"dtype": np.float32, "sizes": {"n": 33, "rows": [5, 67]}, "include": ["huge"]}
    kernels.softmax.check(softmax, **options)
    assert "over 2^31 cells" in failure(kernels.softmax.check, kernel, **options)


def test_any_order_of_ties_passes_but_no_other_index():
    top = kernels.operator({"x": "... n"}, results=["values", "indices"])(lambda x: tuple(judge.top_k(x, 2)))
    x, values = np.float32([[5, 1, 5, 5]]), np.float32([[5, 5]])
    top.assert_sound((values, np.array([[3, 0]])), x)
    assert all(is_wrong(top.assert_sound, (values, np.array([each])), x) for each in ([3, 3], [0, 1], [0, 4]))


def flushed(values):
    return np.where(np.abs(values) < 2.0**-14, 0, values).astype(values.dtype)


def rough_tanh(x):
    return np.where(np.abs(x) > 10, np.sign(x), np.tanh(x) * np.float32(1 - 2.0**-11))


sine = kernels.operator({"x": kernels.Tensor("... n", low=-3, high=3)})(lambda x: judge.sin(x))


@pytest.mark.parametrize(
    ("operator", "kernel", "dtype", "allowance"),
    [
        (
            kernels.silu,
            lambda x: x * (1 + rough_tanh(x / 2)) / 2,
            np.float32,
            "fast-tanh",
        ),
        (sine, lambda x: np.sin(x) + np.float32(2.0**-21.5), np.float32, "fast-sine"),
        (kernels.silu, lambda x: flushed(widened(plain.silu)(flushed(x))), np.float16, "flushed-subnormals"),
        (
            kernels.rmsnorm,
            lambda x, w, eps: flushed(widened(plain.rmsnorm)(flushed(x), flushed(w), eps)),
            np.float16,
            "flushed-subnormals",
        ),
        (
            kernels.softmax,
            widened(lambda x: (plain.softmax(x).view(np.int32) & -65536).view(np.float32)),
            BFLOAT16,
            "truncating-store",
        ),
    ],
)
def test_a_hardware_approximation_has_an_allowance_that_the_failure_names(operator, kernel, dtype, allowance):
    assert f"allow=['{allowance}']" in failure(operator.check, kernel, dtype=dtype, sizes=SMALL)
    operator.check(kernel, dtype=dtype, sizes=SMALL, allow=[allowance])


def test_attention_takes_other_lengths_and_fewer_heads():
    def grouped(q, k, v):
        return plain.attention(q, k.repeat(2, -3), v.repeat(2, -3))

    options = {"sizes": {"tokens": 3, "keys": 9, "width": 4}, "batch": {"q": [4], "k": [2], "v": [2]}}
    kernels.attention.check(grouped, dtype=np.float32, **options)
    assert is_wrong(
        kernels.attention.check, lambda q, k, v: grouped(q, k[::-1], v[::-1]), dtype=np.float32, **options
    )


def test_ignored_targets_in_place_kernels_and_mixed_types_can_be_checked():
    options = {"dtype": np.float32, "sizes": SMALL, "include": ["ignored-targets"]}
    kernels.cross_entropy.check(lambda x, at: plain.cross_entropy(x, at.clip(0)) * (at >= 0), **options)
    assert is_wrong(kernels.cross_entropy.check, lambda x, at: plain.cross_entropy(x, at.clip(0)), **options)
    kernels.softmax.check(lambda x: np.copyto(x, softmax(x)), dtype=np.float32, sizes=SMALL, in_place=["x"])
    both = kernels.operator({"x": "... n"}, results=["y", "total"])(lambda x: (x / 3, x.sum(-1)))
    with warnings.catch_warnings(action="error"):
        both.check(
            lambda x: (widened(lambda x: x / 3)(x), x.astype(np.float32).sum(-1)),
            dtype=BFLOAT16,
            sizes=SMALL,
            result_dtype={"total": np.float32},
            strided="rows",
        )


def test_a_spelled_norm_carries_its_fused_form():
    @kernels.operator({"x": "... n"})
    def norm(x):
        centred = x - x.mean(-1, keepdims=True)
        return centred / judge.sqrt((centred**2).mean(-1, keepdims=True) + 1e-5)

    def fused(x):
        scale = 1 / np.sqrt(x.var(-1, keepdims=True) + np.float32(1e-5))
        return x * scale - x.mean(-1, keepdims=True) * scale

    norm.check(fused, dtype=np.float32, sizes={"rows": 5, "n": [4, 33]})


def test_an_array_that_only_has_dlpack_is_read():
    class Foreign:
        def __init__(self, values):
            self.__dlpack__, self.__dlpack_device__ = values.__dlpack__, values.__dlpack_device__

    kernels.softmax.check(lambda x: Foreign(softmax(x)), dtype=np.float32, sizes=SMALL)


def test_jax_works():
    jax = pytest.importorskip("jax")
    for dtype in (np.float32, jax.numpy.float32):
        kernels.softmax.check(jax.nn.softmax, dtype=dtype, sizes=SMALL)
    assert is_wrong(kernels.softmax.check, jax.nn.sigmoid, dtype=jax.numpy.bfloat16, sizes=SMALL)
