"""Matrix products as a GPU computes them pass, and those that lose more do not."""

import numpy as np
import pytest

from judge import kernels
from kernels.plain import failure, scores_of, softmax

SMALL = {"m": [1, 5], "k": [1, 2, 12, 70], "n": [1, 12]}


def cut_to_tf32(values):
    return (values.view(np.int32) & np.int32(-1 << 13)).view(np.float32)


def by_three_tf32(a, b):
    (a_big, a_small), (b_big, b_small) = ((cut_to_tf32(x), cut_to_tf32(x - cut_to_tf32(x))) for x in (a, b))
    return a_small @ b_big + a_big @ b_small + a_big @ b_big


def aligned(a, b, block=16):
    """Each block of products is cut off 25 bits below its highest exponent, with none normalised first."""
    a, b = a.astype(float)[:, None, :], b.astype(float).T[None]
    left, right = (np.where(x == 0, -99, np.maximum(np.frexp(x)[1] - 1, -14)) for x in (a, b))
    total = np.zeros((a.shape[0], b.shape[1]), np.float32)
    for start in range(0, a.shape[-1], block):
        part = (..., slice(start, start + block))
        step = 2.0 ** ((left + right)[part].max(-1, keepdims=True) - 25)
        total += (np.trunc((a * b)[part] / step) * step).sum(-1).astype(np.float32)
    return total.astype(np.float16)


def test_float32_factors_may_be_split_in_two():
    kernels.matmul.check(by_three_tf32, dtype=np.float32, sizes=SMALL)
    kernels.attention.check(
        lambda q, k, v: by_three_tf32(softmax(scores_of(q, k)), v), dtype=np.float32, sizes={"tokens": [1, 7]}
    )


def test_the_larger_part_alone_is_not_enough():
    message = failure(kernels.matmul.check, lambda a, b: cut_to_tf32(a) @ b, dtype=np.float32, sizes=SMALL)
    assert "allow=['tf32']" in message


def test_products_may_be_aligned_and_cut_off():
    random = np.random.default_rng(0)
    a, b = np.float16(1e-6 * random.standard_normal((500, 12))), np.float16(random.normal(0, 1000, (12, 12)))
    kernels.matmul.assert_sound(aligned(a, b), a, b)
    kernels.matmul.check(aligned, dtype=np.float16, sizes=SMALL)


def test_subnormal_factors_may_not_be_dropped():
    def flushing(a, b):
        return aligned(np.where(np.abs(a) < 2.0**-14, 0, a), b)

    assert "but must be" in failure(kernels.matmul.check, flushing, dtype=np.float16, sizes=SMALL)


@pytest.mark.parametrize(("got", "is_sound"), [(-0.001528, True), (-0.001527, True), (-0.00154, False)])
def test_a_result_that_an_h200_gave(got, is_sound):
    a = np.float16([[12, -10, -26, 0, 4, 16, -21, 1, 3, -11, 3, -11]]) * np.float16(2.0**-24)
    b = np.float16([388.8, -44.66, 1.948, -7652, 1148, 385, -50.06, 1.716, -8084, 1820, 433, -43.94])
    arguments = np.float16([[got]]), a, b[:, None]
    if is_sound:
        kernels.matmul.assert_sound(*arguments)
    else:
        assert "too low" in failure(kernels.matmul.assert_sound, *arguments)
