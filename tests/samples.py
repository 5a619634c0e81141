"""Inputs and programs that several tests use."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
RIGHT = ROOT / "solutions/rmsnorm/accepted/plain.py"
WRONG = ROOT / "solutions/rmsnorm/wrong"

INPUT = "2 3 0.5\n1.0 1.0 1.0\n0.0 2.0 -1.0\n3 1.0 2.0 1.0 2.0 1.0 1.0 0.0\n2 1.0 0.0 0.0 9.0 0.0 0.0 8.0\n"
ANSWER = "1.21 2.81 -0.19 | 2.48 | 17.00\n0.00 2.00 0.00 | 0.71 | 0.00\n"

HALVE = """\
from judge import Fixed, Int, Line, Problem, Real, Text


def formula(case):
    return {"y": case.x / 2}


problem = Problem(
    input=Text(Line(Int("n", 1, 8)), Line(Real("x", -100, 100, shape="n"))),
    formula=formula,
    output=Text(Line(Fixed("y", 2))),
)
"""
HALVE_RIGHT = """\
from decimal import ROUND_HALF_UP, Decimal, getcontext

getcontext().prec = 100
input()
print(*((Decimal(x) / 2).quantize(Decimal("0.01"), ROUND_HALF_UP) + 0 for x in input().split()))
"""
HALVE_WRONG = HALVE_RIGHT.replace("HALF_UP", "HALF_EVEN")


def lines(text):
    """Expand the short notation in which / is a line break."""
    return text.replace(" / ", "\n") + "\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def halve_workspace(folder):
    files = {
        "references/halve.py": HALVE,
        "references/halve.md": "# Halve\n\n```input\n2\n1 -3\n```\n\n```output\n0.50 -1.50\n```\n",
        "solutions/halve/accepted/right.py": HALVE_RIGHT,
        "solutions/halve/wrong/even.py": HALVE_WRONG,
    }
    write(folder, files)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


ECHO = "print(input())\n"
ONE = {"echo.py": ECHO, "one/a.in": "1\n", "one/a.ans": "1\n"}


def in_shell(script):
    """A prefix that runs a command as "$@" in this script."""
    return ("bash", "-c", script, "bash")


def said(done):
    return done.stdout + done.stderr


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {' and '.join(tools)}")
