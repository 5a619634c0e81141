"""Samples, bounds and tolerances in statements as people paste them."""

from decimal import Decimal

import pytest

from judge import UsageError
from judge.statements.pasted import PastedStatement

SAMPLE = [("3\n1 2 6\n", "3.00\n")]
LAYOUTS = {
    "fenced.md": "## Input\nA line with the number n.\n## Sample Input 1\n```text\n3\n1 2 6\n```\n## Sample Output 1\n~~~\n3.00\n~~~\n7\n",
    "indented.md": "**Example**\n\nInput:\n\n    3\n    1 2 6\n\nOutput:\n\n    3.00\n\n9 / 3 = 3\n",
    "buttons.txt": "Examples\ninputCopy\n3\n1\xa02\xa06\noutputCopy\n3.00\nNote\n9 3\n",
    "bare.txt": "Sample Input\n3\n1 2 6\nSample Output\n3.00\nThe sum is 9, and there are three of them.\n",
    "chinese.txt": "输入输出样例\n输入 #1复制\n3\n1 2 6\n输出 #1复制\n3.00\n说明/提示\n9\n",
    "remark.txt": "【样例输入】\r\n3\r\n1 2 6\r\n【样例输出】\r\n3.00\r\n\r\n和为 9，共 3 个数。",
    "inline.md": "Example 1:\n```\nInput:\n3\n1 2 6\nOutput: 3.00\nExplanation: 9 / 3\n```\n",
    "numbered.txt": "Sample Input\n1 | 3\n2 | 1 2 6\nSample Output\n1 | 3.00\n",
    "spaced.txt": "Sample Input\n1 3\n2 1 2 6\nSample Output\n1 3.00\n",
    "gutter.txt": "样例输入\n1\n2\n3\n1 2 6\n样例输出\n1\n3.00\n" * 2,
    "doubled.txt": "Sample Input\n\n3\n\n1 2 6\n\nSample Output\n\n3.00\n",
    "columns.txt": "Examples\n  stdin      stdout\n  3          3.00\n  1 2 6\n",
    "table.md": "| # | Input | Output |\n|---|---|---|\n| 1 | `3`<br>`1 2 6` | 3.00 |\n",
    "sentences.md": "Given this input:\n\n    3\n    1 2 6\n\nit should print:\n\n    3.00\n",
    "named.md": "```input1\n3\n1 2 6\n```\n```output1\n3.00\n```\n",
    "page.html": "<head><title>Input</title></head><h2>Example</h2><div>Input<button>Copy</button></div>"
    "<pre><div>3</div>\n<div>1&nbsp;2 6</div></pre><div>Output</div><pre>\n3.00<br></pre><p>9</p>",
    "cells.html": "<table><tr><th>Input<th>Output<tr><td><pre>3\n1 2 6</pre><td>3.00</table>",
}


def read(folder, text, name="statement.txt"):
    (folder / name).write_bytes(text.encode())
    return PastedStatement(folder / name)


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_sample_is_found_and_nothing_else(tmp_path, name):
    assert [each[1:] for each in read(tmp_path, LAYOUTS[name], name).samples] == SAMPLE


@pytest.mark.parametrize("data", ["add 1 2\nrun\n", "2\n\n1 2\n\n3 4\n", "> 3\n"])
def test_what_is_fenced_stays_whole(tmp_path, data):
    assert (
        read(tmp_path, f"Sample Input\n```\n{data}```\nSample Output\n```\n7\n```\n").samples[0].input == data
    )


def test_a_label_in_an_answer_is_no_heading_and_a_sample_needs_no_number(tmp_path):
    statement = read(
        tmp_path, "Examples\nInput\n3\nOutput\nloss: 0.5\nlimit: 2.5\nInput\nabc\nOutput\nERROR\n"
    )
    assert [each.output for each in statement.samples] == ["loss: 0.5\nlimit: 2.5\n", "ERROR\n"]


