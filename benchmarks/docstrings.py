"""The examples in the docstrings of numpy and the standard library, traced and run as they are.

    python benchmarks/docstrings.py [EVERY_NTH]

It exits with 1 if a traced example prints something else than Python does.
"""

import ast
import decimal
import doctest
import fractions
import io
import json
import math
import re
import statistics
import sys
import tempfile
import warnings
from collections import Counter
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path

import numpy as np

from judge.comparison.compare import compare
from judge.problems.input_reader import read_case
from judge.problems.workspace import Workspace, ad_hoc_problem
from judge.references.solving import solve
from judge.references.traces import Untraceable, true_trace

START = """import numpy as np, json, math
from numpy import linalg as LA
from decimal import *
from fractions import Fraction
from statistics import *
def show(value):
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        print("[", end=" "), list(map(show, value)), print("]", end=" ")
    else:
        print(value, end=" ")
"""
# These ask what an object is, differ from run to run, or change the process.
LEFT_OUT = re.compile(
    r"plt|scipy|random|empty|ndarray\(|open\(|[tT]emp|save|load\(|file|memmap|ctypes|np\.(set|info|show)|today|now|"
    r"\.(base|flags|strides|data)\b|share|getcontext|setcontext|type\(|\.dtype|timeit|tobytes|view|buffer|as_strided|"
    r"\bid\(| is |isinstance|isscalar|__doc__|geterr"
)


def docstrings():
    for module in (np, np.linalg, np.ndarray, statistics, statistics.NormalDist, json, math):
        for name in dir(module):
            if not name.startswith("_"):
                yield getattr(getattr(module, name, None), "__doc__", None)
    yield from (each.__doc__ for each in (statistics, json, decimal, *vars(fractions.Fraction).values()))


def printed(code):
    with redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(action="ignore"):
        exec(code, {})
    return output.getvalue()


def programs():
    """One for each expression, after the statements before it."""
    for text in dict.fromkeys(each for each in docstrings() if isinstance(each, str)):
        before = START
        with suppress(Exception):  # the rest of a docstring may need what a failed example makes
            for source in (each.source for each in doctest.DocTestParser().get_examples(text)):
                if LEFT_OUT.search(source):
                    break
                (statement,) = ast.parse(source).body
                if isinstance(statement, ast.Expr):
                    code = f"{before}show(({ast.unparse(statement.value)}))\n"
                    if " at 0x" not in (output := printed(code)):
                        yield code, output
                before += source


def agree(ours, theirs):
    def same(a, b):
        with suppress(ValueError):
            return a == b or math.isclose(float(a), float(b), rel_tol=1e-6, abs_tol=1e-12)

    words = [re.findall(r"[\w.+-]+|\S", each) for each in (ours, theirs)]
    return len(words[0]) == len(words[1]) and all(map(same, *words))


def difference(problem, code, trace, native):
    """A difference is silent unless the judge knows of it, as at a tie or for the sign of a zero."""
    if trace.turns or trace.report.advisory or trace.report.lost:
        return "have a close choice"
    expected = solve(problem, read_case(problem, code)).expected("float64")
    return "lie within the range" if compare(expected, native).passed else "differ"


def main(every_nth=1):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("main.py").write_text("import sys\nexec(sys.stdin.read(), {})\n")
        problem = ad_hoc_problem(Workspace(Path(folder)), Path("main.py"), None)
        for code, native in list(programs())[:: int(every_nth)]:
            try:
                trace = true_trace(problem, code, "float64")
            except Untraceable:
                counts["fall back"] += 1
                continue
            outcome = "agree" if agree(trace.text, native) else difference(problem, code, trace, native)
            counts[outcome] += 1
            if outcome == "differ":
                print(f"{code.removeprefix(START)}  traced: {trace.text[:200]}\n  Python: {native[:200]}\n")
    print(f"{counts.total()} examples: {dict(counts)}")
    return bool(counts["differ"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
