"""Functions that are composed of primitives or have options, against numpy and against sound programs."""

from fractions import Fraction

import flint
import numpy as np
import pytest
from numerics.formulas import answer, radius, read

import judge
from judge import arccos, arcsin, arctan2, array, ceil, einsum, exp2, floor, linalg, log2, log10, pad, stack
from judge.errors import AuthorError
from judge.numerics.answers import Target, round_cells
from judge.numerics.precisions import FLOAT32, FLOAT_TYPES
from judge.problems.printed_digits import FixedDecimals

CUBE = np.random.default_rng(1).integers(-999, 999, (2, 3, 3)) / 100
MASK = np.array([True, False, True])
SUBSCRIPTS = (
    "bij,bjk->bik bij,bjk bii,bjj->b ...ij,...kj->...ik b...i,bji->j... bij,bij-> Bij,aij bij,cji->jcb"
)
WITH_NUMPY = [
    *(lambda x, text=text: np.einsum(text, x, x + 1) for text in SUBSCRIPTS.split()),
    lambda x: np.einsum("i, ij, j", x[0, 0], x[1], x[0, 1], optimize=True),
    lambda x: np.einsum("ii", x[0]) + np.einsum("ji", x[1]) + np.einsum(",i", x[0, 0, 0], x[0, 1]),
    lambda x: np.einsum("ij,ij->j", x[0, :1], x[1]),
    lambda x: np.prod(x[0]) + np.prod(x, axis=(0, 2), keepdims=True),
    lambda x: x[:, :0].prod(1),
    lambda x: x.prod(2, where=MASK),
    lambda x: np.var(x) + np.var(x, 1, ddof=1) + x.var((0, 1), where=MASK | True),
    lambda x: np.std(x, axis=-1, keepdims=True, where=MASK, ddof=1) + x.std(),
    lambda x: x @ x[0] + x[0, 0] @ x[1] + (x @ x[0, 1])[..., None] + x[0, 0] @ x[1, 1],
    lambda x: (x[0, 0] @ x) + x[:, 0, :0] @ x[0, :0],
    lambda x: np.pad(x, 1),
    lambda x: np.pad(x[0], ((0, 2), (1, 0)), constant_values=((1, 2), (3, 4.5))),
    lambda x: np.pad(x[0, 0], (0, 2), constant_values=-0.25),
    lambda x: np.where(np.pad(x[0] > 0, 1) & True, 2, 3),
    *(lambda x, mode=mode: np.pad(x[0], (4, 1), mode) for mode in ("edge", "reflect", "symmetric", "wrap")),
    lambda x: np.linalg.norm(x) + np.linalg.norm(x, axis=1, keepdims=True),
    *(lambda x, p=p: np.linalg.norm(x, p, -1) for p in (0, 1, 2, 3, -1, 1.5, np.inf, -np.inf)),
    *(lambda x, p=p: np.linalg.norm(x, p, (2, 1)) for p in ("fro", 1, -1, np.inf, -np.inf)),
    lambda x: np.linalg.norm(x[0], 1, keepdims=True),
    lambda x: np.linalg.solve(x[0], x[1, 0]),
    lambda x: np.linalg.solve(x[0, :0, :0], x[1, 0, :0]),
    lambda x: np.linalg.solve(x, x[:1, :, :2]),
    lambda x: np.linalg.solve(np.array([[0, 1], [2, 0]]), x[:, :2]),
    lambda x: np.arctan2(x, x[0]) + np.hypot(x, 2) + np.exp2(x) + np.tan(x) + np.arctan(x) + np.expm1(x),
    lambda x: np.log1p(x + 10) + np.log2(x + 10) + np.log10(x + 10) + np.arcsin(x / 10) + np.arccos(x / 11),
]


def as_input(values):
    return read(np.vectorize(lambda each: np.format_float_positional(each, trim="-"), [object])(values))


