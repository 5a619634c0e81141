"""Points of the package format on which a loose reading gives another verdict."""

import json
import shutil
from zipfile import ZipFile

import pytest
from samples import write

MODERN = "problem_format_version: 2025-09\n"
CASE = {
    "p/problem.yaml": MODERN,
    "p/data/secret/1.in": "1\n",
    "p/data/secret/1.ans": "7\n",
    "a.py": "print(7)",
}


@pytest.fixture
def verdict(judge, tmp_path):
    def run(files, solution="a.py", cases="p"):
        write(tmp_path, CASE | files)
        judge("run", solution, "--cases", cases, "--json", "r.json", status=None)
        return json.loads((tmp_path / "r.json").read_text())["solutions"][0]["verdict"]

    return run


@pytest.mark.parametrize("name", ["1 copy", "-old"])
def test_odd_names_are_ignored_except_in_a_legacy_package(verdict, name):
    odd = {f"p/data/secret/{name}.in": "1\n", f"p/data/secret/{name}.ans": "8\n"}
    assert verdict(odd) == "AC"
    assert verdict(odd | {"p/problem.yaml": ""}) == "WA"


def test_the_validator_runs_among_the_submitted_files(verdict):
    validator = "import sys\nsys.exit(42 if open('a.py').read() == 'print(7)' else 43)"
    assert verdict({"p/output_validator/check.py": validator}) == "AC"


def test_constants_go_into_its_own_submissions_only(verdict):
    own = "p/submissions/accepted/a.py"
    files = {"p/problem.yaml": MODERN + "constants:\n  k: 7\n", own: "print({{k}})", "a.py": "print({{k}})"}
    assert (verdict(files, own), verdict(files)) == ("AC", "RE")


def test_the_output_limit_counts_stderr(verdict):
    noisy = "import sys\nsys.stderr.write('x' * (2 << 20))\nprint(7)"
    assert verdict({"p/problem.yaml": MODERN + "limits:\n  output: 1\n", "a.py": noisy}) == "OLE"


def test_writing_files_needs_leave(verdict):
    from judge.execution import confinement_gaps

    if confinement_gaps():
        pytest.skip("only the sandbox can forbid it")
    writer = {"a.py": "open('notes', 'w').close()\nprint(7)"}
    assert verdict(writer) == "RE"
    assert verdict(writer | {"p/problem.yaml": MODERN + "allow_file_writing: true\n"}) == "AC"


def test_legacy_flags_may_be_a_map(verdict):
    flags = "output_validator_flags:\n  name: default\n  flags: float_tolerance 0.1\n"
    assert verdict({"p/problem.yaml": "", "p/data/testdata.yaml": flags, "a.py": "print(7.01)"}) == "AC"


@pytest.mark.parametrize(("name", "root"), [("p.zip", "p"), ("p.kpp", ".")])
def test_a_package_may_be_an_archive(verdict, tmp_path, name, root):
    write(tmp_path, CASE)
    made = shutil.make_archive(str(tmp_path / "made"), "zip", tmp_path / root, "p" if root == "." else ".")
    shutil.move(made, tmp_path / name)
    assert (verdict({}, cases=name), verdict({"a.py": "print(8)"}, cases=name)) == ("AC", "WA")


def test_a_bad_archive_is_refused(judge, tmp_path):
    write(tmp_path, {"a.py": "print(7)", "text.zip": "hello"})
    with ZipFile(tmp_path / "out.zip", "w") as archive:
        archive.writestr("../1.in", "1")
    assert "cannot unpack text.zip" in judge("run", "a.py", "--cases", "text.zip", status=2).stderr
    assert "would lie outside" in judge("run", "a.py", "--cases", "out.zip", status=2).stderr