def test_an_answer_keeps_its_own_words_and_blank_lines(tmp_path):
    answer = "Case 1:\n0.5\n\nCase 2:\nNONE\n"
    statement = read(tmp_path, f"Or print NONE.\nSample Input\n2\n\n5\nSample Output\n{answer}")
    assert statement.samples[0][1:] == ("2\n\n5\n", answer)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Input\nThe first line has n.\nOutput\nPrint the mean of them.\n", "there is no sample"),
        ("Sample Input\n3\n", "line 1: this input has no output"),
        ("Sample Input\n3\nSample Output\n9\n\n3 * 3 = 9\n", "line 6: this may be part of the sample"),
        ("Sample Input\n1 2 ... 9\nSample Output\n5\n", "line 2: the sample is cut short"),
        ("Sample Input\n```\n3\nSample Output\n9\n", "line 2: the ``` here is never closed"),
        ("Sample Input\n1 5\n2 6\nSample Output\n1 25\n2 36\n", "line 1: the samples may hold line numbers"),
        ("Sample Input\n1 0.5\n2 0.25\nSample Output\n1 1.75\n", "line 1: the samples may hold line numbers"),
        ("Sample Input\n3\nSample Output\n1.5\n---\n3.5\n", "line 6: this may or may not be part"),
        ("Example\nInput: 3 4\nOutput: 5.0 (since 9 + 16 = 25)\n", "line 3: this line may end with a remark"),
        ("Sample Input 1 Sample Output 1\n3 9\n", "line 1: the input and the output stand side by side"),
        (
            "Input 1\n3\nOutput 1\n9\nInput 2\n3\nOutput 2\n8\n",
            "line 5: this input has another output on line 1",
        ),
    ],
)
def test_what_takes_a_guess_is_refused_with_its_line(tmp_path, text, words):
    with pytest.raises(UsageError, match=words):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("sentence", "tolerance"),
    [
        (
            "It is correct if its absolute or relative error is at most $10^{-6}$.",
            {"abs_tol": 1e-6, "rel_tol": 1e-6},
        ),
        ("Answers within 10⁻⁵ of ours are accepted.", {"abs_tol": 1e-5}),
        (
            "A relative error of 1e-4 or an absolute error of 0.01 is allowed.",
            {"abs_tol": 0.01, "rel_tol": 1e-4},
        ),
        ("相对误差不超过 10^−4 即视为正确。", {"rel_tol": 1e-4}),
        ("Train with learning rate 0.01 and output the absolute error of the prediction.", {}),
        ("使用学习率 0.01 训练模型，输出平均绝对误差。", {}),
        ("Add eps = 1e-5 within the square root; you must not omit it.", {}),
        ("Any two points differ by at least 0.001, and the answer is unique.", {}),
        ("Answers within 1% of the correct value are accepted.", {"rel_tol": 0.01}),
        ("Tolerance: atol=1e-5, rtol=1e-3", {"abs_tol": 1e-5, "rel_tol": 1e-3}),
        ("It is correct if the error |a-b|/max(1,|b|) is at most 1e-6.", {"abs_tol": 1e-6, "rel_tol": 1e-6}),
        ("It passes if its relative\nor absolute error is at most 1e-6.", {"abs_tol": 1e-6, "rel_tol": 1e-6}),
        ("1≤n≤10^5，误差小于 1e-4。", {"abs_tol": 1e-4}),
        ("Iterate until the error is within 1e-9.", {}),
    ],
)
def test_a_tolerance_is_read_from_its_sentence(tmp_path, sentence, tolerance):
    assert read(tmp_path, f"{sentence}\n{LAYOUTS['bare.txt']}").tolerance()[0] == tolerance


def test_a_tolerance_that_cannot_be_read_is_asked_for(tmp_path):
    with pytest.raises(UsageError, match="line 1: cannot tell the tolerance"):
        read(
            tmp_path, f"A relative error of one in a million is accepted.\n{LAYOUTS['bare.txt']}"
        ).tolerance()


@pytest.mark.parametrize(
    ("sentence", "low", "high"),
    [
        (r"$1 \le x_i \leq 2 \times 10^5$", 1, 200_000),
        ("|x| <= 1e3", -1000, 1000),
        ("其中 -10⁴ ≤ x[i] ≤ 10,000。", -10_000, 10_000),
        ("x is between 0.5 and 7.", Decimal("0.5"), 7),
    ],
)
def test_a_bound_is_read_from_its_sentence(tmp_path, sentence, low, high):
    (bound,) = read(tmp_path, f"{sentence}\n{LAYOUTS['bare.txt']}").bounds
    assert (*bound[:3], bound.sentence.text) == ("x", low, high, sentence)


MEAN = "input()\nxs = list(map(float, input().split()))\nprint(sum(xs) / len(xs))\n"
STATEMENT = """# Mean
## Input
The first line has n (2 ≤ n ≤ 9), and the second the numbers x, with -50 ≤ x ≤ 70.
An absolute error of 0.01 is accepted.
## Sample Input
3
1.5 2.5 6.0
## Sample Output
3.33
"""


def test_a_statement_grades_a_solution_and_a_pass_says_what_it_rests_on(judge, tmp_path):
    for name, text in {"page.md": STATEMENT, "sol.py": MEAN, "bad.py": "print(3.35)"}.items():
        (tmp_path / name).write_text(text)
    printed = judge("run", "sol.py", "--cases", "page.md").stdout
    assert "sample-1, from line 5" in printed
    assert "rests on only 1 sample" in printed
    assert "judge new NAME --from brute.py --statement page.md" in printed
    assert "rests on" not in judge("run", "bad.py", "--cases", "page.md", status=1).stdout


def test_a_statement_gives_a_problem_whose_inputs_keep_its_bounds(judge, tmp_path):
    for name, text in {"page.md": STATEMENT, "brute.py": MEAN}.items():
        (tmp_path / name).write_text(text)
    judge("new", "mean", "--from", "brute.py", "--statement", "page.md")
    assert (
        "# Line 3 of the statement: The first line has n (2 ≤ n ≤ 9)"
        in (tmp_path / "references/mean/gen.py").read_text()
    )
    assert "accepted.\nproblem = " in (tmp_path / "references/mean.py").read_text()
    judge("gen", "mean", "--effort", 0)
    inputs = [list(map(float, each.read_text().split())) for each in (tmp_path / "cases/mean").glob("*.in")]
    sizes, values = [each[0] for each in inputs], [value for each in inputs for value in each[1:]]
    assert (min(sizes), max(sizes), min(values), max(values)) == (2, 9, -50, 70)


def test_a_sample_that_the_reference_disagrees_with_is_shown_at_once(judge, tmp_path):
    for name, text in {"page.md": STATEMENT.replace("3.33", "3.53"), "brute.py": MEAN}.items():
        (tmp_path / name).write_text(text)
    message = judge("new", "mean", "--from", "brute.py", "--statement", "page.md", status=2).stderr
    assert "disagrees with sample 1 (page.md, line 5)" in message
    assert "3.53" in message
    assert not (tmp_path / "references").exists()
