"""Sound kernels pass, and those with one mistake fail."""

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from judge import kernels
from kernels import plain
from kernels.plain import failure, widened

BFLOAT16 = ml_dtypes.bfloat16
TYPES = [np.float64, np.float32, np.float16, BFLOAT16]
NAMES = [name for name in kernels.__all__ if isinstance(getattr(kernels, name), kernels.Operator)]
SIZES = {
    "matmul": {"m": 3, "k": 67, "n": 7},
    "attention": {"tokens": 9, "width": 7},
    "causal_attention": {"tokens": 9, "width": 7},
    "causal_padded_softmax": {"sequences": 2, "heads": 2, "tokens": 7},
}


def small(name):
    return SIZES.get(name, {"rows": 7, "n": 67})


@pytest.mark.parametrize("name", NAMES)
def test_a_plain_kernel_passes(name):
    """PyTorch's tests take every operator through every type."""
    dtype = TYPES[NAMES.index(name) % len(TYPES)]
    getattr(kernels, name).check(widened(getattr(plain, name)), dtype=dtype, sizes=small(name))


@pytest.mark.parametrize("name", ["masked_rmsnorm", "causal_padded_softmax"])
def test_a_result_that_is_a_thousandth_too_large_fails(name):
    def scaled(*arguments):
        results = getattr(plain, name)(*arguments)
        return (*results[:-1], results[-1] * 1.001) if isinstance(results, tuple) else results * 1.001

    assert "ulps too" in failure(
        getattr(kernels, name).check, widened(scaled), dtype=np.float32, sizes=small(name)
    )


def online_softmax(x):
    peak, total = np.full_like(x[:, :1], -np.inf), 0
    for column in (x * np.float32(np.log2(np.e))).T[:, :, None]:
        higher = np.maximum(peak, column)
        peak, total = higher, total * np.exp2(peak - higher) + np.exp2(column - higher)
    return np.exp2(x * np.float32(np.log2(np.e)) - peak) * (1 / total)


def softmax_by_logsumexp(x):
    peak = x.max(-1, keepdims=True)
    return np.exp(x - (peak + np.log(np.exp(x - peak).sum(-1, keepdims=True))))


def welford_layernorm(x, w, b, eps):
    mean = squares = np.zeros_like(x[:, :1])
    for count, column in enumerate(x.T[:, :, None], 1):
        step = column - mean
        mean = mean + step / count
        squares = squares + step * (column - mean)
    scale = 1 / np.sqrt(squares / x.shape[1] + eps)
    return (x * scale - mean * scale) * w + b


def short(values):
    return values.astype(BFLOAT16).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "function", "dtype"),
    [
        ("softmax", online_softmax, np.float32),
        ("softmax", softmax_by_logsumexp, np.float32),
        ("layernorm", welford_layernorm, np.float32),
        ("rmsnorm", lambda x, w, eps: short(plain.rmsnorm(x, 1, eps)) * w, BFLOAT16),
        ("attention", lambda q, k, v: short(plain.softmax(plain.scores_of(q, k))) @ v, BFLOAT16),
    ],
)
def test_the_usual_forms_and_casts_pass(name, function, dtype):
    getattr(kernels, name).check(
        widened(function), dtype=dtype, sizes=small(name), exclude=["masks", "ranks"]
    )


@pytest.mark.parametrize(
    ("name", "function", "dtype", "allowance"),
    [
        ("rmsnorm", lambda x, w, eps: x * short((np.mean(x * x, -1, keepdims=True) + eps) ** -0.5) * w,
         BFLOAT16, "reciprocal-root"),
        ("attention", lambda q, k, v: plain.softmax(short(plain.scores_of(q, k))) @ v, BFLOAT16, "scores"),
        ("matmul", lambda a, b: short(a[:, :32] @ b[:32]) + short(a[:, 32:] @ b[32:]), BFLOAT16,
         "partial-sums"),
        ("matmul", lambda a, b: (a.view(np.int32) & -8192).view(np.float32) @ b, np.float32, "tf32"),
    ],
)  # fmt: skip
def test_another_cast_fails_until_it_is_allowed_by_name(name, function, dtype, allowance):
    check, options = getattr(kernels, name).check, {"dtype": dtype, "sizes": small(name)}
    assert f"allow=['{allowance}']" in failure(check, widened(function), **options)
    check(widened(function), allow=[allowance], **options)


