import json
import os
import pty
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from samples import ANSWER, INPUT, RIGHT, ROOT, WRONG, write

from judge.grading.detection import named_by_path

SAMPLES = ("-p", "rmsnorm", "--case", "sample", "--no-shrink")


def report(tmp_path):
    return json.loads((tmp_path / "r.json").read_text())["solutions"]


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("a/rms_norm.py", ["rmsnorm"]),
        ("rmsnorm/MySoftmax2.java", ["softmax"]),
        ("RMSNorm/x/main.c", ["rmsnorm"]),
        ("europe/main.c", []),
        ("softmax_with_rope.py", ["softmax", "rope"]),
        ("solutions/rope/wrong/no_softmax.py", ["rope"]),
    ],
)
def test_the_nearest_part_of_the_path_names_the_problem(path, named):
    assert named_by_path(Path("/", path), ["rmsnorm", "softmax", "rope"]) == named


@pytest.mark.parametrize(
    ("source", "problem", "status"),
    [
        (RIGHT, "rmsnorm", 0),
        (WRONG / "round_and_str.py", "rmsnorm", 1),
        (ROOT / "solutions/softmax/wrong/slope_from_zero.py", "softmax", 1),
    ],
)
def test_else_the_samples_tell(judge, tmp_path, source, problem, status):
    write(tmp_path, {"solution.py": source.read_text()})
    shown = judge("run", "solution.py", "-x", status=status).stdout
    assert f"Problem: {problem}, told from the output on the samples" in shown
    assert "cases from the built-in suite" in shown


def test_where_nothing_tells_it_asks_but_a_broken_build_is_a_verdict(judge, tmp_path):
    write(tmp_path, {"hello.py": "print('hello')", "broken.py": "def"})
    assert "-p" in judge("run", "hello.py", status=2).stderr
    assert "SyntaxError" in judge("run", "broken.py", status=1).stdout


def test_a_failure_is_shown_whole_and_its_command_reproduces_it(judge):
    shown = judge("run", WRONG / "negative_zero.py", "--case", "zero-from-below", "-x", status=1).stdout
    for part in (
        "Results just below zero",
        "line 1, y[",
        "got        -0.00",
        "answer     0.00",
        "input      1 2 1",
    ):
        assert part in shown
    command = shlex.split(shown.partition("reproduce")[2].splitlines()[0])
    assert "1 of 1 case failed" in judge(*command[1:], "-x", status=1).stdout


def test_a_crash_shows_the_end_of_stderr_as_text_everywhere(judge, tmp_path):
    program = r"import sys; sys.stderr.write('early\n' * 99 + '\x1b[2J\x00]]><a>&late'); sys.exit(7)"
    write(tmp_path, {"a '中' <b>.py": program})
    shown = judge("run", "a '中' <b>.py", *SAMPLES, "--junit", "r.xml", status=1).stdout
    assert "exit status 7" in shown
    assert r"\x1b[2J\x00]]><a>&late" in shown
    assert "\x1b" not in shown
    (suite,) = ElementTree.parse(tmp_path / "r.xml").getroot()
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == ("a '中' <b>.py", "2", "2")
    assert all("]]><a>&late" in each.text for each in suite.iter("failure"))


def test_a_crash_on_an_advisory_case_is_a_note(judge, tmp_path):
    write(tmp_path, {"crash.py": "1 / 0"})
    shown = judge(
        "run", "crash.py", "-p", "rmsnorm", "--case", "zero-over-zero", "--json", "r.json", status=2
    ).stdout
    assert "advisory case zero-over-zero-1: RE" in shown
    assert {(case["verdict"], case["advisory"]) for case in report(tmp_path)[0]["cases"]} == {("AC", True)}


def test_a_batch_gives_each_its_own_verdict(judge, tmp_path):
    programs = {
        "AC": RIGHT.read_text(),
        "WA": "import sys; sys.stdout.buffer.write(b'\\xff\\xfe\\x1b')",
        "PE": RIGHT.read_text().replace("import", "print(end=' ')\nimport", 1),
        "RE": "import os; os.abort()",
        "TLE": "import time\nend = time.time() + 20\nwhile time.time() < end: pass",
        "MLE": "block = b'x' * (300 << 20)",
        "OLE": "print('1' * (20 << 20))",
        "CE": "def",
    }
    write(tmp_path / "class", {f"{verdict}/main.py": text for verdict, text in programs.items()})
    write(tmp_path / "class", {"AC/notes.txt": "not a program"})
    limits = ("--time-limit", 0.5, "--memory-limit", 100)
    shown = judge("run", "class", *SAMPLES, *limits, "-x", "--json", "r.json", status=1).stdout
    assert {Path(each["path"]).parent.name: each["verdict"] for each in report(tmp_path)} == {
        v: v for v in programs
    }
    assert [len(each["cases"]) for each in report(tmp_path)] == [2, 0, 1, 1, 1, 1, 1, 1]
    assert "8 solutions: 1 AC, 1 WA" in shown
    assert set(report(tmp_path)[0]["cases"][0]) >= {"name", "verdict", "advisory", "cpu_seconds", "memory_mb"}


