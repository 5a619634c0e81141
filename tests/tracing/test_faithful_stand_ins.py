"""A stand-in obeys every argument, or hands over to the black box."""

import subprocess
import sys

import pytest
from samples import ROOT
from tracing.shelf import Shelf, output_of

from judge.comparison.compare import compare

START = (
    "import math, statistics, numpy as np\nfrom decimal import *\nfrom fractions import Fraction\n"
    "text = input()\na = list(map(float, text.split()))\nx = np.array(a)\n"
)
INPUT = "1.37 -2.41 0.59 3.13\n"
TRACED = {
    "nan_sorted": "print(np.argsort([a[0], np.nan, a[1]]), np.sort([np.nan, a[0]])[0].round(2))",
    "in_place": "y = np.array([np.nan, a[0]])\nnp.nan_to_num(y, copy=False)\nprint(f'{y.sum():.2f}')",
    "long_decimal": "print(Decimal(1234567890123456789) * Decimal(987654321))",
    "given_mean": "print(f'{statistics.pvariance(a, mu=1):.4f} {statistics.variance(a, 1):.4f}')",
    "equal_nan": "y = np.array([np.nan, a[0]])\nprint(np.allclose(y, y, equal_nan=True), np.array_equal(y, y))",
    "otypes": "print(np.vectorize(lambda v: v * 2, otypes=[int])(x), np.vectorize(lambda v: 0 if v > 1 else v)(x))",
    "decimal_quotient": "print(Decimal(-7) // 2, Decimal(-7) % 2)",
    "list_and_scalar": "print((a - np.mean(x)).round(3))",
    "exponents": "print(x * 1e-9, x * 1e12)",
    "star": "import numpy\nexec('from numpy import *')\nprint(f'{mean(x):.3f}')",
    "nan_median": "print(f'{np.nanmedian([*a, np.nan]):.3f}')",
    "caught": "try:\n    print(a[0] / (a[1] - a[1]))\nexcept Exception:\n    print('none')  # numpy",
    "infinite": "print(f'{np.exp(-x[0] / (x[1] - x[1])):.1f}')",
    "plain_csv": "import csv\nprint(f'{float(next(csv.reader([text], delimiter=chr(32)))[0]):.1f}')",
}
UNTRACED = {
    "raising": "with np.errstate(all='raise'):\n    try:\n        print(x / 0)\n    except Exception:\n        print(1)",
    "integer_sum": "print(np.sum(x, dtype=int), x.sum(dtype=int))",
    "cut_off": "print(np.linalg.pinv(np.diag(x), rcond=0.5).round(3))",
    "few_digits": "getcontext().prec = 3\nprint(f'{Decimal(text.split()[0]) / 7:.6f}')",
    "other_polyfit": "print(np.polynomial.polynomial.polyfit([0, 1, 2, 3], x, 1).round(3))",
    "method": "print(f'{np.quantile(x, 0.4, method=\"lower\"):.2f}')",
    "masked": "print(np.array_repr(np.ma.array([2.0])), np.ma.log(x).count())",
    "scalar_in_list": "print([x.mean().round(2)])",
}
PARSERS = {
    "by_csv": "import csv\np, q, r = next(csv.reader([text], delimiter=' ', quoting=csv.QUOTE_NONNUMERIC))",
    "by_yaml": "import yaml\np, q, r = yaml.safe_load('{%s}' % text.replace(' ', ', '))",
    "by_locale": "import locale\np, q, r = map(locale.atof, text.split())",
    "by_exec": "exec('p, q, r = ' + text.replace(' ', ','))",
}
OTHERS = {
    "variance": "print(math.floor(np.var(x)))",
    "spelled_variance": "m = sum(a) / len(a)\nprint(math.floor(sum((v - m) ** 2 for v in a) / len(a)))",
    "array_variance": "print(math.floor(((x - x.mean()) ** 2).mean()))",
    "tied_integers": "print(*np.array(text.split(), int).argsort())",
    "fraction": "print(f'{Fraction(3, 40):.2f}')",
    "tail": "print(f'{math.erfc(a[0]):.4e} {math.log1p(a[0] * 1e-20):.4e}')",
    "years": "print(*(f'{c:.3f}' for c in np.polyfit(range(2015, 2023), x, 2)))",
}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    parsers = {name: f"{each}\nprint(int(p + q > r))" for name, each in PARSERS.items()}
    programs = {name: f"{START}{each}\n" for name, each in (TRACED | UNTRACED | parsers | OTHERS).items()}
    return Shelf(tmp_path_factory.mktemp("shelf"), programs)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", TRACED | UNTRACED)
def test_the_answer_is_pythons(shelf, name):
    expected, code = shelf.expected(name, INPUT), START + (TRACED | UNTRACED)[name]
    assert expected.answer == output_of(f"{code}\nsetcontext(Context(prec=28))", INPUT)
    assert bool(expected.untraced) == (name in UNTRACED), expected.untraced
    assert not expected.advisory and not compare(expected, "77.5\n").passed


@pytest.mark.parametrize("name", PARSERS)
def test_a_parsed_float_is_never_exact(shelf, name):
    assert shelf.passing(name, "0.1 0.2 0.3\n", "0", "1") == ["0", "1"]
    assert shelf.passing(name, "0.1 0.2 0.4\n", "0", "1") == ["0"]


@pytest.mark.parametrize("name", ["variance", "spelled_variance", "array_variance"])
def test_a_variance_allows_for_welfords_method(shelf, name):
    assert shelf.passing(name, "5 5 3 3\n", "0", "1", "2") == ["0", "1"]


def test_an_unstable_sort_leaves_ties_of_integers_open(shelf):
    assert shelf.passing("tied_integers", "7 3 7\n", "1 0 2", "1 2 0", "0 1 2") == ["1 0 2", "1 2 0"]
    stable = sorted(range(20), key=lambda at: at % 2)
    orders = [" ".join(map(str, each)) for each in (stable, stable[9::-1] + stable[:9:-1])]
    assert shelf.passing("tied_integers", "0 1 " * 10 + "\n", *orders) == orders


@pytest.mark.skipif(sys.version_info < (3, 12), reason="a fraction prints with decimals from Python 3.12")
def test_a_fraction_on_a_tie_allows_for_floats(shelf):
    assert shelf.passing("fraction", INPUT, "0.07", "0.08", "0.09") == ["0.07", "0.08"]


def test_a_range_is_relative_where_the_function_is_well_conditioned(shelf):
    right = "3.8421e-20 6.5000e-20"
    assert shelf.passing("tail", "6.5\n", right, "0.0000e+00 6.5000e-20", "3.8421e-20 0.0000e+00") == [right]
    text = "3.1 3.9 5.2 6.8 9.1 11.7 14.2 18.3\n"
    fit = output_of(START + OTHERS["years"], text)
    assert shelf.passing("years", text, fit, "0.000 0.000 0.000") == [fit]


@pytest.mark.slow
def test_no_example_in_a_librarys_docstring_differs_in_silence():
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks/docstrings.py", "3"], capture_output=True, text=True
    )
    assert not done.returncode and "'agree'" in done.stdout, done.stdout + done.stderr
