import json

import pytest
from samples import ECHO, INPUT, ONE, RIGHT, halve_workspace, needs, said, write

from judge.comparison.token_rules import TokenRules

MODERN = "problem_format_version: 2025-09\n"
# Accepts any two numbers with the input's sum, but only from a solution, and with the flag that it is given.
VALIDATOR = """
import sys
input, answer, feedback, *flags = sys.argv[1:]
got, wanted = sum(map(int, sys.stdin.read().split())), int(open(input).read())
assert open(answer).read() == "0 7\\n"
if got != wanted + len(flags):
    print("the sum is", got, file=open(feedback + "judgemessage.txt", "w"))
sys.exit(42 if got == wanted + len(flags) else 43)
"""
SUMS = {
    "p/data/secret/a.in": "7\n",
    "p/data/secret/a.ans": "0 7\n",
    "right.py": "print(3, 4)",
    "wrong.py": "print(3, 5)",
}
C_VALIDATOR = {
    "sum.c": "#include <stdio.h>\n#include <codes.h>\nint sum(void);\n"
    "int main(void) { return sum() == {{total}} ? YES : NO; }",
    "aux.c": '#include <stdio.h>\nint sum(void) { int a, b; scanf("%d %d", &a, &b); return a + b; }',
    "codes.h": "enum { YES = 42, NO };",
}


@pytest.fixture
def verdicts(judge, tmp_path):
    def run(*arguments):
        judge("run", *arguments, "--json", "r.json", status=None)
        return [each["verdict"] for each in json.loads((tmp_path / "r.json").read_text())["solutions"]]

    return run


@pytest.mark.parametrize(
    ("flags", "answer", "output", "passes"),
    [
        ("", "Yes 1\n", "  yES\n\n1", True),
        ("", "É", "é", False),
        ("", "1.0", "1", False),
        ("", "1 2", "1\xa02", False),
        ("case_sensitive", "Yes", "yes", False),
        ("space_change_sensitive", "a b\n", "A b\n", True),
        ("space_change_sensitive", "a b\n", "a  b\n", False),
        ("space_change_sensitive", "a b\n", "a b", False),
        ("space_change_sensitive", "a b\n", "a b\r\n", False),
        ("space_change_sensitive float_tolerance 0.1", "1 2\n", "1.05 2e0\n", True),
        ("float_tolerance 1e-3", "1000 0", "1000.9 -0.0009", True),
        ("float_absolute_tolerance 1e-3", "1000", "1000.9", False),
        ("float_relative_tolerance 1e-3", "0", "0.0009", False),
        ("float_tolerance 1e-3", "1", "nan", False),
    ],
)
def test_the_default_validators_flags(flags, answer, output, passes):
    assert TokenRules.from_flags(flags.split()).compare(answer, output).verdict == ("AC" if passes else "WA")


@pytest.mark.parametrize(
    "settings",
    [
        {"problem.yaml": "validator_flags: float_tolerance 1e-2"},
        {"problem.yaml": "base: &base {validator_flags: float_tolerance 1e-2}\n<<: *base"},
        {"problem.yaml": "", "data/testdata.yaml": "output_validator_flags: float_tolerance 0.01"},
        {
            "problem.yaml": MODERN,
            "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1e-2]",
        },
        {
            "problem.yaml": MODERN + "constants: {eps: 1.0e-2}",
            "data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
            "data/secret/g/a.yaml": "output_validator_args: [float_tolerance, '{{eps}}']",
        },
    ],
)
def test_a_package_gives_the_tolerance_unless_the_user_does(judge, tmp_path, settings):
    cases = {"data/secret/g/a.in": "1.005 x", "data/secret/g/a.ans": "1 X"}
    for folder in ("invalid_input", "invalid_answer", "invalid_output", "valid_output"):
        cases |= {f"data/{folder}/a.in": "1", f"data/{folder}/a.ans": "2"}
    write(tmp_path / "p", settings | cases | {"generators/manual.in": "1", "generators/manual.ans": "2"})
    write(tmp_path, ONE)
    for folder in ("p", "p/data", "p/data/secret"):
        shown = judge("run", "echo.py", "--cases", folder).stdout
        assert "1 case from" in shown
        assert "0.01 absolute or 0.01 relative, ignoring case" in shown
    judge("run", "echo.py", "--cases", "p", "--abs-tol", 0.001, status=1)


