"""A formula that spells out a softmax or a variance gets their sound rewrites."""

import numpy as np

import judge
from judge import Fixed, Int, Line, Problem, Real, Text


def passing(formula, decimals, row, *outputs):
    problem = Problem(
        input=Text(Line(Int("n", 1, 9)), Line(Real("x", -99, 99, shape="n"))),
        formula=lambda case: {"y": formula(case.x)},
        output=Text(Line(Fixed("y", decimals))),
    )
    return [each for each in outputs if judge.compare(problem, f"{len(row.split())}\n{row}\n", each).passed]


def test_a_spelled_variance_allows_for_welfords_method():
    for variance in (np.var, lambda x: ((x - x.mean()) ** 2).mean()):
        assert passing(lambda x, f=variance: judge.floor(f(x)), 0, "5 5 3 3", "0", "1", "2") == ["0", "1"]


def test_a_spelled_softmax_allows_for_logsumexp():
    def first(x):
        weights = np.exp(x - x.max())
        return weights[0] / weights.sum()

    assert passing(first, 2, "3 " * 8, "0.11", "0.12", "0.13") == ["0.12", "0.13"]
