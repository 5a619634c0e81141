"""What a failure says."""

import re

import ml_dtypes
import numpy as np
import pytest

from judge import kernels
from kernels import plain
from kernels.plain import failure, widened

BFLOAT16 = ml_dtypes.bfloat16
SMALL = {"rows": 3, "n": 7}
softmax = widened(plain.softmax)


@widened
def eps_outside(x, w, eps):
    return x / (np.sqrt((x * x).mean(-1, keepdims=True)) + eps) * w


def test_it_names_the_input_the_cell_and_the_mistake_and_can_be_reproduced():
    message = failure(kernels.rmsnorm.check, eps_outside, dtype=BFLOAT16, seed=5, sizes={"n": [7, 9]})
    assert re.search(r"input: +x \d+x[79] \([a-z ]+\), w [79] \([a-z ]+\), eps = ", message)
    assert re.search(r"wrong: +y\[\d+, \d\] is \S+, but must be .*: [\d,]+ ulps? too (low|high)", message)
    assert "eps-outside-root" in message
    line = message.rpartition("reproduce: ")[2]
    assert failure(eval, line, {"kernels": kernels, "kernel": eps_outside}) == message


def test_the_shrunk_input_is_the_least_that_fails():
    def kernel(x):
        return softmax(x) * np.float32(1.01 if x.shape[1] > 4 else 1)

    assert "shrunk:    x = [[0, 0, 0, 0, 0]]\n" in failure(kernels.softmax.check, kernel, dtype=np.float32)


def cut_off(x):
    return (plain.softmax(x.astype(np.float32)).view(np.int32) & -65536).view(np.float32).astype(x.dtype)


def whole_tiles(a, b):
    return a[:, : len(b) // 32 * 32 or None] @ b[: len(b) // 32 * 32 or None]


@pytest.mark.parametrize(
    ("name", "kernel", "sizes", "cause"),
    [
        (
            "softmax",
            widened(lambda x: np.exp(x) / np.exp(x).sum(-1, keepdims=True)),
            SMALL,
            "missing-maximum",
        ),
        ("softmax", cut_off, SMALL, "truncated-store"),
        ("matmul", widened(whole_tiles), {"m": 3, "k": [7, 40, 100], "n": 2}, "whole tiles of 32 terms"),
        ("causal_attention", widened(plain.attention), {"tokens": 5, "width": 4}, "missing-causal-mask"),
    ],
)
def test_the_mistake_is_named(name, kernel, sizes, cause):
    assert cause in failure(getattr(kernels, name).check, kernel, dtype=BFLOAT16, sizes=sizes)


@pytest.mark.parametrize(
    ("cells", "place"),
    [
        (np.s_[:, -1], "70 of 4,900 cells of y, all in the last column."),
        (np.s_[16:32, 32:48], "one 16x16 tile."),
        (np.s_[64:], "the last 6 rows (past the whole tiles of 64)"),
    ],
)
def test_it_says_where_the_wrong_cells_lie(cells, place):
    a = np.random.default_rng(0).integers(1, 5, (70, 70)).astype(np.float32)
    got = a @ a
    got[cells] = 0
    assert place in failure(kernels.matmul.assert_sound, got, a, a)


def test_the_distance_is_counted_in_ulps_across_a_power_of_two():
    one = np.ones((1, 1), np.float16)
    got = (1023 * one).view(np.uint16) + np.uint16(5)
    message = failure(kernels.matmul.assert_sound, got.view(np.float16), 1023 * one, one)
    assert "y[0, 0] is 1027, but must be 1023: 5 ulps too high." in message


def in_place(x):
    x[...] = softmax(x)
    return x


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (lambda x: softmax(x).T, "has the shape (7, 3), not (3, 7)"),
        (lambda x: softmax(x).astype(np.float32), "has the type float32, not float16"),
        (lambda x: softmax(x).tolist(), "of class list, not a numpy array"),
        (lambda x: None, "of class NoneType"),
        (lambda x: softmax(x) * np.float16("nan"), "is nan"),
        (in_place, "It changed its argument x."),
    ],
)
def test_a_result_of_the_wrong_kind_fails(kernel, words):
    assert words in failure(kernels.softmax.check, kernel, dtype=np.float16, sizes=SMALL)


def test_padding_that_is_never_written_fails():
    def kernel(scores, lengths):
        right = widened(plain.causal_padded_softmax)(scores, lengths)
        p = np.empty_like(scores)
        p[right != 0] = right[right != 0]
        return p

    assert "must be 0" in failure(kernels.causal_padded_softmax.check, kernel, dtype=np.float32)


def test_a_kernels_own_error_is_the_cause_of_an_assertion_error():
    with pytest.raises(AssertionError, match="It raised IndexError") as caught:
        kernels.softmax.check(lambda x: x[9], dtype=np.float32, sizes=SMALL)
    assert isinstance(caught.value.__cause__, IndexError)


def test_a_kernel_with_other_parameters_is_told_how_it_was_called():
    message = failure(kernels.rmsnorm.check, lambda x, w: x * w, dtype=np.float32)
    assert "It was called with (x, w, eps)." in message