@pytest.mark.parametrize("formula", WITH_NUMPY)
def test_it_means_what_it_does_in_numpy(formula):
    expected, result = np.asarray(formula(CUBE)), formula(as_input(CUBE))
    assert result.shape == expected.shape
    assert list(map(float, answer(result, 14).split())) == pytest.approx(expected.ravel(), 1e-11, 1e-11)
    assert (radius(result) < 1e-9).all()


def test_rational_values_are_proved_and_not_assumed():
    x = read("8 0.125 1000 0.01")
    values = [floor(log2(x[:2])), ceil(log10(x[2:])), floor(exp2(x[:1])), floor(judge.hypot(x[:1], 6))]
    (cells,) = round_cells([Target(judge.concatenate(values).node, FixedDecimals(0))])
    assert (cells.steps.tolist(), cells.assumed) == ([3, -3, 3, -2, 256, 10], False)


def test_the_ends_of_the_domains():
    assert answer(arcsin(read("1 -1 1.01")), 4) == "1.5708 -1.5708 undefined"
    assert answer(arccos(read("1 -1 -1.01")), 4) == "0.0000 3.1416 undefined"
    assert (radius(arccos(read("1 -1"))) < 1e-14).all()
    assert answer(judge.log1p(read("-1"))) == answer(read("1").var(ddof=1)) == "undefined"
    angles = arctan2(read("0 0 0 2 -2"), read("0 3 -3 0 0"))
    assert answer(angles, 4) == "0.0000 0.0000 3.1416 1.5708 -1.5708"
    assert (radius(angles) < 1e-14).all()


def test_a_zero_whose_sign_is_unknown_allows_either_side_of_the_cut():
    assert (radius(arctan2(stack([read("-0"), -read("0"), read("0") * -2]), -1)) >= 2 * np.pi).all()


def test_a_product_may_overflow_or_underflow_in_another_order():
    large, small = "1" + "0" * 30, "0." + "0" * 29 + "1"
    assert np.isinf(radius(read([large, small, large, small]).prod(), FLOAT32))
    assert radius(read([small, large, small]).prod(), FLOAT32) >= 1e-30


def test_a_product_of_integers_is_a_size_and_never_wraps():
    assert len(range(judge.prod([2, 3, 4]))) == 24
    assert answer(array([2**20] * 4).prod(), 0) == str(2**80)


def test_a_singular_system_is_undefined():
    result = linalg.solve(read([["0.1", "0.2"], ["0.3", "0.6"]]), [1, 2])
    assert answer(result) == "undefined undefined"
    assert np.isinf(radius(result)).all()


def by_lu(a, b):
    """In the arrays' own type: numpy's solvers work in float64."""
    rows = np.column_stack([a, b])
    for at in range(len(b)):
        best = at + abs(rows[at:, at]).argmax()
        rows[[at, best]] = rows[[best, at]]
        rows[at + 1 :] -= rows[at + 1 :, at, None] / rows[at, at] * rows[at]
    x = np.zeros_like(b)
    for at in reversed(range(len(b))):
        x[at] = (rows[at, -1] - rows[at, :-1] @ x) / rows[at, at]
    return x


def by_qr(a, b):
    q, r = np.linalg.qr(a)
    return by_lu(r, q.T @ b)


def by_inverse(a, b):
    return np.column_stack([by_lu(a, column) for column in np.eye(len(b), dtype=b.dtype)]) @ b


def systems(random, size):
    a, b = random.normal(size=(size, size)), random.normal(size=size)
    tall = random.normal(size=(2 * size, size)) + 5
    yield a, b
    yield a * 10.0 ** random.integers(-3, 4, size), b
    yield a * 10.0 ** random.integers(-2, 3, (size, 1)), b
    yield tall.T @ tall, tall.T @ random.normal(size=2 * size)
    yield 1 / (np.arange(size) + np.arange(1, size + 1)[:, None]), b
    growing = np.eye(size) - np.tri(size, k=-1)
    growing[:, -1] = 1
    yield growing, b


