"""From samples alone, `new` drafts a generator. Its inputs are guesses until its mark is deleted."""

import pytest
from samples import write

pytestmark = pytest.mark.slow

REFERENCE = (
    "n, d = map(int, input().split())\nrows = [list(map(float, input().split())) for _ in range(n)]\n"
    "print(*(f'{sum(row[j] for row in rows) / n:.3f}' for j in range(d)))\n"
)


def test_a_difference_on_a_guess_is_no_verdict_until_the_mark_goes(judge, tmp_path):
    programs = {
        "ref.py": REFERENCE,
        "off_on_guesses.py": REFERENCE.replace("in rows)", "in rows[:3])"),
        "off_on_the_sample.py": REFERENCE.replace("/ n", "/ d"),
    }
    write(tmp_path, programs | {"1.in": "3 2\n1.5 -2.25\n0.5 4.00\n2.5 1.75\n"})
    judge("new", "it", "--from", "ref.py", "--sample", "1.in")
    judge("gen", "it", "--effort", 0, "--count", 5)
    assert len({each.read_text().split("\n")[0] for each in (tmp_path / "cases/it").glob("*.in")}) > 4
    judge("run", "ref.py", "-p", "it")
    judge("run", "off_on_the_sample.py", "-p", "it", "-x", status=1)
    report = judge("run", "off_on_guesses.py", "-p", "it", status=2).stdout
    assert "\nNV" in report and "Is it legal?" in report
    report = judge("stress", "off_on_guesses.py", "-p", "it", "--seed", 1, "--seconds", 5, status=2).stdout
    assert "Is it legal?" in report and "/found/" in report  # a shrunk input

    draft = tmp_path / "references/it/gen.py"
    draft.write_text(draft.read_text().partition("\n")[2])
    judge("run", "off_on_guesses.py", "-p", "it", "-x", status=1)
