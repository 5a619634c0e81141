import pytest
from samples import ANSWER, INPUT, lines, write

import judge as api
from judge.comparison.tolerance import Tolerance, compare_tokens


@pytest.mark.parametrize(
    "output",
    [
        ANSWER.replace("\n", "\r\n"),
        ANSWER.replace("\n", " \t\n"),
        ANSWER + "\n\n",
        ANSWER.rstrip(),
        "\ufeff" + ANSWER,
    ],
)
def test_what_is_forgiven(output):
    assert api.compare("rmsnorm", INPUT, output).verdict == "AC"


@pytest.mark.parametrize(
    ("old", "new", "verdict", "kind", "place"),
    [
        ("-0.19", "-0.18", "WA", "value", "line 1, y[2]"),
        ("0.71", "nan", "WA", "nan", "line 2, rms"),
        ("0.71", "-nan(ind)", "WA", "nan", "line 2, rms"),
        ("17.00", "Infinity", "WA", "infinity", "line 1, energy"),
        ("17.00", "1.7e+01", "WA", "exponent", "line 1, energy"),
        ("17.00", "17.0", "WA", "decimals", "line 1, energy"),
        ("17.00", "17", "WA", "decimals", "line 1, energy"),
        ("17.00", "17.000", "WA", "decimals", "line 1, energy"),
        ("17.00", "+17.00", "WA", "plus-sign", "line 1, energy"),
        ("17.00", "017.00", "WA", "leading-zero", "line 1, energy"),
        ("17.00", "17,00", "WA", "comma", "line 1, energy"),
        ("17.00", "1_7.00", "WA", "not-a-number", "line 1, energy"),
        ("17.00", "１７.００", "WA", "not-a-number", "line 1, energy"),
        ("17.00", "17.00\0", "WA", "not-text", "line 1, energy"),
        ("17.00", "9" * 5000 + ".00", "WA", "value", "line 1, energy"),
        ("\n0.00", "\n-0.00", "WA", "negative-zero", "line 2, y[0]"),
        (" | 17.00", "", "WA", "missing", "line 1, energy"),
        ("17.00", "17.00 1.00", "WA", "extra", "line 1"),
        (ANSWER, ANSWER + "done\n", "WA", "extra", "line 3"),
        (ANSWER, ANSWER.splitlines()[0], "WA", "missing", "line 2"),
        (ANSWER, "", "WA", "empty", "line 1"),
        (" | ", " ", "WA", "punctuation", "line 1"),
        (" | ", "|", "PE", "spacing", "line 1"),
        ("\n0.00 ", "\n0.00  ", "PE", "spacing", "line 2"),
        ("1.21", " 1.21", "PE", "spacing", "line 1"),
        ("17.00\n", "17.00 ", "PE", "line-breaks", "line 1"),
        ("17.00\n", "17.00\n\n", "PE", "line-breaks", "line 2"),
    ],
    ids=lambda value: value[:12],
)
def test_each_fault_has_its_own_kind_and_place(old, new, verdict, kind, place):
    result = api.compare("rmsnorm", INPUT, ANSWER.replace(old, new))
    assert (result.verdict, result.mismatch.kind, result.mismatch.place) == (verdict, kind, place)


def test_diff_shows_the_range_where_it_is_wider(judge, tmp_path):
    write(tmp_path, {"in": lines("1 1 1 / 1 / 1.005 / 1 0 0 0")})
    shown = judge("diff", "rmsnorm", "in", "-", stdin="1.02 | 1.00 | 0.00", status=1).stdout
    assert " ".join(shown.split()).endswith(
        "line 1, y[0]: wrong value got 1.02 answer 1.01 accepted 1.00 to 1.01"
    )
    judge("diff", "rmsnorm", "in", "-", stdin="1.00 | 1.00 | 0.00")
    judge("diff", "rmsnorm", "in", "-", "--precision", "exact", stdin="1.00 | 1.00 | 0.00", status=1)


@pytest.mark.parametrize(
    ("answer", "output", "tolerance", "verdict"),
    [
        ("1.0 yes", "1.0\nyes\n", (None, None), "AC"),
        ("1.0", "1.00", (None, None), "WA"),
        ("1.0", "1.1", (0.1, None), "AC"),
        ("1.0", "1.1000000000000000000001", (0.1, None), "WA"),
        ("1e3", "1001", (None, 0.001), "AC"),
        ("1e3", "1002", (1, 0.001), "WA"),
        ("10000000000000000001", "10000000000000000000", (0.5, None), "WA"),
        ("1.0", "nan", (1e300, 1e300), "WA"),
        ("1.0", "inf", (1e300, 1e300), "WA"),
        ("inf", "1e999", (1, 1), "WA"),
        ("nan", "nan", (1, None), "AC"),
        ("10", "1_0", (1, None), "WA"),
        ("1", "1e999999999", (1, None), "WA"),
        ("1 2", "1", (1, None), "WA"),
        ("1", "1 2", (1, None), "WA"),
        ("", "1", (None, None), "WA"),
    ],
)
def test_tokens_without_a_problem(answer, output, tolerance, verdict):
    assert compare_tokens(answer, output, Tolerance(*tolerance)).verdict == verdict


@pytest.mark.parametrize(
    ("output", "place", "got"),
    [
        ("1 2\n\n3 5\n", "line 3, token 2", "5"),
        ("1\n2 3 5", "line 3, token 2", "5"),
        ("1 2\n3", "line 3, token 2", ""),
        ("1 2 3 4\n5", "line 2, token 1", "5"),
    ],
)
def test_a_wrong_token_has_its_place(output, place, got):
    wrong = compare_tokens("1 2\n\n3 4\n", output, Tolerance()).mismatch
    assert (wrong.place, wrong.got) == (place, got)
