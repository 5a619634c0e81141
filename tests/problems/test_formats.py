"""Every input and output format, from the declaration to a verdict."""

from dataclasses import dataclass, field

import pytest

import judge as api

HEAD = "from judge import *\nn, m = Int('n', 1, 4), Int('m', 1, 3)\n"


@dataclass
class Example:
    input: str
    body: str
    output: str
    text: str
    answer: str
    options: str = ""
    outputs: dict = field(default_factory=dict)  # the verdict on each
    refused: dict = field(default_factory=dict)  # a part of the message for each

    @property
    def source(self):
        return (
            f"{HEAD}def formula(case):\n    {self.body}\n    return locals()\n"
            f"problem = Problem(input={self.input}, formula=formula, output={self.output}, {self.options})\n"
        )


EXAMPLES = {
    "commas": Example(
        "Text(Line(n, m, separator=','), Line(Real('x', -9, 9, shape='m'), repeat='n', separator=', '))",
        "y = case.x * 2",
        "Text(Line(Fixed('y', 1), repeat='n', separator=','))",
        "2, 2\n1,2\n 3 ,-4.25,\n",
        "2.0,4.0\n6.0,-8.5\n",
        outputs={"2.0, 4.0\n6.0, -8.5\n": "PE", "2.0 4.0\n6.0 -8.5\n": "WA", "2.0,4.0\n6.0,-8.4\n": "WA"},
        refused={
            "2 2\n1,2\n3,4\n": "line 1",
            "2,2\n1,2\n3,,4\n": "line 3",
            "2,2\n1,2\n3,10\n": "line 3, x[1]",
        },
    ),
    "semicolons": Example(
        "Text(Line(Real('x', -9, 9, shape='m'), repeat='n', separator=',', row_separator=';'),"
        " Line(Real('w', -9, 9, shape='m'), separator=','), implied=[n, m])",
        "y = case.x * case.w",
        "Text(Line(Fixed('y', 0), repeat='n', separator=',', row_separator='; '))",
        "1,2;3,4;5,6\n1,-1\n",
        "1,-2; 3,-4; 5,-6\n",
        outputs={"1,-2;3,-4;5,-6\n": "PE", "1,-2, 3,-4, 5,-6\n": "WA", "1.0,-2; 3,-4; 5,-6\n": "WA"},
        refused={
            "1,2;3\n1,1\n": "expected 2 values",
            "1;1;1;1;1\n1\n": "implied size n",
            "1,2\n": "too early",
        },
    ),
    "implied": Example(
        "Text(Line(Real('x', -9, 9, shape='m'), Int('label', 0, 1), repeat='n'),"
        " Line(Real('q', -9, 9, shape='m')), implied=[n, m])",
        "best = abs(case.x - case.q).sum(axis=1).argmin(); label = case.label[best]",
        "Text(Line('nearest:', Fixed('best', 0)), Line(Word('label', ['no', 'yes'])))",
        "1 2 0\n3 4 1\n\n3 3.5\n",
        "nearest: 1\nyes\n",
        outputs={"nearest: 1\nYes\n": "WA", "nearest: 1 yes\n": "PE", "1\nyes\n": "WA"},
        refused={"1 2 0\n3 1\n3 3\n": "line 2", "1 2 0.5\n3 3\n": "not an integer", "1 2 0\n": "line"},
    ),
    "words": Example(
        "Text(Line(n, Word('pool', ['max', 'mean'])),"
        " Line(Word('side', ['L', 'R']), Real('x', -9, 9), repeat='n'))",
        "v = where(case.side == 0, -case.x, case.x); y = v.max() if case.pool == 'max' else v.mean(); "
        "up = v > 0; pool = case.pool; size = 'one' if case.n == 1 else 'many'",
        "Text(Line(Word('pool', ['mean', 'max']), Word('size', ['one', 'many']), Fixed('y', 2)),"
        " Line(Word('up', ['down', 'up'])))",
        "2 mean\nL 1\nR 4\n",
        "mean many 1.50\ndown up\n",
        outputs={"mean many 1.50\n0 1\n": "WA", "mean many 1.5\ndown up\n": "WA"},
        refused={"1 sum\nL 1\n": "is not one of max, mean"},
    ),
    "ragged": Example(
        "Text(Line(n, m), Line(Int('l', 0, 'm'), Real('x', -9, 9, shape='m'), repeat='n'))",
        "kept = arange(case.m) < case.l[:, None]; y = case.x.cumsum(axis=1)",
        "Text(Line(Fixed('y', 1, only='kept'), repeat='n'))",
        "4 2\n2 1 2\n0 3 4\n1 5 6\n0 1 1\n",
        "1.0 3.0\n\n5.0\n\n",
        outputs={"1.0 3.0\n\n5.0": "AC", "1.0 3.0\n5.0\n": "PE", "1.0 3.0\n\n5.0 11.0\n": "WA"},
        refused={"1 2\n3 1 2\n": "between 0 and 2"},
    ),
    "empty": Example(
        "Text(Line(Int('n', 0, 3), Int('k', 0, 2)), Line(Real('x', -9, 9, shape=lambda n, k: n * k)),"
        " Line(Real('b', -9, 9), repeat='n'))",
        "y = case.x.reshape(case.n, case.k).sum(axis=1) + case.b; total = y.sum()",
        "Text(Line(Fixed('y', 1), repeat='n'), Line(Fixed('total', 1)))",
        "0 2\n",
        "0.0\n",
        outputs={"": "WA", "-0.0\n": "WA"},
        refused={"0 2\n1\n": "should end"},
    ),
    "window": Example(
        "Text(Line(n, Int('k', 1, 4)), Line(Real('x', -9, 9, shape='n')))",
        "y = stack([case.x[i : i + case.k].sum() for i in range(case.n - case.k + 1)])",
        "Text(Line(Fixed('y', 2), repeat=lambda n, k: n - k + 1))",
        "3 2\n0.125 0 -0.375\n",
        "0.12\n-0.38\n",
        "ties='even', constraints={'k is at most n': lambda k, n: k <= n, 'x is not 9': lambda x: x != 9}",
        outputs={"0.13\n-0.38\n": "WA", "0.12\n-0.37\n": "WA"},
        refused={"1 2\n1\n": "k is at most n (k = 2, n = 1)", "2 1\n1 9\n": "x is not 9"},
    ),
    "json-object": Example(
        "Json(Real('x', -9, 9, shape=('n', 'm')), Word('act', ['relu', 'none']), implied=[n, m])",
        "y = maximum(case.x, 0) if case.act == 'relu' else case.x; top = y.argmax(axis=1); big = y.max() > 1",
        "Json(Fixed('y', 2, trailing_zeros=False), Fixed('top', 0), Word('big', ['no', 'yes']))",
        '{"act": "none",\n "x": [[15e-1, -0.001], [0.125, 2]]}',
        '{"y": [[1.5, 0.0], [0.13, 2.0]], "top": [0, 1], "big": "yes"}\n',
        "ties='either', negative_zero='allowed'",
        outputs={
            '{"big":"yes","top":[0,1],\n"y":[[1.50,-0.0],[0.12,2]]}': "AC",
            '{"y": [1.5, 0.0, 0.13, 2.0], "top": [0, 1], "big": "yes"}': "WA",
            '{"y": [[1.5, 0.0], [0.14, 2.0]], "top": [0, 1], "big": "yes"}': "WA",
            '{"y": [[1.5, 0.0], [0.13, 2.0]], "top": [0, 1], "big": yes}': "WA",
            '{"y": [["1.5", 0.0], [0.13, 2.0]], "top": [0, 1], "big": "yes"}': "WA",
        },
        refused={
            '{"x": [[1]]}': "'act' is missing",
            '{"x": [[1], [1, 2]], "act": "none"}': "x[1]",
            '{"x": [[NaN]], "act": "none"}': "finite",
            '{"x": [[1]], "act": "none"': "line 1, column",
        },
    ),
    "json-list": Example(
        "Json(Int('k', 0, 9), Real('x', -9, 9, shape=('n', 'm')), implied=[n, m], layout='list')",
        "kept = case.x > case.k; count = kept.sum()",
        "Json(Fixed('x', 1, only='kept'), Fixed('count', 0), layout='list')",
        "[1, [[2, 0], [0, 1], [3, 4]]]",
        "[[[2.0], [], [3.0, 4.0]], 3]\n",
        outputs={"[[[2.0],[],[3.0,4.0]],3]": "AC", "[[[2.0], [3.0, 4.0]], 3]": "WA"},
        refused={"[1]": "expected 2 values", "[1, []]": "n"},
    ),
    "literal-lines": Example(
        "Literal(Real('x', -9, 9, shape=('n', 'm')), Real('c', 1, 2), Word('w', ['a', 'b']), implied=[n, m],"
        " layout='lines')",
        "y = (case.x * case.c).T; sign_of = case.x[0] < 0",
        "Literal(Fixed('y', 1), Word('sign_of', ['plus', 'minus']), layout='lines')",
        "[(1, -.5), [+2, 3.,]]\n2\n'a'\n",
        "[[2.0, 4.0], [-1.0, 6.0]]\n['plus', 'minus']\n",
        outputs={
            "[[2.0,4.0],[-1.0,6.0]]\n['plus','minus']": "AC",
            "[[2. 4.]\n [-1. 6.]]\n['plus', 'minus']": "WA",
        },
        refused={"[[1 + 1]]\n2\n'a'\n": "x[0][0]", "[[1]\n2\n": "not a Python literal"},
    ),
    "literal-object": Example(
        "Literal(n, Real('x', -9, 9, shape='n'))",
        "low = case.x.min(); high = case.x.max()",
        "Literal(Fixed('low', 2), Fixed('high', 2))",
        "{'n': 2, \"x\": [-0.125, 0.125]}",
        "{'low': -0.13, 'high': 0.13}\n",
        outputs={
            "{'low': -0.12, 'high': 0.13}": "WA",
            "{'high': 0.13, 'low': -0.13}": "AC",
            "{'high': -0.13, 'low': 0.13}": "WA",
        },
        refused={"{'n': 3, 'x': [1]}": "a list of 3 (n)"},
    ),
}
each_example = pytest.mark.parametrize("name", EXAMPLES)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    (tmp_path / "references").mkdir()
    for name, example in EXAMPLES.items():
        (tmp_path / "references" / f"{name}.py").write_text(example.source)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["semicolons", "json-object", "literal-lines"])
