import pytest
from hypothesis import HealthCheck, given, settings
from search.declarations import PROBLEMS

import judge
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.workspace import BUILT_IN, Workspace

SUMS_TO_ONE = """
from judge import *
problem = Problem(
    input=Text(Line(Real("p", 0.1, 0.9, shape=5))),
    constraints={"p sums to 1": lambda p: p.sum() == 1},
    formula=lambda case: {"y": case.p.max()},
    output=Text(Line(Fixed("y", 2))),
)
"""
ITS_FAMILY = """
from judge import family
@family
def random(draw):
    while True:
        first = list(draw.real(0.1, 0.2, 4))
        yield draw.case(p=[*first, 1 - sum(first)])
"""


def valid_texts(problem, count):
    texts = set()

    @settings(max_examples=count, suppress_health_check=[HealthCheck.too_slow])
    @given(judge.inputs(problem))
    def reads_back(text):
        assert write_case(problem, read_case(problem, text)) == text
        texts.add(text)

    reads_back()
    return texts


@pytest.mark.parametrize("name", PROBLEMS)
def test_inputs_are_valid_and_varied_for_any_declaration(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert len(valid_texts(PROBLEMS[name], 20)) > 10


@pytest.mark.parametrize("name", Workspace(BUILT_IN).names())
def test_inputs_are_valid_for_built_in_problems(name):
    assert len(valid_texts(judge.load(name), 8)) > 3


def test_a_constraint_that_chance_never_meets_is_left_to_the_random_family(tmp_path):
    for folder, source in (("references", SUMS_TO_ONE), ("generators", ITS_FAMILY)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "simplex.py").write_text(source)
    assert len(valid_texts(judge.load("simplex", workspace=tmp_path), 8)) > 3
