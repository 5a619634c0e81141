"""A generator prints every input itself, so each keeps its rules, however its draws are forced."""

import shutil
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from samples import write

pytestmark = pytest.mark.slow

START = "import random, sys\nrandom.seed(sys.argv[1])\n"
MEAN = "input()\nxs = list(map(float, input().split()))\nprint(f'{sum(x * x for x in xs) / len(xs):.4f}')\n"
# Shares of 100, which sum to 1.
SHARES = {
    "random": START
    + "n = random.randint(1, 40)\ncuts = sorted(random.randint(0, 100) for _ in range(n - 1))\n",
    "numpy": "import sys, numpy as np\nnp.random.seed(int(sys.argv[1]))\n"
    "n = np.random.randint(1, 41)\ncuts = sorted(np.random.randint(0, 101, n - 1))\n",
    "Generator": "import sys, numpy as np\nrng = np.random.default_rng(int(sys.argv[1]))\n"
    "n = rng.integers(1, 41)\ncuts = sorted(rng.integers(0, 101, n - 1))\n",
}
PRINT_SHARES = "print(n)\nprint(*(f'{(b - a) / 100:.2f}' for a, b in zip([0, *cuts], [*cuts, 100])))\n"


def made(judge, folder, generator, reference=MEAN, name="gen.py", flags=("--effort", 0, "--count", 3)):
    write(folder, {"ref.py": reference, name: generator})
    judge("new", "it", "--from", "ref.py", "--generator", name)
    done = judge("gen", "it", *flags)
    return [each.read_text() for each in (folder / "cases/it").glob("*.in")], done


def keeps_the_rule(text):
    count, shares = text.splitlines()
    return len(shares.split()) == int(count) and sum(map(Fraction, shares.split())) == 1


@pytest.mark.parametrize("kind", SHARES)
def test_forced_draws_reach_their_bounds_and_keep_the_rule(judge, tmp_path, kind):
    inputs, _ = made(judge, tmp_path, SHARES[kind] + PRINT_SHARES)
    assert all(map(keeps_the_rule, inputs))
    assert {"1", "40"} <= {each.split()[0] for each in inputs}
    assert any(" 0.00 0.00 1.00" in each for each in inputs)


def test_a_shrunk_input_is_legal(judge, tmp_path):
    wrong = MEAN.replace("in xs)", "in xs[:5])")
    write(tmp_path, {"ref.py": MEAN, "gen.py": SHARES["random"] + PRINT_SHARES, "wrong.py": wrong})
    flags = ["--reference", "ref.py", "--generator", "gen.py", "--seed", 1, "--save", "small.in"]
    judge("stress", "wrong.py", *flags, status=1)
    small = (tmp_path / "small.in").read_text()
    assert keeps_the_rule(small) and small.startswith("6\n")


def test_a_generator_that_fails_on_forced_draws_only_loses_those(judge, tmp_path):
    generator = START + (
        "xs = set()\nwhile len(xs) < 3:\n    xs.add(round(random.uniform(-9, 9), 2))\n"
        "a, b = random.random(), random.random()\nprint(3 + 0 * int(1 / (a - b)))\nprint(*xs)\n"
    )
    inputs, _ = made(judge, tmp_path, generator)
    assert len(inputs) > 3 and all(len(set(each.split()[1:])) == 3 for each in inputs)


def test_a_generator_that_fails_on_a_plain_seed_shows_its_line(judge, tmp_path):
    write(tmp_path, {"ref.py": MEAN, "gen.py": START + "print(1 // 0)\n"})
    message = judge("new", "it", "--from", "ref.py", "--generator", "gen.py", status=2).stderr
    assert "line 3" in message and "ZeroDivisionError" in message


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_a_generator_in_another_language_gives_its_best_seeds(judge, tmp_path):
    generator = (
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) {\n"
        'int n = atoi(v[1]) % 50 + 1; printf("%d\\n", n); while (n--) printf("%d.5 ", n); }\n'
    )
    inputs, _ = made(judge, tmp_path, generator, name="gen.c")
    assert {"1", "50"} <= {each.split()[0] for each in inputs}


def test_a_parser_reaches_the_size_that_it_declares(judge, tmp_path):
    declaration = (
        "from judge import Parser, Problem\n\ndef layout(read):\n    n = read.size('n', 1, 3000)\n"
        "    read.line_end()\n    for _ in range(n):\n        read.real('x', -9, 9, decimals=1)\n\n"
        "problem = Problem(program='ref.py', input=Parser(layout))\n"
    )
    write(tmp_path, {"references/ref.py": MEAN, "references/it.py": declaration})
    judge("gen", "it", "--family", "large-random")
    assert "3000" in {each.read_text().split()[0] for each in (tmp_path / "cases/it").glob("*.in")}


def test_an_interrupted_gen_leaves_the_old_suite_whole(judge, tmp_path):
    inputs, _ = made(judge, tmp_path, SHARES["random"] + PRINT_SHARES)
    command = [sys.executable, "-m", "judge", "gen", "it", "--seed", "2", "--count", "5000"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert "random" in process.stderr.readline()  # progress shows off a terminal too
        process.send_signal(signal.SIGINT)
    assert sorted(each.read_text() for each in (tmp_path / "cases/it").glob("*.in")) == sorted(inputs)


def test_sorted_real_numbers_stay_distinct(judge, tmp_path):
    generator = START + "print(6)\nprint(*sorted(round(random.uniform(0, 99), 3) for _ in range(6)))\n"
    inputs, _ = made(judge, tmp_path, generator)
    assert len(inputs) > 6 and all(len(set(each.split()[1:])) == 6 for each in inputs)