def test_a_folder_leaves_out_the_modules_that_its_programs_import(judge, tmp_path):
    write(tmp_path / "one", {"main.py": "import rounding\n" + RIGHT.read_text(), "rounding.py": "STEP = 100"})
    judge("run", "one", *SAMPLES, "--json", "r.json")
    assert [each["path"] for each in report(tmp_path)] == ["one/main.py"]


def test_three_timeouts_end_a_solution(judge, tmp_path):
    write(tmp_path, {"sleepy.py": "import time; time.sleep(20)"})
    judge("run", "sleepy.py", "-p", "rmsnorm", "--time-limit", 0.05, "--json", "r.json", status=1)
    assert [case["verdict"] for case in report(tmp_path)[0]["cases"] if not case["advisory"]] == ["TLE"] * 3


def test_the_reference_decides_in_a_bare_folder(judge, tmp_path):
    files = {
        "a.in": INPUT.replace(" ", "\xa0").encode("utf-16"),
        "a.out": ANSWER.replace("2.48", "9.99"),
        "b.in": INPUT,
    }
    write(tmp_path / "bare", files)
    shown = judge("run", RIGHT, "-p", "rmsnorm", "--cases", "bare").stdout
    assert "2 cases passed" in shown
    assert "bare/a.in is wrong at line 1, rms" in shown
    write(tmp_path / "bare", {"c.in": "1 1"})
    assert "bare/c.in: line 1" in judge("run", RIGHT, "-p", "rmsnorm", "--cases", "bare", status=2).stderr


def test_a_bare_folder_needs_no_problem(judge, tmp_path):
    files = {
        "third.py": "print(int(input()) / 3)",
        "t/1.in": "1\r\n",
        "t/1.ans": "0.333",
        "t/x/2.in": "3",
        "t/x/2.out": "1.0",
        "t/3.in": "0",
    }
    write(tmp_path, files)
    shown = judge("run", "third.py", "--cases", "t", status=1).stdout
    assert "1 of 2 cases failed" in shown
    assert "t/3.in has no answer file" in shown
    judge("run", "third.py", "--cases", "t", "--abs-tol", 0.001)
    judge("run", "third.py", "--cases", "t", "--rel-tol", 0.0001, status=1)


def test_outputs_that_equal_checked_answers_need_no_heavy_module(judge, tmp_path):
    write(tmp_path / "bare", {"a.in": INPUT})
    bare = ("run", RIGHT, "-p", "rmsnorm", "--cases", "bare")
    judge(*bare)
    for arguments in (("run", RIGHT, *SAMPLES), bare):
        imports = judge(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
        assert "judge.grading.engine" in imports
        assert not {"numpy", "mpmath", "hypothesis", "rich.console", "dask"} & set(imports)


@pytest.mark.parametrize(
    "arguments",
    [
        ["absent.py"],
        [RIGHT, "-p", "nope"],
        [RIGHT, "--cases", "absent"],
        [RIGHT, "--case", "absent"],
        [RIGHT, "--cases", ROOT / "cases/softmax"],
        [RIGHT, "--abs-tol", 1],
        [RIGHT, "--time-limit", "nan"],
        [RIGHT, "-j", 0],
        [RIGHT, "--json", "."],
        [RIGHT, "--json", RIGHT],
        [ROOT / "README.md", "-p", "rmsnorm"],
    ],
    ids=lambda arguments: " ".join(map(str, arguments[-2:]))[-20:],
)
def test_a_wrong_call_is_status_2(judge, arguments):
    assert "Traceback" not in judge("run", *arguments, status=2).stderr


def test_a_terminal_gets_progress_and_colour(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "judge", "run", RIGHT, *SAMPLES]
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {
        "TERM": "xterm"
    }
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, cwd=tmp_path, env=environment):
        shown = b""
        while b"cases passed" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"Grading" in shown
    assert b"\x1b[32m" in shown


def test_windows_is_pointed_to_wsl():
    program = "import sys, judge.__main__ as entry; sys.platform = 'win32'; entry.main()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "WSL" in done.stderr


def test_help_has_an_example_for_each_command(judge):
    commands = [
        line.split()[0] for line in judge("--help").stdout.partition("Commands:")[2].strip().splitlines()
    ]
    assert {"list", "show", "gen", "run", "answer", "diff", "verify", "add"} <= set(commands)
    for command in commands:
        assert f"judge {command}" in judge(command, "--help").stdout.partition("Example:")[2]
    assert judge("--version").stdout.startswith("judge 0.")
    completion = {"_JUDGE_COMPLETE": "complete_bash", "COMP_WORDS": "judge show rms", "COMP_CWORD": "2"}
    assert judge(env=completion).stdout.split() == ["rmsnorm"]
