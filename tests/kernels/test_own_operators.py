"""Operators that a user declares."""

import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import judge
from judge import AuthorError, kernels
from kernels.plain import failure, widened

MANUAL = (Path(__file__).parents[2] / "docs" / "kernels.md").read_text(encoding="utf-8")


def test_a_function_on_lists_is_checked_like_a_kernel():
    @kernels.operator({"values": "n"}, sizes={"n": range(1, 20)})
    def variance(values):
        return values.var()

    def squares(values):
        assert type(values) is list
        return sum((each - sum(values) / len(values)) ** 2 for each in values)

    variance.check(lambda values: squares(values) / len(values), dtype=float)
    assert failure(variance.check, lambda values: squares(values) / max(len(values) - 1, 1), dtype=float)


def test_scalars_stay_within_their_limits():
    @kernels.operator({"p": kernels.Tensor("", low=0.001, high=0.9), "times": [1, 3]})
    def surprise(p, times):
        return -times * judge.log(p)

    seen = []
    surprise.check(lambda p, times: seen.append((p, times)) or -times * math.log(p), dtype=float)
    assert all(0.001 <= p <= 0.9 for p, _ in seen)
    assert {times for _, times in seen} == {1, 3}
    assert failure(surprise.check, lambda p, times: -times * math.log(p + 1e-9), dtype=float)


def test_an_integer_result_must_be_exact():
    @kernels.operator({"x": "... n"}, sizes={"rows": 3, "n": 7})
    def argmax(x):
        return x.argmax(-1)

    argmax.check(lambda x: x.argmax(-1), dtype=np.float16)
    assert failure(argmax.check, lambda x: 6 - x[:, ::-1].argmax(-1), dtype=np.float16)


def test_a_cast_may_hold_an_infinite_mask():
    @kernels.operator({"x": "... n"})
    def weights(x):
        return judge.exp(kernels.narrow(x / 3, "thirds", default=True))

    x = np.float16([1, -np.inf])
    weights.assert_sound(widened(np.exp)(x / np.float16(3)), x)
    assert "y[1] is 1" in failure(weights.assert_sound, np.float16([np.exp(1 / 3), 1]), x)


def test_a_listed_mistake_is_named():
    unscaled = judge.Mistake("not-halved", "Halve the sum.", y=lambda total: total)

    @kernels.operator({"a": "... n", "b": "... n"}, sizes={"rows": 2, "n": 3}, mistakes=[unscaled])
    def midpoint(a, b):
        total = a + b
        return {"total": total, "y": total / 2}

    assert "not-halved" in failure(midpoint.check, np.add, dtype=np.float32)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (lambda x: x - x.mean(0), "mixes the rows of x"),
        (lambda x: x / x.shape[0], "counts rows"),
        (lambda x: x + judge.arange(x.shape[0])[:, None], "counts rows"),
        (lambda x: x.sum(0), "must begin with the batch axes"),
    ],
)
def test_batch_axes_must_be_independent(formula, words):
    x = np.ones((600, 1000), np.float32)
    with pytest.raises(AuthorError, match=words):
        kernels.operator({"x": "... n"})(formula).assert_sound(x, x)


@pytest.mark.parametrize(
    ("shapes", "words"),
    [
        ({}, "needs its shapes"),
        ({"z": "n"}, "the formula's parameters are"),
        ({"x": "n ..."}, "the shape of x is like"),
        ({"x": None}, "x is a shape such as"),
        ({"x": kernels.Integers("n", below="m")}, "no shape has that size"),
    ],
)
def test_a_bad_declaration_is_explained(shapes, words):
    with pytest.raises(AuthorError, match=words):
        kernels.operator(shapes)(lambda x: x)


def test_the_manual_has_every_public_name_and_allowance():
    source = Path(kernels.__file__).with_name("ready.py").read_text()
    allowances = re.findall(r"(?m)narrow\(.*$", source)
    names = {name for line in allowances for name in re.findall(r', "([a-z-]+)"[,)]', line)}
    assert len(names) > 5
    assert not [name for name in (*kernels.__all__, *names) if not re.search(rf"[`.]{name}\b", MANUAL)]


def test_pytorch_is_never_imported():
    script = "import sys, judge; judge.kernels.softmax.assert_sound([1.0], [3.0]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "judge.kernels" in modules.stdout.split()
    assert not {"torch", "ml_dtypes"} & set(modules.stdout.split())