@pytest.mark.parametrize("float_type", FLOAT_TYPES.values(), ids=FLOAT_TYPES)
@pytest.mark.parametrize("size", [1, 2, 3, 6, 20])
def test_the_usual_solvers_stay_within_the_radius(size, float_type):
    random, bounded = np.random.default_rng(size), 0
    for a, b in (system for _ in range(5) for system in systems(random, size)):
        a, b = a.round(9), b.round(9)
        reach = radius(linalg.solve(as_input(a), as_input(b)), float_type)
        if np.isinf(reach).any():
            continue
        exact = [[flint.fmpq(*Fraction(str(x)).as_integer_ratio()) for x in each.flat] for each in (a, b)]
        truth = flint.fmpq_mat(size, size, exact[0]).solve(flint.fmpq_mat(size, 1, exact[1])).entries()
        for solver in (np.linalg.solve, by_lu, by_qr, by_inverse):
            found = solver(a.astype(float_type.name), b.astype(float_type.name)).tolist()
            assert np.all(
                [abs(Fraction(x) - Fraction(str(t))) for x, t in zip(found, truth, strict=True)] <= reach
            )
        bounded += 1
    assert bounded >= (8 if float_type is FLOAT32 else 20)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda x: einsum("ij,jk", x[0]), "do not fit 1 operand"),
        (lambda x: einsum("ij->ik", x[0]), "after the arrow"),
        (lambda x: einsum("i1", x[0]), "needs letters"),
        (lambda x: einsum(x, [0, 1, 2]), "needs letters"),
        (lambda x: pad(x, 1.5), "plain integer"),
        (lambda x: pad(x, x[0, 0, 0]), "plain integer"),
        (lambda x: x.prod((0, -3)), "one axis twice"),
        (lambda x: x.var([0, 1]), "tuple of them"),
        (lambda x: np.linalg.det(x), "no np.linalg.det"),
        (lambda x: linalg.norm(x[0], 2), "no norm of order 2"),
        (lambda x: linalg.solve(x[0], x[:, 0, 0]), r"and \(2,\)"),
        (lambda x: einsum("ij", x), r"shape is \(2, 3, 3\)"),
        (lambda x: einsum("ijk,j...", x, x), "j has the sizes 3 and 2"),
        (lambda x: pad(x, 1, "median"), "the modes constant"),
        (lambda x: pad(x, 10**6), "over the limit"),
        (lambda x: linalg.norm(x[0], 2), "no norm of order 2 over 2 axes"),
        (lambda x: linalg.solve(x[:, 0], x[0]), "square matrix"),
        (lambda x: linalg.solve(x, x[:, 0]), r"b\[\.\.\., None\]"),
    ],
)
def test_a_mistake_is_told_its_fix(mistake, advice):
    with pytest.raises(AuthorError, match=advice):
        mistake(as_input(CUBE))


@pytest.mark.parametrize("float_type", FLOAT_TYPES.values(), ids=FLOAT_TYPES)
@pytest.mark.parametrize("kept", [1, 0.3])
def test_a_long_product_is_bounded_as_its_terms_would_be(float_type, kept):
    random = np.random.default_rng(0)
    a, b = random.uniform(0.1, 1, (2, 3, 200)).round(3) * (random.random((2, 3, 200)) < kept)
    left, right = as_input(a), as_input(b)
    by_terms = radius((left[:, None] * right).sum(-1), float_type)
    assert radius(left @ right.T, float_type) == pytest.approx(by_terms, rel=0.15, abs=0)
    assert answer(left @ right.T, 6) == answer((left[:, None] * right).sum(-1), 6)
    assert not radius(as_input(np.rint(a * 9)) @ as_input(np.rint(b * 9)).T, float_type).any()


def test_weights_times_balls_give_the_sum_of_their_terms():
    weights, balls = as_input(CUBE[0]), judge.tanh(as_input(CUBE[1]))
    assert answer(weights @ balls, 40) == answer((weights[:, None] * balls.T).sum(-1), 40)
    assert answer(balls @ weights, 40) == answer((balls[:, None] * weights.T).sum(-1), 40)
