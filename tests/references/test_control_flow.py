"""Python's own control flow, and assignment, in formulas."""

import heapq
import math

import numpy as np
import pytest
from problems.one_line import expected, passing, problem

import judge
from judge.errors import AuthorError


def branch(x):
    return x[0] if x[0] + x[1] < x[2] else x[1] * 10


def count_up(x):
    total, steps = 0, 0
    while total < x[1]:
        total, steps = total + x[0], steps + 1
    return steps


def first_past(x):
    total = 0
    for value in x:
        total += value
        if total > 1:
            break
    return total


def halve(x):
    def down(value):
        return value if value < 1 else down(value / 2) + 1

    return down(x[0])


def nearest(x):
    return min(range(1, len(x)), key=lambda at: abs(x[at] - x[0]))


def merge(x):
    heap, cost = list(x), 0
    heapq.heapify(heap)
    while len(heap) > 1:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        cost += joined
        heapq.heappush(heap, joined)
    return cost


def sized(x):
    return x[: math.floor(x[0] * 10)].sum() + [1, 2, 3, 4, 5][x.argmax()]


def table(x):
    best = x * 0
    best[0] = x[0]
    for at in range(1, len(x)):
        best[at] = max(best[at - 1], 0) + x[at]
    return best


def through_views(x):
    grid = x.copy().reshape(2, 2)
    row, before = grid[0], grid[0].copy()
    row[1] = 9
    row[:] += 1
    grid[:, 0] *= 2
    grid.T[1, 1] = -1
    grid[grid < 0] = before[1]
    return grid.reshape(-1) + row.sum()


def aliases(x):
    y = x.copy()
    same, flat, cell = y, y.reshape(2, 2), y[0]
    y[:] += 1
    flat[1] = 0
    y[x.argmin()] -= 5
    cell += 100
    return same + cell


@pytest.mark.parametrize(
    "formula",
    [branch, count_up, first_past, halve, nearest, merge, sized, table, through_views, aliases],
)
@pytest.mark.parametrize("text", ["0.37 1.21 -0.56 2.93", "0.21 0.83 4.41 0.29"])
def test_a_formula_does_what_python_and_numpy_do(formula, text):
    native = np.atleast_1d(formula(np.array(text.split(), float)))
    assert judge.answer(problem(formula), text).split() == [f"{each:.2f}" for each in native]


def test_sorted_values_need_no_choice():
    middle = problem(lambda x: sorted([x[0] + x[1], x[2], x[3]])[1])
    assert passing(middle, "0.1 0.2 0.3 -1", "0.30", "0.29", "-1.00") == ["0.30"]


@pytest.mark.parametrize(
    ("formula", "text", "right", "wrong"),
    [
        (branch, "0.1 0.2 0.3", ["0.10", "2.00"], ["0.11", "1.00"]),
        (branch, "0.1 0.2 0.3000001", ["0.10"], ["2.00"]),
        (count_up, "0.1 1", ["10.00", "11.00"], ["9.00", "10.50", "12.00"]),
        (count_up, "0.25 1", ["4.00"], ["5.00"]),
        (first_past, "0.3 0.7 5", ["1.00", "6.00"], ["0.30", "3.00"]),
        (nearest, "0.3 0.1 2 0.5", ["1.00", "3.00"], ["2.00"]),
        (sized, "0.3 1 2 4", ["5.30", "7.30"], ["6.30", "11.30"]),
    ],
)
def test_a_close_choice_accepts_each_way_and_nothing_else(formula, text, right, wrong):
    assert passing(problem(formula), text, *right, *wrong) == right


def test_a_turned_path_that_fails_is_never_a_wrong_answer():
    fragile = problem(lambda x: [x[0]][int(x[0] + x[1] > x[2])])
    assert expected(fragile, "0.1 0.2 0.3").advisory


def test_a_loop_that_never_ends_is_the_authors_error(monkeypatch):
    monkeypatch.setattr("judge.numerics.decisions.MOST_DECISIONS", 50)
    with pytest.raises(AuthorError, match="Does this loop end"):
        judge.answer(problem(count_up), "0.001 1")


def test_adding_to_a_name_leaves_its_other_names_as_they_were():
    x = judge.array([1, 2])
    before, row = x, x[:1]
    x += 1
    assert [int(before[0]), int(row[0]), int(x[0])] == [1, 1, 2]
