"""Your own tensors, and the options of a check."""

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from judge import UsageError, kernels
from judge.numerics.precisions import BFLOAT16, FLOAT16
from kernels import plain
from kernels.plain import failure, widened

SMALL = {"rows": 3, "n": 8}
softmax = widened(plain.softmax)


def normal(*shape, dtype=np.float32):
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


@pytest.mark.parametrize(("float_type", "dtype"), [(FLOAT16, np.float16), (BFLOAT16, ml_dtypes.bfloat16)])
@settings(max_examples=30)
@given(patterns=arrays(np.uint32, 50), kept=st.sampled_from([0xFFFF_FFFF, 0xFFFF_8000, 0xFFFF_F000]))
def test_storing_rounds_as_the_library_does(float_type, dtype, patterns, kept):
    values = (patterns & np.uint32(kept)).view(np.float32)
    values = values[np.isfinite(values)]
    with np.errstate(over="ignore"):
        assert np.array_equal(float_type.store(values.astype(float)), values.astype(dtype).astype(float))


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_one_wrong_cell_is_found_in_any_block_of_a_large_tensor(dtype):
    x, w = normal(2, 140, 1024, dtype=dtype), normal(1024, dtype=dtype)
    got = widened(plain.rmsnorm)(x, w, 1e-5)
    kernels.rmsnorm.assert_sound(got, x, w, 1e-5)
    got[1, 77, 5] *= dtype(1.03)
    message = failure(kernels.rmsnorm.assert_sound, got, x, w, 1e-5)
    assert "y[1, 77, 5] is" in message
    assert "1 of 286,720 cells" in message


def test_a_mask_keeps_its_place_in_later_blocks():
    q, k, v = normal(3, 600, 4)
    kernels.causal_attention.assert_sound(plain.causal_attention(q, k, v), q, k, v)


def test_minus_infinity_is_a_mask():
    x = np.array([[0, 1, -np.inf]], np.float32)
    kernels.softmax.assert_sound(softmax(x), x)
    assert "p[0, 2] is 0.001" in failure(
        kernels.softmax.assert_sound, softmax(x) + np.isinf(x) * np.float32(1e-3), x
    )


def test_an_undefined_row_excuses_no_other():
    x = np.array([[np.nan, 0], [0, 0], [0, 0]], np.float32)
    kernels.softmax.assert_sound(softmax(x), x)
    assert "p[1, 0]" in failure(kernels.softmax.assert_sound, np.ones_like(x), x)


def arguments_of(**options):
    seen = []

    def kernel(x, w, eps):
        seen.append((x, eps))
        return widened(plain.rmsnorm)(x, w, eps)

    kernels.rmsnorm.check(kernel, dtype=np.float32, **options)
    return seen


def test_small_and_ragged_sizes_come_before_long_rows():
    widths = [x.shape[-1] for x, _ in arguments_of(exclude=["model-sizes"])]
    assert widths[0] == 1
    assert widths.index(7) < widths.index(67) < widths.index(4099)


def test_options_pin_the_inputs_and_the_seed_decides_them():
    options = {"sizes": SMALL, "scalars": {"eps": 0.5}, "batch": [2]}
    first, again, other = (arguments_of(seed=seed, **options) for seed in (1, 1, 2))
    assert {(x.shape, eps) for x, eps in first} == {((2, 3, 8), 0.5)}
    assert np.array_equal([x for x, _ in first], [x for x, _ in again])
    assert not np.array_equal(first[0][0], other[0][0])


def test_strided_arguments_expose_a_kernel_that_takes_any_dense_tensor_for_rows():
    def careless(x):
        return softmax(x.T.reshape(x.shape) if x.flags.f_contiguous else x)

    assert failure(kernels.softmax.check, careless, dtype=np.float32, sizes={"rows": 4, "n": 7}, strided=True)


@pytest.mark.parametrize("tile", [64, 256])
def test_a_last_tile_of_one_cell_is_drawn(tile):
    def careless(x):
        y = softmax(x)
        y[:, -1] *= x.shape[1] == 1 or x.shape[1] % tile != 1
        return y

    assert failure(kernels.softmax.check, careless, dtype=np.float32, sizes={"rows": 1})


def test_strided_arguments_expose_a_kernel_that_ignores_strides():
    def careless(x):
        return softmax(np.lib.stride_tricks.as_strided(x, strides=(x.shape[1] * x.itemsize, x.itemsize)))

    kernels.softmax.check(careless, dtype=np.float32, sizes=SMALL, strided=False, batch=[])
    kernels.softmax.check(softmax, dtype=np.float32, sizes=SMALL, strided=True)
    assert failure(kernels.softmax.check, careless, dtype=np.float32, sizes=SMALL, strided=True)


def test_a_wider_result_is_held_to_its_own_type():
    options = {"dtype": np.float16, "result_dtype": np.float32, "sizes": SMALL}
    kernels.softmax.check(lambda x: plain.softmax(x.astype(np.float32)), **options)
    assert failure(kernels.softmax.check, lambda x: softmax(x).astype(np.float32), **options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dtype": np.int32}, "dtype is one of the types"),
        ({"accumulate": "float8"}, "accumulate is one of the types"),
        ({"device": "cuda"}, "needs one of PyTorch's types"),
        ({"allow": ["scores"]}, "the allowances of softmax are"),
        ({"allow": None}, "the allowances of softmax are"),
        ({"sizes": {"width": 3}}, "sizes is a dict whose keys are among"),
        ({"sizes": {"n": 0}}, "the size n must be at least 1"),
        ({"scalars": {"eps": 1}}, "scalars is a dict"),
        ({"batch": [-1]}, "batch must be at least 1"),
        ({"seed": -1}, "seed is an integer"),
        ({"case": 10_000}, "case is from 0 to"),
    ],
)
def test_a_bad_option_is_explained(options, words):
    with pytest.raises(UsageError, match=words):
        kernels.softmax.check(softmax, **{"dtype": np.float32} | options)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([normal(2, 3)], "takes the result, then logits, target"),
        ([normal(2, 3), normal(2)], "target must hold integers"),
        ([normal(2, 3), np.array([0, 3])], "target must lie between 0 and 2"),
        ([normal(2, 3), np.array([0, 1, 2])], "do not broadcast"),
        (["text", np.array([0])], "logits must hold numbers"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(UsageError, match=words):
        kernels.cross_entropy.assert_sound(normal(2), *arguments)
