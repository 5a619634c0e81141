"""`Parser`, and what else declarations have for real statements."""

import json
import re

import pytest

from judge import Int, Line, Parser, Problem, Real, Text
from judge.drawing.family_inputs import families_of, generate
from judge.errors import InputError
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.workspace import Workspace


def ragged(read):
    for _ in range(read.size("n", 1, 4)):
        read.line_end()
        read.many(lambda: read.real("x", -9, 9, decimals=1), 1, 3)


def commands(read):
    for _ in range(read.size("n", 1, 4)):
        read.line_end()
        if read.word("kind", ["add", "ask"]) == "add":
            read.real("x", 0, 1)
        else:
            read.many(lambda: read.word("term"), 1, 4)


def literals(read):
    def cell():
        return read.maybe("null") or read.real("x", -9, 9)

    read.many(
        lambda: read.many(cell, 1, 3, separator=", ", brackets="[]"), 1, 3, separator=",", brackets="[]"
    )
    read.text(";")
    read.integer("k", -3, 3)


def twice(read):
    n = read.size("n", 1, 3)
    read.line_end()
    read.require(len(read.many(lambda: read.real("x", 0, 1), n, n)) == n, "the row has n numbers")
    read.line_end()
    read.integer("n", n, n)


def own(read):
    read.require(len(json.loads(read.rest())["x"]) > 1, "x has two numbers or more")


def declared(format):
    return Problem(program="unused.py", input=format if isinstance(format, Text) else Parser(format))


COLUMNS = Text(Line(Int("n", 1, 5)), Line(Real("x", [0, 10], [1, 20], shape=2, decimals=2), repeat="n"))
LEGAL = [
    (ragged, "2\r\n1.5  2\r\n\r\n-3\r\n", "2\n1.5 2\n-3\n"),
    (commands, "2\nask the café\nadd 0.5", "2\nask the café\nadd 0.5\n"),
    (literals, "[[1.5,null], [ -2 ]] ; -3\n", "[[1.5, null],[-2]];-3\n"),
    (twice, "2\n0.5 1\n2\n", "2\n0.5 1\n2\n"),
    (own, '{"x": [1,  2.50]}\n', '{"x": [1,  2.50]}\n'),
    (COLUMNS, "1\n0.25 15\n", "1\n0.25 15\n"),
]


@pytest.mark.parametrize(("format", "text", "clean"), LEGAL)
def test_a_legal_input_is_read(format, text, clean):
    problem = declared(format)
    assert write_case(problem, read_case(problem, text)) == clean


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        (ragged, "2\n1 2 3 4\n1\n", "line 2: .*at most 3 items"),
        (ragged, "2\n1\n", "line 3: .*at least 1 item"),
        (ragged, "1\n1.25\n", "line 2: x: 1.25 has more than 1 decimal"),
        (ragged, "1\n1\n2\n", "line 3: the input should end here"),
        (ragged, "1\nnan\n", "line 2: .*nan"),
        (ragged, "1.5\n1\n", "line 1: .*1.5"),
        (commands, "1\ndrop 1\n", "line 2: kind: 'drop' is not one of add, ask"),
        (commands, "1\nadd 2\n", "line 2: x: 2 is out of bounds"),
        (literals, "[[1, nil]];1\n", "line 1: .*nil"),
        (literals, "[[1]] 1\n", "line 1: expected ';', found '1'"),
        (twice, "2\n0.5 1\n3\n", "line 3: n: 3 is out of bounds"),
        (own, '{"x": [1]}', "x has two numbers or more"),
        (own, '{"x": [1', "line 1 column"),
        (COLUMNS, "1\n15 15\n", "between 0 and 1"),
        (COLUMNS, "1\n0.5 0.5\n", "between 10 and 20"),
        (COLUMNS, "1\n0.125 15\n", "decimals"),
    ],
)
def test_an_illegal_input_is_refused_with_its_place(format, text, message):
    with pytest.raises(InputError, match=message):
        read_case(declared(format), text)


@pytest.mark.parametrize(
    ("format", "signs"),
    [
        (ragged, [r"\n\S+\n", r"\n\S+ \S+ \S+\n"]),
        (commands, ["add", "ask"]),
        (literals, ["null", r"\],\["]),
        (twice, ["^1", "^3"]),
        (COLUMNS, [r"\n0\.\d+ 1\d\.\d+\n"]),
    ],
)
def test_drawn_inputs_are_legal_and_varied(tmp_path, format, signs):
    problem = declared(format)
    family = families_of(Workspace(tmp_path), problem)["random"]
    texts = [write_case(problem, each) for each in generate(problem, family, 1, 30)]
    assert [write_case(problem, read_case(problem, each)) for each in texts] == texts
    assert all(any(re.search(sign, text) for text in texts) for sign in signs)
