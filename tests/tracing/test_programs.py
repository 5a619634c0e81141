"""Ordinary programs serve unchanged, right solutions pass, and wrong outputs fail."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from tracing.exams import EXAMS
from tracing.shelf import Shelf, output_of

from judge.comparison.compare import compare
from judge.errors import AuthorError

pytestmark = pytest.mark.xdist_group("tracing")

IDIOMS = {f"idioms_{path.stem}": path.read_text() for path in Path(__file__).with_name("idioms").glob("*.py")}
# On these seeds a tie, or a close choice, goes another way in the other solution.
HARD_SEEDS = {"neighbours": [24], "pages": [26]}
READ = "import math\na, b, c, d = map(float, input().split())\n"
SMALL = {
    "formatted": "print(f'{a / b:.2f}')",
    "rounded": "print(round(a / b, 2), round(c / d, 2))",
    "half_up": "print(f'{math.floor(a / b * 100 + 0.5) / 100:.2f}')",
    "quantized": "from decimal import *\nprint(Decimal(a / b).quantize(Decimal('0.01'), ROUND_HALF_UP))",
    "unsigned": "print(f'{a / b:.2f}'.replace('-0.00', '0.00'))",
    "quantiser": "print(f'{math.floor(a / b + 0.5) * c:.2f}')",
    "branch": "print(*(('low', f'{a:.1f}') if a + b < c + d else ('high', f'{b:.1f}')))",
    "products": "print('same' if a * b == c * d else 'different')",
    "largest": "print(f'{max(a + b, c + d):.3f}')",
    "long_maximum": "b = max(a * k / k for k in range(1, 1300))\nprint(b == a)",
    "counting": "n = 0\nwhile a < c:\n    a, n = a + b, n + 1\nprint(n)",
    "fragile": "print([1.5][a + b != c + d])",
    "many_ties": "print(*(round((a + k) / b, 2) for k in range(0, 80, 2)), 'end')",
    "contracting": "for _ in range(400):\n    a = a - 0.3 * (a - math.sin(b + a))\nprint(f'{a:.9f}')",
    "chaotic": "for _ in range(200):\n    a = 3.9 * a * (1 - a)\nprint(f'{a:.3f} {b:.3f}')",
    "late_input": "for _ in range(3000):\n    c += b\nprint(f'{a:.2f}', flush=True)\nprint(input())",
}
ESCAPES = {
    "packed": "import struct\nprint(struct.pack('d', a))",
    "caught": "import cmath\ntry: cmath.exp(a)\nexcept BaseException: pass\nprint(1)",
    "from_integers": "from statistics import NormalDist\nprint(NormalDist().cdf(1))",
    "imaginary": "import sys\nprint(abs(3 + 4j))",
    "transform": "import numpy as np\nprint(np.fft.fft([1, 2, 4]).real)",
    "window": "import numpy as np\nprint(np.hanning(6))",
    "special": "import sys\nprint(math.gamma(a))",
    "library": "import sys\nimport mpmath\nprint(1)",
    "unsymmetric": "import numpy as np\nprint(np.linalg.eig([[a, b], [c, d]]))",
}
UNSEEDED = "import os\nprint(os.urandom(12).hex())"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    programs = {name: READ + source + "\n" for name, source in (SMALL | ESCAPES).items()}
    programs |= {name: exam.reference for name, exam in EXAMS.items()}
    return Shelf(tmp_path_factory.mktemp("shelf"), programs | IDIOMS | {"unseeded": UNSEEDED})


def runner_of(exam, folder):
    if exam.other_name.endswith(".py"):
        return lambda text: output_of(exam.other, text)
    (folder / exam.other_name).write_text(exam.other)
    subprocess.run(["g++", "-w", exam.other_name, "-o", "other"], cwd=folder, check=True)
    return lambda text: subprocess.check_output([folder / "other"], input=text, text=True)


@pytest.mark.parametrize("name", EXAMS)
def test_an_independent_solution_passes_and_a_mistake_fails(shelf, tmp_path, name):
    exam = EXAMS[name]
    other, is_caught = runner_of(exam, tmp_path), False
    for seed in (1, 2, *HARD_SEEDS.get(name, ())):
        text = output_of(exam.generator, "", str(seed))
        expected = shelf.expected(name, text)
        assert not (expected.advisory or expected.excused or expected.untraced)
        assert compare(expected, other(text)).verdict == "AC", text
        if not is_caught:
            wrong = subprocess.check_output([sys.executable, "-c", exam.wrong], input=text, text=True)
            is_caught = compare(expected, wrong).verdict == "WA"
    assert is_caught


@pytest.mark.parametrize("name", IDIOMS)
def test_every_idiom_is_followed_and_gets_a_narrow_range(shelf, name):
    """The judge itself checks that the native run lies within the ranges."""
    expected = shelf.expected(name, "1.37 -2.41 0.59 3.13 -0.77 1.93\n")
    assert not (expected.advisory or expected.excused or expected.others or expected.untraced)
    words = expected.split(expected.answer)
    computed = [at for at, word in enumerate(words) if re.fullmatch(r"-?\d+\.\d{13,}", word)]
    assert len(computed) > 50
    for at in computed:
        assert 0 < max(expected.widened.get(at, (0, 0))) <= 10**9, expected.place(at)  # in the 17th digit


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("formatted", "1 8 0 1", ["0.12", "0.13"], ["0.11", "0.14", "0.125"]),
        ("formatted", "1.000001 8 0 1", ["0.13"], ["0.12"]),
        ("formatted", "-1 8000 0 1", ["0.00", "-0.00"], ["-0.01"]),
        ("unsigned", "-1 8000 0 1", ["0.00"], ["-0.00"]),
        ("rounded", "1 8 3 8", ["0.12 0.38", "0.13 0.37", "0.13 0.380"], ["0.14 0.38", "0.125 0.38"]),
        ("half_up", "1 8 0 1", ["0.13"], ["0.12"]),
        ("half_up", "-1 8000 0 1", ["0.00"], ["-0.00"]),
        ("quantiser", "0.1 1 -0.3 0", ["0.00", "-0.00"], ["0.01"]),
        ("quantiser", "0.1 1 0.3 0", ["0.00", "-0.00"], ["0.01"]),
        ("quantized", "1 8 0 1", ["0.13"], ["0.12"]),
        ("branch", "0.1 0.2 0.15 0.15", ["low 0.1", "high 0.2"], ["low 0.2", "high 0.1"]),
        ("branch", "0.1 0.2 0.2 0.1", ["high 0.2"], ["low 0.1"]),
        ("branch", "0.1 0.2 0.15 0.150000001", ["low 0.1"], ["high 0.2"]),
        ("products", "0.1 0.9 0.3 0.3", ["same", "different"], ["other"]),
        ("largest", "0.1 0.2 0.15 0.15", ["0.300"], ["0.299", "0.301"]),
        ("counting", "0 0.1 1 0", ["10", "11"], ["9", "12"]),
        ("late_input", "0.125 0.1 0 0\nword", ["0.12\nword", "0.13\nword"], ["0.14\nword", "0.12\nother"]),
    ],
)
def test_ties_and_close_choices_accept_each_way_and_nothing_else(shelf, name, text, right, wrong):
    assert shelf.passing(name, f"{text}\n", *right, *wrong) == right


def test_more_ties_than_paths_still_leave_each_cell_its_range(shelf):
    up = [f"{(1 + k) / 8 + 1e-9:.2f}" for k in range(0, 80, 2)]
    down = [f"{(1 + k) / 8 - 1e-9:.2f}" for k in range(0, 80, 2)]
    right = [" ".join([*each, "end"]) for each in (up, down, up[:17] + down[17:])]
    assert shelf.passing("many_ties", "1 8 0 0\n", *right, right[0].replace("0.13", "0.14")) == right


def test_a_long_run_of_close_maxima_can_be_compared(shelf):
    assert shelf.true_text("long_maximum", "1.1 0 0 0\n") == "True\n"


def test_a_turned_path_that_crashes_is_nobodys_fault(shelf):
    assert "fragile.py, line 3" in shelf.expected("fragile", "0.1 0.3 0.2 0.2\n").advisory


def test_errors_that_cancel_leave_a_long_loop_sharp(shelf):
    text = "0.4 0.7 0 0\n"
    answer = output_of(READ + SMALL["contracting"], text)
    assert shelf.passing("contracting", text, answer, f"{float(answer) + 1e-9:.9f}") == [answer]


def test_an_error_that_grows_excuses_only_its_own_cell(shelf):
    assert shelf.passing("chaotic", "0.4 0.7 0 0\n", "0.111 0.700", "0.111 0.701") == ["0.111 0.700"]


@pytest.mark.parametrize("name", ESCAPES)
def test_an_escape_makes_it_a_black_box_and_is_named(shelf, name):
    expected = shelf.expected(name, "0.3 1 2 3\n")
    assert f"tracing ends at {name}.py, line 4" in expected.untraced
    assert expected.answer == output_of(READ + ESCAPES[name], "0.3 1 2 3\n")
    assert not compare(expected, "7.5\n").passed


def test_a_random_reference_is_the_authors_error(shelf):
    with pytest.raises(AuthorError, match="different outputs for one input"):
        shelf.expected("unseeded", "")


def test_the_authors_rules_outrank_the_habit(tmp_path):
    programs = {name: READ + SMALL[name] for name in ("formatted", "rounded")}
    programs["sums"] = READ + "print(min((0, 1), key=lambda i: (a, d)[i] + b + c))"
    strict = Shelf(tmp_path, programs, ties="away", negative_zero="forbidden", equal_sums_tie=True)
    assert strict.passing("formatted", "1 8 0 1\n", "0.12", "0.13") == ["0.13"]
    assert strict.passing("rounded", "1 8 5 8\n", "0.12 0.62", "0.13 0.63") == ["0.13 0.63"]
    assert strict.passing("formatted", "-1 8000 0 1\n", "-0.00", "0.00") == ["0.00"]
    assert strict.passing("sums", "0.1 0.2 0.7 0.1\n", "0", "1") == ["0"]


def test_a_tolerance_widens_each_range_but_no_integer(tmp_path):
    loose = Shelf(tmp_path, {"both": READ + "print(f'{a / b:.4f}', 3)"}, abs_tol=1e-3)
    assert loose.passing("both", "1 3 0 0\n", "0.3340 3", "0.3350 3", "0.3333 4") == ["0.3340 3"]