def test_q_may_be_scaled_first_even_where_its_products_would_cancel_exactly():
    q, k, v = np.float32([[[3001, -3000, 0], [0, 0, 0]], [[1, 1, 0], [0, 0, 0]], np.eye(2, 3)])
    kernels.attention.assert_sound(plain.softmax(q * 3**-0.5 @ k.T) @ v, q, k, v)


def test_the_accumulation_type_is_separate():
    options = {"dtype": np.float16, "sizes": {"rows": 3, "n": 7}}
    assert failure(kernels.softmax.check, plain.softmax, **options)
    kernels.softmax.check(plain.softmax, accumulate=np.float16, **options)


def one_pass_layernorm(x, w, b, eps):
    mean = x.mean(-1, keepdims=True)
    return (x - mean) / np.sqrt(np.maximum((x * x).mean(-1, keepdims=True) - mean * mean, 0) + eps) * w + b


def weakly_masked(q, k, v):
    return plain.softmax(np.where(np.tri(len(q), dtype=bool), plain.scores_of(q, k), -1e4)) @ v


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("layernorm", one_pass_layernorm),
        ("causal_attention", weakly_masked),
        ("log_softmax", lambda x: np.log(plain.softmax(x))),
        ("silu", lambda x: x * np.exp(x) / (1 + np.exp(x))),
    ],
)
def test_the_hard_inputs_expose_what_normal_ones_hide(name, function):
    check, options = getattr(kernels, name).check, {"dtype": BFLOAT16, "sizes": small(name)}
    check(widened(function), case=0, **options)
    assert failure(check, widened(function), **options)


def test_indices_fall_on_the_edges_of_tiles():
    def kernel(logits, target):
        return plain.cross_entropy(logits, target - ((target > 0) & (target % 1024 == 0)))

    assert failure(kernels.cross_entropy.check, kernel, dtype=np.float32, sizes={"rows": 8, "n": 2500})


def test_a_default_check_finds_three_terms_lost_of_4099():
    message = failure(kernels.matmul.check, widened(lambda a, b: a[:, :4096] @ b[:4096]), dtype=BFLOAT16)
    assert "x4099" in message
    assert "terms-dropped" in message


@settings(max_examples=10)
@given(data=st.data(), dtype=st.sampled_from([np.float16, BFLOAT16]))
def test_a_product_of_small_integers_must_be_the_nearest_number(data, dtype):
    a, b = (data.draw(arrays(np.int64, shape, elements=st.integers(-20, 20))) for shape in ((2, 9), (9, 3)))
    nearest, arguments = (a @ b).astype(np.float32).astype(dtype), (a.astype(dtype), b.astype(dtype))
    kernels.matmul.assert_sound(nearest, *arguments)
    nearest.view(np.uint16)[1, 2] += 1
    assert "1 ulp too" in failure(kernels.matmul.assert_sound, nearest, *arguments)


@settings(max_examples=30)
@given(data=st.data(), dtype=st.sampled_from(TYPES), length=st.integers(1, 40))
def test_a_sum_in_any_order_passes(data, dtype, length):
    x, w = data.draw(arrays(np.float32, (2, length), elements=st.floats(-200, 200, width=32))).astype(dtype)
    order = np.array(data.draw(st.permutations(range(length))))

    def reordered(x, w, eps):
        return x * w * (1 / np.sqrt(np.cumsum((x * x)[order])[-1] / length + eps))

    kernels.rmsnorm.assert_sound(widened(reordered)(x, w, 1e-6), x, w, 1e-6)