def test_a_packages_limits_hold_unless_the_user_gives_others(verdicts, tmp_path):
    programs = {
        "slow.py": "import time\nwhile time.process_time() < 0.4: pass\n",
        "large.py": "block = b'x' * (90 << 20)\n",
        "long.py": "print(' ' * (2 << 20))\n",
    }
    settings = MODERN + "limits: {time_limit: 0.3, memory: 64, output: 1}"
    write(tmp_path / "p", {"problem.yaml": settings, "data/sample/a.in": "1", "data/sample/a.ans": "1"})
    write(tmp_path, {name: text + ECHO for name, text in programs.items()})
    assert verdicts(*programs, "--cases", "p") == ["TLE", "MLE", "OLE"]
    assert verdicts(*programs, "--cases", "p", "--time-limit", 2, "--memory-limit", 200) == [
        "AC",
        "AC",
        "OLE",
    ]


@pytest.mark.parametrize(
    ("name", "text"), [(".timelimit", "3.5\n"), ("domjudge-problem.ini", "name=A\ntimelimit = '3.5'\n")]
)
def test_domjudges_time_limit_is_read(judge, tmp_path, name, text):
    write(tmp_path, SUMS | {"p/problem.yaml": "", f"p/{name}": text})
    assert (
        "Limits: 3.5 s of CPU time and 2048 MB" in judge("run", "right.py", "--cases", "p", status=1).stdout
    )


@pytest.mark.parametrize(
    "files",
    [
        {"problem.yaml": "validation: custom", "output_validators/sum.py": VALIDATOR},
        {
            "problem.yaml": "validation: custom",
            "output_validators/a.py": "exit(42)",
            "output_validators/b/v.py": VALIDATOR,
        },
        {"problem.yaml": MODERN, "output_validator/z.py": "import a", "output_validator/a.py": VALIDATOR},
        {
            "problem.yaml": MODERN,
            "output_validator/build": "#!/bin/sh\nmv sum.txt sum.py",
            "output_validator/run": 'cd "$(dirname "$0")" && exec python3 sum.py "$@"',
            "output_validator/sum.txt": VALIDATOR,
        },
        pytest.param(
            {"problem.yaml": MODERN + "constants: {total: 7}"}
            | {f"output_validator/{name}": text for name, text in C_VALIDATOR.items()},
            marks=needs("gcc"),
        ),
    ],
    ids=["file", "two", "folder", "scripts", "c"],
)
def test_a_packages_own_validator_decides(verdicts, tmp_path, files):
    write(tmp_path, SUMS)
    write(tmp_path / "p", files)
    assert verdicts("right.py", "wrong.py", "--cases", "p") == ["AC", "WA"]


def test_the_validator_gets_the_flags_and_is_asked_even_about_the_answer_itself(judge, verdicts, tmp_path):
    write(tmp_path, SUMS | {"same.py": "print(0, 7)", "p/output_validators/v.py": VALIDATOR})
    write(tmp_path, {"p/problem.yaml": "validation: custom\nvalidator_flags: plus"})
    assert verdicts("same.py", "wrong.py", "--cases", "p/data") == ["WA", "AC"]
    shown = judge("run", "right.py", "--cases", "p", "--html", "r.html", "--junit", "r.xml", status=1).stdout
    assert "by the checker: the sum is 7" in shown
    write(tmp_path, {"p/problem.yaml": "validation: custom"})
    assert verdicts("same.py", "wrong.py", "--cases", "p/data", "--resume") == ["AC", "WA"]
    write(tmp_path, {"p/output_validators/v.py": "exit(43)"})
    assert verdicts("same.py", "--cases", "p/data", "--resume") == ["WA"]


@pytest.mark.parametrize("checker", ["check.py", "python3 check.py", "./check.sh", "check.sh"])
def test_a_checker_judges_a_bare_folder(judge, verdicts, tmp_path, checker):
    script = '#!/bin/sh\nread a b; [ $((a + b)) = "$(cat "$1")" ] && exit 42; exit 43'
    write(tmp_path, SUMS | {"check.py": VALIDATOR, "check.sh": script})
    (tmp_path / "check.sh").chmod(0o755)
    assert verdicts("right.py", "wrong.py", "--cases", "p", "--checker", checker) == ["AC", "WA"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("", "exit status 0"),
        ("import os; os.abort()", "SIGABRT"),
        ("import time; time.sleep(20)", "wall time"),
    ],
)
def test_a_validator_that_gives_no_verdict_is_a_fault(judge, tmp_path, source, message):
    settings = MODERN + "limits: {validation_time: 0.1}"
    write(tmp_path, SUMS | {"p/problem.yaml": settings, "p/output_validator/v.py": source})
    done = judge("run", "right.py", "--cases", "p", status=3)
    assert message in done.stderr
    assert "right.py" not in done.stdout


