"""Grading 200 small cases on 2 jobs, and comparing one huge output, against a shell loop and other judges.

    python benchmarks/grading.py [compiled] [numpy] [huge]

The peers are optional: see peers.py.
"""

import random
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import peers
from measuring import JUDGE, command, median_seconds

import judge

ACCEPTED = Path(__file__).parent.parent / "solutions/rmsnorm/accepted"
CASES, ROUNDS = 200, 5


def small_cases(scratch):
    command([*JUDGE, "gen", "rmsnorm", "--family", "random", "--count", 2 * CASES, "--cases", scratch])()
    bare = scratch / "bare"
    bare.mkdir()
    for path in sorted(scratch.glob("rmsnorm/*.in"), key=lambda each: (each.stat().st_size, each))[:CASES]:
        for suffix in (".in", ".ans"):
            shutil.copy(path.with_suffix(suffix), bare)
    return bare


def shell_loop(solution, bare, scratch):
    run = [sys.executable, str(solution)]
    if solution.suffix == ".cpp":
        run = [str(scratch / "compiled")]
        command(["g++", "-O2", "-o", *run, solution])()
    # Two loops side by side, each with half of the cases.
    halves = [sorted(bare.glob("*.in"))[start::2] for start in (0, 1)]
    loop = 'for f in {}; do {} < "$f" | cmp -s - "${{f%.in}}.ans" || echo "$f"; done &'
    loops = " ".join(loop.format(shlex.join(map(str, half)), shlex.join(run)) for half in halves)
    return ["env", "OPENBLAS_NUM_THREADS=1", "bash", "-c", f"{loops} wait"]


def show(title, took):
    print(f"\n| {title} | seconds | against the judge |\n|---|---|---|")
    for name, seconds in took.items():
        print(f"| {name} | {seconds:.2f} | {seconds / took['judge']:.2f} |", flush=True)


def grading(solution, bare, scratch, rounds):
    calls = {
        "judge": command([*JUDGE, "run", solution, "-p", "rmsnorm", "--cases", bare, "-j", 2]),
        "two shell loops with cmp": command(shell_loop(solution, bare, scratch)),
    }
    for name, lay_out in peers.PEERS.items():
        if peers.find(name):
            calls[name] = command(lay_out(bare, solution, scratch / f"{name}{solution.suffix}"))
    show(solution.name, median_seconds(calls, rounds))


def comparing(scratch):
    """The solution only copies a prepared output, so nearly all the time goes into comparing."""
    rng, folder, size = random.Random(1), scratch / "huge", 1000
    rows = (" ".join(f"{j + rng.uniform(-2, 2):.2f}" for j in range(size, 0, -1)) for _ in range(size))
    text = f"1 1 {size}\n{size}\n" + "\n".join(rows) + "\n"
    lines = (answer := judge.answer("softmax", text)).splitlines(keepends=True)
    for number in (700, 850, 999):
        lines[number] = lines[number][:-7] + "0.5000\n"
    folder.mkdir()
    for name, content in (("1.in", text), ("1.out", answer), ("../printed", "".join(lines))):
        (folder / name).write_text(content)
    printed, program = scratch / "printed", f"cat {shlex.quote(str(scratch / 'printed'))}"
    (solution := scratch / "solution").touch()
    run = [*JUDGE, "run", solution, "--command", program, "--cases", folder, "-x"]
    calls = {
        "judge": command([*run, "-p", "softmax"], [1]),
        "judge diff": command([*JUDGE, "diff", "softmax", folder / "1.in", printed], [1]),
        "judge without a problem, --abs-tol": command([*run, "--abs-tol", 1e-4], [1]),
    }
    if peers.find("oj"):
        options = ["test", "-c", program, "-d", folder, "-e", 1e-4, "--silent"]
        calls["oj test -e"] = command([*peers.command("oj", scratch / "home"), *options], [1])
    show("a million numbers, three wrong", median_seconds(calls, ROUNDS))


if __name__ == "__main__":
    parts = sys.argv[1:] or ["compiled", "numpy", "huge"]
    with tempfile.TemporaryDirectory() as name:
        cases = small_cases(Path(name))
        if "compiled" in parts:
            grading(ACCEPTED / "plain.cpp", cases, Path(name), ROUNDS)
        if "numpy" in parts:
            grading(ACCEPTED / "vectorised.py", cases, Path(name), 1)
        if "huge" in parts:
            comparing(Path(name))
