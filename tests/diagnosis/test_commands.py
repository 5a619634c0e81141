"""Diagnoses and explanations, through the real command."""

import json

import pytest

from judge.problems.workspace import BUILT_IN

TIES = "1 4 1\n1 1 1 1\n0.125 -0.125 1.005 -0.004\n4 0 0 0 0 0 0 0 0 0\n"
PRINTF = r"""
#include <cmath>
#include <cstdio>
int main() {
    int m, n, l; double eps, alpha, g[256], b[256], x[256], r;
    scanf("%d %d %lf", &m, &n, &eps);
    for (int i = 0; i < n; i++) scanf("%lf", g + i);
    for (int i = 0; i < n; i++) scanf("%lf", b + i);
    while (m--) {
        scanf("%d %lf", &l, &alpha);
        double energy = 0;
        for (int i = 0; i < n; i++) scanf("%lf", x + i);
        for (int i = 0; i < n; i++) { scanf("%lf", &r); x[i] += alpha * r; if (i < l) energy += x[i] * x[i]; }
        double rms = std::sqrt(energy / n + eps);
        for (int i = 0; i < n; i++) printf("%.2f ", i < l ? g[i] * x[i] / rms + b[i] : 0);
        printf("| %.2f | %.2f\n", rms, energy);
    }
}
"""


def cells(output):
    return {line.split()[0]: " ".join(line.split()[1:]) for line in output.splitlines() if line.strip()}


def test_three_mistakes_of_one_program_are_named_with_fixes_in_its_language(judge, tmp_path):
    (tmp_path / "a.cpp").write_text(PRINTF)
    (tmp_path / "few").mkdir()
    (tmp_path / "few/ties.in").write_text(TIES)
    (tmp_path / "few/short.in").write_text("1 3 0\n1 2 3\n0 0 0\n2 1 1 2 3 4 5 6\n")
    done = judge(
        "run", "a.cpp", "-p", "rmsnorm", "--cases", "few", "--json", "r.json", "--no-shrink", status=1
    )
    (solution,) = json.loads((tmp_path / "r.json").read_text())["solutions"]
    assert solution["diagnoses"] == ["divide-by-n", "ties-to-even", "negative-zero"]
    assert "std::round(v * 100) / 100" in done.stdout


def test_one_case_does_not_make_a_tiny_error_a_rounding_rule_of_one_field(judge, tmp_path):
    solution = BUILT_IN / "solutions/rmsnorm/wrong/eps_clamped.py"
    done = judge("run", solution, "-p", "rmsnorm", "-x", "--json", "r.json", status=1)
    (report,) = json.loads((tmp_path / "r.json").read_text())["solutions"]
    assert "exactly on the tie" in done.stdout
    assert set(report["diagnoses"]) <= {"extra-epsilon"}


def test_explain_tells_an_exact_tie_from_one_that_float64_cannot_hold(judge):
    shown = cells(judge("answer", "rmsnorm", "--explain", stdin=TIES).stdout)
    assert shown["y[0]"] == "0.125 exactly on the tie 0.125 0.13 0.13"
    assert shown["y[2]"] == "1.005 exactly on the tie 1.005 1.01 1.00 to 1.01"
    assert shown["h[0..3]"] == "= 0, 0, 0, 0"


def test_explain_shows_enough_digits_for_a_near_miss(judge):
    text = "1 1 1e-20\n2.004\n0.001\n1 0 0.3 0\n"
    shown = cells(judge("answer", "rmsnorm", "--explain", "--precision", "exact", stdin=text).stdout)
    assert shown["y[0]"] == "2.00499999999999999988... 1.1e-19 below the tie 2.005 2.00 2.00"


def test_explain_spells_a_weight_that_no_float_holds(judge):
    done = judge("answer", "softmax", "--explain", "--row", 2, stdin="1 1 2\n2\n0 0\n-999999999 0\n")
    assert done.stdout.startswith("Row 2 of 2: 0.0000 1.0000\n")
    assert "e-434294482" in done.stdout


def test_explain_of_many_rows_is_short(judge):
    done = judge("answer", "rmsnorm", BUILT_IN / "cases/rmsnorm/largest-m-1.in", "--explain")
    assert done.stdout.count("Row ") == 1
    assert "200 rows. Pick another with --row N" in done.stdout


@pytest.mark.parametrize(
    ("flags", "message"), [(["--explain", "--row", 2], "rows 1 to 1"), (["--row", 1], "need --explain")]
)
def test_a_bad_row_is_refused(judge, flags, message):
    assert message in judge("answer", "rmsnorm", *flags, stdin=TIES, status=2).stderr