def test_validator_and_solution_are_confined(judge, tmp_path):
    if "read and write your files" in said(judge("run", "absent.py", status=2)):
        pytest.skip("this system cannot confine files")
    reads = f"try: found = open({str(tmp_path / 'p/data/secret/a.ans')!r})\nexcept OSError: found = None\n"
    files = {"p/problem.yaml": MODERN, "p/output_validator/v.py": reads + "exit(1 if found else 42)"}
    write(tmp_path, SUMS | files | {"a.py": reads + "assert not found"})
    judge("run", "a.py", "--cases", "p")
    judge("run", "right.py", "--cases", "p", "--no-sandbox", status=3)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": MODERN + "type: interactive"}, "an interactive problem"),
        ({"problem.yaml": "validation: custom interactive"}, "an interactive problem"),
        ({"problem.yaml": MODERN + "type: [pass-fail, multi-pass]"}, "multi-pass"),
        ({"problem.yaml": "type: scoring"}, "scoring"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "2031-01"),
        ({"problem.yaml": "validation: custom"}, "holds no program"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "needs a number"),
        ({"problem.yaml": "validator_flags: ignore_order"}, "ignore_order"),
        ({"problem.yaml": "limits: {memory: lots}"}, "memory must be a number"),
        ({"problem.yaml": "name: a\n\tlimits: ["}, "problem.yaml, line 2"),
        ({"domjudge-problem.ini": "special_compare='float'"}, "special_compare"),
        ({"include/cpp/driver.cpp": ""}, "include/"),
        ({"data/secret/test_group.yaml": "args: [fast]"}, "arguments"),
        ({"data/secret/a.files/x": ""}, "a.files"),
        ({"output_validator/v.py": "def"}, "does not build"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_honoured_is_refused_by_name(judge, tmp_path, files, message):
    write(tmp_path, SUMS)
    write(tmp_path / "p", {"problem.yaml": MODERN} | files)
    assert message in judge("run", "right.py", "--cases", "p", status=2).stderr


def test_a_package_is_never_graded_by_other_rules_in_silence(judge, tmp_path):
    write(tmp_path, SUMS | {"p/problem.yaml": MODERN})
    assert "holds the package p" in judge("run", "right.py", "--cases", ".", status=2).stderr
    judge("run", "right.py", "-p", "rmsnorm", "--checker", "true", status=2)


@pytest.mark.parametrize("format", ["icpc-2025-09", "kattis-legacy"])
def test_our_own_export_reads_back_with_the_same_verdicts(judge, verdicts, tmp_path, format):
    halve_workspace(tmp_path)
    judge("gen", "--family", "sample", "--family", "exact-ties")
    judge("export", "halve", "--format", format, "--out", "p")
    assert verdicts("p/submissions", "--cases", "p") == ["AC", "WA"]


def test_a_package_without_secret_cases_says_so(judge, tmp_path):
    write(tmp_path, ONE | {"p/problem.yaml": MODERN, "p/data/sample/a.in": "1", "p/data/sample/a.ans": "1"})
    assert "no cases but its samples" in judge("run", "echo.py", "--cases", "p").stdout
    write(tmp_path, {"p/generators/generators.yaml": ""})
    assert "bt generate" in judge("run", "echo.py", "--cases", "p", status=2).stderr


def test_a_group_stands_for_its_subgroups_too(judge, tmp_path):
    write(
        tmp_path, SUMS | {"p/problem.yaml": "", "p/data/secret/g/x/b.in": "", "p/data/secret/g/x/b.ans": ""}
    )
    assert (
        "2 of 2 cases" in judge("run", "right.py", "--cases", "p", "--case", "data/secret", status=1).stdout
    )


def test_with_a_problem_a_package_only_lends_its_cases(judge, tmp_path):
    write(tmp_path / "p", {"problem.yaml": "type: scoring\nlimits: {memory: 1}", "data/secret/a.in": INPUT})
    judge("run", RIGHT, "--cases", "p", "-p", "rmsnorm")
