"""Values that would hang or mislead a naive evaluator, and arrays with no axes or no cells."""

import pytest
from numerics.formulas import answer, read, rounded

from judge.numerics import functions
from judge.numerics.functions import (
    argsort,
    array,
    concatenate,
    erf,
    exp,
    floor,
    log,
    maximum,
    pi,
    sigmoid,
    sin,
    sort,
    sqrt,
    tanh,
    where,
    zeros,
)  # fmt: skip

HUGE, TINY = read("1" + "0" * 300), read("0." + "0" * 399 + "1")
FAINT = exp(read("-2000000000"))

ANSWERS = {
    "a vanishing exp": (FAINT + 1, "1.00"),
    "its log": (log(FAINT), "-2000000000.00"),
    "its ratio": (FAINT / exp(read("-2000000001")), "2.72"),
    "its functions": (sin(FAINT) + erf(FAINT) + tanh(FAINT) + sqrt(FAINT) + exp(FAINT), "1.00"),
    "its floor": (floor(-FAINT), "-1.00"),
    "a tower": (exp(exp(read("30"))), "undefined"),
    "a tower's reciprocal": (1 / exp(exp(read("30"))), "0.00"),
    "a taller tower": (exp(exp(exp(read("30")))), "undefined"),
    "saturation": (tanh(HUGE) + erf(HUGE) + sigmoid(HUGE) + sigmoid(-HUGE), "3.00"),
    "a large angle": (sin(read("1" + "0" * 22)), "-0.85"),
    "a large power": (read("1.000000001 0.5 -1 2") ** 10**9, "2.72 0.00 1.00 undefined"),
    "a power past int64": (read("1 -1 0.5") ** 10**30, "1.00 1.00 0.00"),
    "a root of high degree": (read("2") ** TINY, "1.00"),
    "a rational root": (read("0.000000125") ** (array(1) / 3), "0.01"),
    "a power of an irrational zero": ((sqrt(2) * sqrt(2) - 2) ** 1.5, "0.00"),
    "an integer too long to print": (read("2") ** 20000, "undefined"),
    "a hair below a tie": (0.125 - TINY**3, "0.12"),
    "a hair below a tie, through a root": (sqrt(0.015625 - TINY**3), "0.12"),
    "a log near one": (log(1 + TINY) / TINY, "1.00"),
    "integers past int64": (array(2**62) * 4 + 2**70 - array(2) ** 70, f"{2**64}.00"),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_answer(name):
    result, expected = ANSWERS[name]
    assert answer(result) == expected


def test_fractions_in_a_long_loop_become_balls():
    x = read("0.3")
    for _ in range(200):
        x = 2.5 * x * (1 - x)
    assert answer(x, 6) == "0.600000"


def test_a_choice_between_equal_irrationals_is_marked_as_assumed():
    cells = rounded(floor(sqrt(2) * sqrt(2)), 0)
    assert cells.assumed and cells.steps.tolist() == [2]
    assert not rounded(floor(pi()), 0).assumed


@pytest.mark.parametrize(
    "name", ["sqrt", "exp", "log", "tanh", "sigmoid", "erf", "sin", "cos", "floor", "round_half_away", "sign"]
)
def test_a_function_takes_single_numbers_and_empty_arrays(name):
    function, x = getattr(functions, name), read("0.75")
    assert answer(function(x[0])) == answer(function(x))
    assert answer(function(x[:0])) == ""


def test_operators_take_single_numbers():
    x, y = read("0.75 -2")
    assert answer([x**y, y**y, x / y, x // y, maximum(x, y), where(x < y, x, y), x.sum(), x.max()]) == (
        "1.78 0.25 -0.38 -1.00 0.75 -2.00 0.75 0.75"
    )


def test_empty_axes():
    none = read([["0.1"], ["0.2"]])[:, :0]
    assert answer(none.sum(1)) == "0.00 0.00"
    assert answer(none @ none.T) == "0.00 0.00 0.00 0.00"
    assert answer(none.mean()) == "undefined"
    assert answer(concatenate([sort(none), argsort(none), none.cumsum(1), zeros((2, 1))], 1)) == "0.00 0.00"
    assert answer(none.T.max(1)) == answer(array([])) == answer(read([]) * 2) == ""
