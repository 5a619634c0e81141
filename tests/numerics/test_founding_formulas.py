import numpy as np
import pytest
from numerics.formulas import answer, reach, read, rmsnorm, rounded, softmax

from judge.numerics.functions import array
from judge.numerics.ranges import accepted_range, is_blunt


def one_row(text):
    head, gamma, beta, row = (line.split() for line in text.split("/"))
    n = len(gamma)
    x, r = read([row[2 : 2 + n]]), read([row[2 + n :]])
    return rmsnorm(read(head[2])[0], read(gamma), read(beta), array([int(row[0])]), read(row[1]), x, r)


TIES = "1 4 1 / 1 1 1 1 / 0.125 -0.125 1.005 -0.004 / 4 0 0 0 0 0 0 0 0 0"
HUGE = "1 1 0 / 1 / 0 / 1 999 99999999 99999999"
CANCELLED = "1 1 0 / 1 / 0 / 1 -3 0.3 0.1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TIES, "0.13 -0.13 1.01 0.00 | 1.00 | 0.00"),
        (HUGE, "1.00 | 99999999000.00 | 9999999800000001000000.00"),
        ("1 1 0 / 2.004 / 0.001 / 1 0 0.3 0", "2.01 | 0.30 | 0.09"),
        ("1 1 0.00000000000000000001 / 2.004 / 0.001 / 1 0 0.3 0", "2.00 | 0.30 | 0.09"),
        ("1 2 0 / 1 1 / 3 4 / 0 0 1 1 0 0", "0.00 0.00 | 0.00 | 0.00"),
        (CANCELLED, "undefined | 0.00 | 0.00"),
    ],
)
def test_hard_rmsnorm_inputs(text, expected):
    assert " | ".join(map(answer, one_row(text))) == expected


def test_a_tie_is_excused_only_where_float64_cannot_hold_it():
    y = one_row(TIES)[0]
    below, above = accepted_range(rounded(y), reach(y), ties_have_a_rule=True)
    assert (below.tolist(), above.tolist()) == ([0, 0, 1, 0], [0, 0, 0, 0])


def test_a_huge_energy_admits_what_float64_prints():
    energy = one_row(HUGE)[2]
    cells = rounded(energy)
    assert not is_blunt(abs(cells.steps.astype(float)), reach(energy).above).any()
    assert 34348800 <= accepted_range(cells, reach(energy), ties_have_a_rule=True).above[0] < 1e10


def test_a_divisor_that_may_be_zero_is_unbounded():
    assert np.isinf(reach(one_row(CANCELLED)[0])).all()


def test_softmax_masks_rows_and_columns():
    scores = read([[[["5", "9", "9"], ["1", "0", "9"], ["1", "1", "1"]]]])
    assert answer(softmax(array([2]), scores), 1) == "1.0 0.0 0.0 0.5 0.5 0.0 0.0 0.0 0.0"
    assert answer(softmax(array([0]), scores), 0) == " ".join("0" * 9)


def test_softmax_gives_no_weight_to_a_masking_score():
    scores = read([[[["0", "0"], ["-1000000000", "1000000000"]]]])
    assert answer(softmax(array([2]), scores), 4) == "1.0000 0.0000 0.0000 1.0000"


def test_a_uniform_softmax_row_is_an_exact_tie():
    scores = read([[[[str(-j) for j in range(32)]] * 32]])
    last = softmax(array([32]), scores)[0, 0, -1]
    cells = rounded(last, 4)
    assert cells.tie.all() and not cells.undecided.any() and set(cells.steps) == {313}
    assert accepted_range(cells, reach(last, decimals=4), ties_have_a_rule=False).below.tolist() == [1] * 32
