from pathlib import Path

import pytest
from samples import INPUT, ONE, RIGHT, write

from judge.suites.file_pairs import pair_files

LAYOUTS = [
    ("input1.txt", "output1.txt"),
    ("Input_07.TXT", "Output_07.TXT"),
    ("in1.txt", "out1.txt"),
    ("input.txt", "output.txt"),
    ("1.in.txt", "1.out.txt"),
    ("input.3", "output.3"),
    ("01", "01.a"),
    ("tests/01", "tests/01.a"),
    ("001.dat", "001.ans"),
    ("in/1.txt", "out/1.txt"),
    ("in/1", "out/1"),
    ("in/1.in", "out/1.out"),
    ("in/1.in", "out/1.in"),
    ("big/in/deep/a.txt", "big/out/deep/a.txt"),
    ("input/input00.txt", "output/output00.txt"),
    ("Inputs/a.txt", "Outputs/a.txt"),
    ("A.IN", "A.OUT"),
    ("a.In", "a.ANS"),
    ("in/a.in", "in/a.ans"),
    ("a.1.in", "a.1.ans"),
    ("t.in.1a", "t.out.1a"),
    ("testInput1.txt", "testOutput1.txt"),
    ("inputBig.txt", "outputBig.txt"),
    ("2.inp", "2.oup"),
    ("input/1.json", "output/1.json"),
]


def paired(*names):
    pairing = pair_files([Path(name) for name in names])
    return {str(input): answer and str(answer) for input, answer in pairing.answers.items()}


@pytest.mark.parametrize(("input", "answer"), LAYOUTS)
def test_an_input_finds_its_answer(input, answer):
    assert paired(input, answer, "README.txt", "input.py", "output.py", "Makefile") == {input: answer}


def test_like_names_are_kept_apart():
    assert paired("zoom-in.in", "zoom-out.in") == {"zoom-in.in": None, "zoom-out.in": None}
    assert paired("a.in", "A.in", "A.ans", "a.ans") == {"a.in": "a.ans", "A.in": "A.ans"}
    assert paired("a.in", "a.out", "a.ans") == {"a.in": "a.ans"}
    assert paired("input1.txt", "input10.txt", "output10.txt") == {
        "input1.txt": None,
        "input10.txt": "output10.txt",
    }


def test_scratch_files_beside_plain_cases_are_no_case():
    assert paired("1.in", "1.ans", "input.txt", "output.txt", "sol", "sol.out") == {"1.in": "1.ans"}


def test_a_note_or_a_program_with_a_cases_stem_is_no_second_input():
    assert paired("p1.in", "p1.out", "p1", "p1.txt", "p1.c", "in/readme.txt") == {"p1.in": "p1.out"}


def test_other_layouts_count_beside_plain_cases():
    others = {"t1/input.txt": "t1/output.txt", "big_input.txt": "big_output.txt", "b.input": "b.output"}
    assert paired("a.in", *others, *others.values()) == {"a.in": None} | others


@pytest.mark.parametrize(
    ("input", "answer", "saved"),
    [
        ("01", "01.a", "01.out"),
        ("1.in", "1.expected", "1.out"),
        ("input/1.txt", "expected/1.txt", "output/1.txt"),
        ("in/1.txt", "ans/1.txt", "in/1.out"),
    ],
)
def test_a_saved_output_is_not_taken_for_the_answer(input, answer, saved):
    assert paired(input, answer, saved) == {input: answer}


def test_an_environment_among_the_cases_is_passed_over(judge, tmp_path):
    write(tmp_path, ONE | {"one/venv/pyvenv.cfg": "", "one/venv/lib/x.in": "1", "one/venv/lib/x.ans": "2"})
    assert "Note" not in judge("run", "echo.py", "--cases", "one").stdout


def test_each_layout_is_graded(judge, tmp_path):
    numbered = [pair for pair in LAYOUTS if pair[0] != "input.txt"]
    for number, (input, answer) in enumerate(numbered):
        write(tmp_path / f"all/{number}", {input: "1", answer: "2"})
    write(tmp_path, ONE)
    shown = judge("run", "echo.py", "--cases", "all", status=1).stdout
    assert f"{len(numbered)} of {len(numbered)} cases failed" in shown
    assert "left out" not in shown


def test_with_a_problem_the_answers_may_be_missing(judge, tmp_path):
    write(tmp_path / "t", {"input1.txt": INPUT, "in/a.txt": INPUT, "03": INPUT})
    assert "3 cases passed" in judge("run", RIGHT, "--cases", "t", "-p", "rmsnorm").stdout
