"""Each limit in docs/limits.md, tried under a cap on memory and CPU time."""

import resource
import subprocess
import sys

import pytest
from samples import HALVE, INPUT, write

MB = 1 << 20
NESTED = """\
from judge import Fixed, Int, Json, Literal, Problem, Real

layout = {}(Real("x", -9, 9, shape="n"), implied=[Int("n", 1, 9)], layout="lines")
problem = Problem(input=layout, formula=lambda case: dict(y=case.x), output=Json(Fixed("y", 2)))
"""
REFERENCES = {
    "json": NESTED.format("Json"),
    "literal": NESTED.format("Literal"),
    "implied": HALVE.replace('Line(Int("n", 1, 8)), ', "").replace(
        '"n"))),', '"n")), implied=[Int("n", 1, 8)]),'
    ),
    "outer": HALVE.replace("case.x / 2", "__import__('judge').zeros((10**5, 10**5)) + case.x"),
    "tower": HALVE.replace("case.x / 2", "case.x ** 10**30"),
    "decimals": HALVE.replace('"y", 2', '"y", 16'),
    "integers": HALVE.replace("1, 8", "1, 10**16"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (1024 * MB, 1024 * MB))


@pytest.mark.parametrize(
    ("problem", "make", "status", "message"),
    [
        ("rmsnorm", lambda: INPUT + "12\n" * (40 * MB), 2, "line 6: the input should end"),
        ("rmsnorm", lambda: "12 " * (40 * MB), 2, "line 1: expected 3 values (m, n, eps), found far more"),
        ("rmsnorm", lambda: "1" * (129 * MB), 2, "over the limit of 128 MB"),
        ("rmsnorm", lambda: INPUT.replace("0.5", "0." + "5" * 401), 2, "limit of 400 digits"),
        ("rmsnorm", lambda: INPUT.replace("0.5", "0." + "5" * 400), 0, ""),
        ("implied", lambda: "12 " * (40 * MB), 2, "the implied size n"),
        ("json", lambda: "[" * MB, 2, "nested too deeply"),
        ("json", lambda: "[" + "12," * (5 * MB) + "1]", 2, "out of bounds"),
        ("json", lambda: "[" + "1," * (8 * MB) + "1]", 2, "limited to 16 MB"),
        ("literal", lambda: "[" * MB, 2, "too many nested"),
        ("literal", lambda: "-" * (MB // 2) + "1", 2, "nested too deeply"),
        ("literal", lambda: "[" + "1," * (MB // 2 - 2) + "1]", 2, "out of bounds"),
        ("literal", lambda: "[" + "1," * MB + "1]", 2, "limited to 1 MB"),
        ("outer", lambda: "1\n1\n", 2, "over the limit of 16,777,216 cells"),
        ("tower", lambda: "1\n3\n", 0, "undefined"),
        ("decimals", lambda: "1\n1\n", 2, "0 to 15 decimals"),
        ("integers", lambda: "1\n1\n", 2, "bounds within"),
    ],
)
@pytest.mark.slow
def test_input_past_a_limit_is_refused(tmp_path, problem, make, status, message):
    write(tmp_path, {"in": make()} | {f"references/{name}.py": text for name, text in REFERENCES.items()})
    command = [sys.executable, "-m", "judge", "answer", problem, "in"]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=capped, check=False
    )
    (tmp_path / "in").unlink()
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr[:500]