def test_answer(name, workspace, judge):
    assert judge("answer", name, stdin=EXAMPLES[name].text).stdout == EXAMPLES[name].answer


@each_example
def test_answers_and_verdicts(name, workspace):
    example, problem = EXAMPLES[name], api.load(name)
    assert api.answer(problem, example.text) == example.answer
    wanted = {example.answer: "AC", example.answer.replace("\n", " \r\n"): "AC", **example.outputs}
    assert {text: api.compare(problem, example.text, text).verdict for text in wanted} == wanted


@each_example
def test_bad_inputs_are_refused_with_their_place(name, workspace):
    for text, part in EXAMPLES[name].refused.items():
        with pytest.raises(api.InputError) as caught:
            api.answer(api.load(name), text)
        assert part in str(caught.value)


def test_generated_inputs_read_back_with_the_same_answers(workspace, judge):
    families = ("random", "smallest", "at-the-bounds", "large-random")
    judge("gen", "--count", 4, *(f"--family={each}" for each in families))
    for name in EXAMPLES:
        inputs = sorted((workspace / "cases" / name).glob("*.in"))
        assert len(inputs) >= 8
        for path in inputs:
            assert api.answer(api.load(name), path.read_text()) == path.with_suffix(".ans").read_text()


@pytest.mark.parametrize(
    ("name", "output", "place"),
    [
        ("ragged", "1.0 3.0\n\n5.1\n", "line 3, y[0]"),
        ("semicolons", "1,-2; 3,-4; 5,6\n", "line 1, y[2][1]"),
        ("json-object", '{"y": [[1.5, 0], [0.13, 3]], "top": [0, 1], "big": "yes"}', "y[1][1]"),
    ],
)
def test_diff_names_the_cell(name, output, place, workspace, judge):
    (workspace / "input").write_text(EXAMPLES[name].text)
    assert place in judge("diff", name, "input", "-", stdin=output, status=1).stdout
