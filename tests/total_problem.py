"""The files of a small problem, `total`."""

REFERENCE = """
from judge import Fixed, Int, Line, Problem, Real, Text

problem = Problem(
    input=Text(Line(Int("n", 1, 9)), Line(Real("x", -100, 100, shape="n"))),
    formula=lambda case: {"total": case.x.sum()},
    output=Text(Line(Fixed("total", 2))),
    advisory={"the sum is over 500": lambda total: total > 500},
)
"""
STATEMENT = (
    "# Total & more\n\nAdd n ≤ 9 numbers.\n\n## Sample\n\n```input\n2\n1 2\n```\n\n```output\n3.00\n```\n"
)
READ = "import sys\nfrom decimal import *\nn, *x = map(Decimal, sys.stdin.read().split())\n"
PRINT = "print(sum(x).quantize(Decimal('0.01'), ROUND_HALF_UP))\n"
FILES = {
    "references/total.py": REFERENCE,
    "references/total.md": STATEMENT,
    "cases/total/sample-1.in": "2\n1 2\n",
    "cases/total/exact-tie.in": "1\n0.125\n",
    "cases/total/inexact-tie.in": "2\n1.005 0\n",
    "cases/total/three.in": "3\n01.5 2.25 -007\n",
    "cases/total/four.in": "4\n1 2 3 4.125000000\n",
    "cases/total/advisory.in": "6\n99 99 99 99 99 99\n",
    "solutions/total/accepted/exact.py": READ + PRINT,
    "solutions/total/wrong/ties_to_even.py": READ + "print(f'{float(sum(x)):.2f}')\n",
}
