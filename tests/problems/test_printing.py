"""Ways to print a number, against Python's own formatting."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems.one_line import expected, passing, problem

import judge
from judge import AuthorError, Fixed, Float, exp, sqrt, with_roundings
from judge.numerics.decimals import plain
from judge.spelling import spell, steps_of

FORMATS = ["%e", "%.0e", "%.3e", "%.16e", "%g", "%.1g", "%.10g", "%#.4g", "%.17g"]
FLOATS = st.floats(-1e25, 1e25).filter(lambda each: each == 0 or abs(each) > 1e-60) | st.sampled_from(
    [0.0, 1.0, 10.0, 0.001, 9.9999996, 99999.96, 999999.5, 1e-4, 9.99999e-5, 1234.0, 2.5e-7]
)


@pytest.mark.parametrize("format", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=25)
@given(values=st.lists(FLOATS, min_size=1, max_size=6))
def test_the_answer_is_what_printf_gives_for_the_same_number(format, values):
    field = Float("y", format)
    printed = [format % (each + 0.0) for each in values]
    copy = problem(lambda x: x, field, ties="either" if field.digits == 1 else "even")
    text = " ".join(plain(Decimal(each)) for each in values)
    assert judge.compare(copy, text, " ".join(printed)).passed
    assert field.digits == 1 or judge.answer(copy, text).split() == printed
    assert [
        spell(steps_of(each, field.digits, field.spelling), field.digits, field.spelling) for each in printed
    ] == printed


def test_exponent_form_is_judged_by_its_last_digit_and_its_spelling():
    tiny = problem(exp, Float("y", "%.6e"))
    outputs = [
        "3.720076e-44",
        "3.720077e-44",
        "3.72008e-44",
        "3.720076E-44",
        "3.720076e-044",
        "0.000000e+00",
        "nan",
    ]
    assert passing(tiny, "-100", *outputs) == outputs[:1]
    assert judge.compare(tiny, "0", "1.000000e+0").mismatch.message == "write it as 1.000000e+00"


def test_a_range_crosses_a_decade_and_zero():
    assert passing(
        problem(lambda x: x, Float("y", "%.2e")), "9.995", "9.98e+00", "9.99e+00", "1.00e+01", "1.01e+01"
    ) == ["9.99e+00", "1.00e+01"]
    rest = problem(lambda x: x * 3 - 0.3, Float("y", "%g"))
    assert passing(rest, "0.1", "0", "5.55112e-17", "-5.55112e-17", "1e-12") == [
        "0",
        "5.55112e-17",
        "-5.55112e-17",
    ]


def test_any_spelling_within_the_range_passes():
    third = problem(lambda x: x / 3, Float("y"))
    right = ["0.3333333333333333", "3.333333333333333e-1", "+.33333333333333337", "0." + "3" * 60]
    assert passing(third, "1", *right, "0.33333333333333", "0.333333", "1/3", "inf") == right
    assert passing(third, "0", "0", "-0.0", "0e5", "1e-300") == ["0", "-0.0", "0e5"]
    assert passing(problem(sqrt, Float("y")), "2", repr(2**0.5), "1.41421356") == [repr(2**0.5)]


@pytest.mark.parametrize("precision", ["float64", "exact"])
def test_a_tolerance_is_measured_from_the_true_value(precision):
    third = problem(lambda x: x / 3, Float("y", abs_tol=1e-6))
    near = ["0.333333", "0.333334", "0.3333343333", "0.3333323334"]
    assert passing(third, "1", *near, "0.3333343334", "0.333332", precision=precision) == near
    either = problem(lambda x: x, Float("y", abs_tol=1e-6, rel_tol=1e-4))
    outputs = ["1000.099 -0.00000099", "1000.101 0", "1000 0.00000101"]
    assert passing(either, "1000 0", *outputs, precision=precision) == outputs[:1]


@pytest.mark.parametrize(
    ("zeros", "right"),
    [
        (True, ["2.00 1.50"]),
        (False, ["2.00 1.50", "2 1.5", "2.0 1.5"]),
        ("stripped", ["2 1.5"]),
        ("stripped-to-one", ["2.0 1.5"]),
    ],
)
def test_trailing_zeros(zeros, right):
    copy = problem(lambda x: x, Fixed("y", 2, trailing_zeros=zeros))
    assert passing(copy, "2.001 1.5", "2.00 1.50", "2 1.5", "2.0 1.5", "2. 1.5", "2.001 1.5") == right
    assert judge.answer(copy, "2.001 1.5").strip() in right


def test_more_roundings_widen_the_range_and_leave_the_answer():
    plainly, loosely = (problem(lambda x, n=n: with_roundings(x, n), Float("y")) for n in (0, 1000))
    assert judge.answer(plainly, "0.5") == judge.answer(loosely, "0.5") == "0.5\n"
    assert not expected(plainly, "0.5").widened
    outputs = [plain(Decimal(float(Fraction(1, 2) + Fraction(units, 2**54)))) for units in (1900, 2100)]
    assert passing(loosely, "0.5", *outputs) == outputs[:1]


@pytest.mark.parametrize(
    "field",
    [
        lambda: Float("y", "%.2f"),
        lambda: Float("y", "%.30e"),
        lambda: Float("y", 6),
        lambda: Float("y", abs_tol=-1),
        lambda: Float("y", rel_tol="1e-6"),
        lambda: Fixed("y", 2, trailing_zeros="none"),
    ],
)
def test_a_bad_declaration_is_refused(field):
    with pytest.raises(AuthorError):
        field()
