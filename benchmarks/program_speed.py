"""One traced run against the native run, without replays or the bound of the whole computation.

Both are timed from the program's first line to its last, with numpy already loaded. The targets are 100 times
for plain loops, and 30 times for numpy on arrays of 1,000 cells or more.
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from measuring import command

from judge.problems.workspace import Workspace, ad_hoc_problem
from judge.references.traces import true_trace

ROUNDS = 7
NATIVE = """import io, sys, time, numpy
real, sys.stdout, start = sys.stdout, io.StringIO(), time.perf_counter()
exec(compile(open(sys.argv[1]).read(), "program", "exec"), {})
print(time.perf_counter() - start, file=real)"""
LISTS = "import math, sys\nx = [list(map(float, line.split())) for line in sys.stdin]\n"
ARRAY = """import sys, numpy as np
x = np.array([line.split() for line in sys.stdin], dtype=float)
"""
# The rows and columns of the input, and the program.
LOOPS = {
    "matrix product": (60, 60, """
def product(a, b):
    return [[sum(p * q for p, q in zip(row, column)) for column in zip(*b)] for row in a]
print(f"{sum(map(sum, product(x, x))):.4f}")"""),
    "nearest neighbours": (200, 4, """
def nearest(p):
    return sorted(range(len(x)), key=lambda i: math.sqrt(sum((a - b) ** 2 for a, b in zip(p, x[i]))))[1]
print(*map(nearest, x))"""),
    "softmax": (200, 100, """
for row in x:
    top = max(row)
    powers = [math.exp(value - top) for value in row]
    total = sum(powers)
    print(" ".join(f"{power / total:.6f}" for power in powers))"""),
    "time warping": (2, 300, """
def warp(a, b):
    above = [0.0] + [math.inf] * len(b)
    for p in a:
        row = [math.inf]
        for j, q in enumerate(b):
            row.append(abs(p - q) + min(row[j], above[j], above[j + 1]))
        above = row
    return above[-1]
print(f"{warp(*x):.4f}")"""),
    "rotations": (100, 64, """
for place, row in enumerate(x):
    angles = [place / 10000 ** (j / 64) for j in range(64)]
    print(f"{sum(v * math.cos(t) + math.sin(t) for v, t in zip(row, angles)):.4f}")"""),
}  # fmt: skip
# Each repeats its work, so that reading the input does not hide it.
NUMPY = {
    "layer norm": (32, 32, """
for _ in range(300):
    y = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
print(f"{y[0, 0]:.4f}")"""),
    "attention": (32, 32, """
for _ in range(300):
    scores = x @ x.T / np.sqrt(32)
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    y = weights / weights.sum(-1, keepdims=True) @ x
print(f"{y[0, 0]:.4f}")"""),
    "two layers": (32, 32, """
for _ in range(300):
    y = np.tanh(np.maximum(x @ x + x[0], 0) @ x.T * 0.01)
print(f"{y[0, 0]:.4f}")"""),
    "distances": (250, 4, """
for _ in range(100):
    labels = ((x[:, None] - x[None, :8]) ** 2).sum(-1).argmin(1)
print(*labels)"""),
    "large attention": (256, 64, """
for _ in range(10):
    scores = x @ x.T / 8
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    y = weights / weights.sum(-1, keepdims=True) @ x
print(f"{y[0, 0]:.4f}")"""),
}  # fmt: skip


def measure(path, text):
    """The median seconds of each run, and the median of their ratios."""
    problem = ad_hoc_problem(Workspace(path.parent), path, None)
    native, pairs = command([sys.executable, "-c", NATIVE, path], input=text.encode()), []
    for _ in range(ROUNDS):
        trace = true_trace(problem, text, "float64")
        if trace.request.whole:
            sys.exit(f"{path.stem} needs the bound of the whole computation")
        pairs.append((float(native()), trace.report.seconds))
    return map(statistics.median, (*zip(*pairs, strict=True), [slow / fast for fast, slow in pairs]))


def main():
    draw = random.Random(1)
    print(f"{'program':<20}{'native ms':>10}{'traced ms':>11}{'ratio':>7}{'target':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for head, programs, target in ((LISTS, LOOPS, 100), (ARRAY, NUMPY, 30)):
            for name, (rows, columns, body) in programs.items():
                path = Path(folder, f"{name.replace(' ', '_')}.py")
                path.write_text(head + body)
                lines = (" ".join(f"{draw.uniform(-2, 2):.6f}" for _ in range(columns)) for _ in range(rows))
                native, traced, ratio = measure(path, "\n".join(lines))
                print(f"{name:<20}{1000 * native:>10.1f}{1000 * traced:>11.0f}{ratio:>7.0f}{target:>8}")


if __name__ == "__main__":
    main()
