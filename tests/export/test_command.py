import ast
import shutil
import subprocess
import sys

import pytest

# The tools run validators on PyPy, which lags behind CPython.
PYTHON = [shutil.which("pypy3") or sys.executable, "-B", "-E", "-S"]


def export(judge, format, out="out", status=0):
    return judge("export", "total", "--format", format, "--out", out, status=status)


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def status_of(program, *arguments, stdin=b""):
    return subprocess.run([*PYTHON, program, *arguments], input=stdin, capture_output=True).returncode


@pytest.fixture
def more_solutions(workspace):
    folder = workspace / "solutions/total"
    right = (folder / "accepted/exact.py").read_text()
    (folder / "wrong/crash.py").write_text(right + "assert n != 3\n")
    (folder / "wrong/both 两个.py").write_text(right + "assert n != 3\nif n == 4: print(0)\n")
    (folder / "wrong/spaced.py").write_text("print(end=' ')\n" + right)
    (folder / "wrong/unbuilt.py").write_text("(")
    (folder / "accepted/split.py").write_text("import exact\n")


def test_icpc_package(judge, workspace, more_solutions):
    assert "wrong/unbuilt.py is left out: it gets CE" in export(judge, "icpc-2025-09").stdout
    out = workspace / "out"
    files = files_in(out)
    assert set(files_in(out / "submissions")) == {
        "accepted/exact.py",
        "accepted/split_py/main.py",
        "accepted/split_py/exact.py",
        "accepted/split_py/__init__.py",
        "accepted/split_py/__main__.py",
        "wrong_answer/ties_to_even.py",
        "wrong_answer/spaced.py",
        "run_time_error/crash.py",
        "rejected/both_.py",
        "submissions.yaml",
    }
    assert files["submissions/submissions.yaml"] == b"rejected/both_.py:\n  required: [RTE]\n"
    assert [name for name in sorted(files) if name.endswith(".in")] == [
        "data/sample/1-sample-1.in",
        "data/secret/2-exact-tie.in",
        "data/secret/3-inexact-tie.in",
        "data/secret/4-three.in",
        "data/secret/5-four.in",
    ]
    assert files["data/secret/4-three.in"] == b"3\n1.5 2.25 -7\n"
    assert b'problem_format_version: 2025-09\nname: "Total & more"\n' in files["problem.yaml"]
    assert (
        files["statement/problem.en.tex"] == b"\\problemname{Total \\& more}\n\nAdd n \\(\\le\\) 9 numbers.\n"
    )
    for path in out.glob("*_validator*/**/*.py"):
        ast.parse(path.read_text(), feature_version=(3, 9))

    def judged(case, output):
        stem = out / "data/secret" / case
        return status_of(
            out / "output_validator/main.py", f"{stem}.in", f"{stem}.ans", workspace, stdin=output
        )

    assert [judged("3-inexact-tie", each) for each in (b"1.01\n", b"1.00\r\n", b"\xff")] == [42, 42, 43]
    assert judged("2-exact-tie", b"0.12\n") == 43
    assert "got '0.12', expected '0.13'" in (workspace / "judgemessage.txt").read_text()
    validator = out / "input_validators/declared/main.py"
    assert [status_of(validator, stdin=each) for each in (b"2\n1 -100\n", b"1\n101\n", b"\xff")] == [
        42,
        43,
        43,
    ]


def test_legacy_package_files_by_the_first_failure_and_can_be_replaced(judge, workspace, more_solutions):
    assert "only the characters a-z and 0-9" in export(judge, "kattis-legacy", "a-b").stdout
    files = files_in(workspace / "a-b")
    assert b"validation: custom" in files["problem.yaml"]
    assert files.keys() >= {
        "submissions/run_time_error/both_.py",
        "problem_statement/problem.en.tex",
        "output_validators/ranges/main.py",
    }
    (workspace / "a-b/mine.txt").write_text("kept")
    export(judge, "oj", "a-b")
    left = {each.name for each in (workspace / "a-b").iterdir()}
    assert left == {"checker", "test", "statement.md", "judge-export.sha256", "mine.txt"}


def test_oj_checker_knows_an_input_by_its_content(judge, workspace):
    assert "Left out 1 advisory case." in export(judge, "oj").stdout

    def judged(input, output):
        (workspace / "in").write_bytes(input)
        (workspace / "got").write_text(output)
        paths = (workspace / name for name in ("in", "got", "out/test/3-inexact-tie.out"))
        return status_of(workspace / "out/checker/main.py", "--oj", *paths)

    assert judged(b"2\r\n1.005 0\r\n", "1.00\n") == 0
    assert judged(b"2\n1.005 0\n", "1.02\n") == 1
    assert judged(b"1\n1.005\n", "1.00\n") == 2


def test_nobodys_work_is_overwritten(judge, workspace):
    before = files_in(workspace)
    assert "is no earlier export" in export(judge, "oj", ".", status=2).stderr
    assert files_in(workspace) == before


def test_each_part_is_laid_out_as_the_other_tools_need_it(judge, workspace, more_solutions):
    right = (workspace / "solutions/total/accepted/exact.py").read_text()
    solutions = {
        "accepted/noisy.py": right + "sys.stderr.write('x' * (6 << 20))",
        "accepted/Marked.java": "\ufeffclass Main { public static void main(String[] a) {} }",
        "accepted/module.mjs": "",
        "wrong/then_crash.py": right + "if n == 2: print(0)\nassert n != 4",
    }
    for name, text in solutions.items():
        (workspace / "solutions/total" / name).write_text(text)
    reference = workspace / "references/total.py"
    reference.write_text(
        reference.read_text().replace("advisory=", 'constraints={"x is low": lambda x: x < 100}, advisory=')
    )
    export(judge, "icpc-2025-09")
    out = workspace / "out"
    files = files_in(out)
    assert [name for name in sorted(files) if "test_group" in name] == [
        "data/sample/test_group.yaml",
        "data/secret/test_group.yaml",
        "data/valid_output/test_group.yaml",
    ]
    assert b"output: 11\n" in files["problem.yaml"]
    assert b"x is low" in files["input_validators/declared/README.md"]
    assert not any(name.endswith(".mjs") or text.startswith(b"\xef\xbb\xbf") for name, text in files.items())
    assert subprocess.run([out / "input_validators/declared/run"], input=b"1\n1\n").returncode == 42
    folder = subprocess.run(
        [*PYTHON, out / "submissions/accepted/split_py"], input=b"1\n1\n", capture_output=True
    )
    assert folder.stdout == b"1.00\n"
    assert "then_crash.py is left out" in export(judge, "kattis-legacy").stdout
