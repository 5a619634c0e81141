from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given, settings
from samples import ANSWER, INPUT, ROOT, lines

import judge as api
from judge.execution import Limits, Runner, build, load_languages

TIES = "1 4 1 / 1 1 1 1 / 0.125 -0.125 1.005 -0.004 / 4 0 0 0 0 0 0 0 0 0"
HUGE = "1 1 0 / 1 / 0 / 1 999 99999999 99999999"
ROOT_TIE = "1 1 0 / 2.004 / 0.001 / 1 0 0.3 0"
ZERO_OVER_ZERO = "1 1 0 / 1 / 7 / 1 -3 0.3 0.1"


@pytest.mark.parametrize(
    ("given_input", "answer"),
    [
        (TIES, "0.13 -0.13 1.01 0.00 | 1.00 | 0.00"),
        (HUGE, "1.00 | 99999999000.00 | 9999999800000001000000.00"),
        (ROOT_TIE, "2.01 | 0.30 | 0.09"),
        ("1 1 1e-20 / 2.004 / 0.001 / 1 0 0.3 0", "2.00 | 0.30 | 0.09"),
        ("1 1 1e-400 / 2.004 / 0.001 / 1 0 0.3 0", "2.00 | 0.30 | 0.09"),
        ("1 2 0 / 1 1 / 3 4 / 0 0 1 1 0 0", "0.00 0.00 | 0.00 | 0.00"),
        (ZERO_OVER_ZERO, "7.00 | 0.00 | 0.00"),
    ],
)
def test_hard_inputs(given_input, answer):
    assert api.answer("rmsnorm", lines(given_input)) == answer + "\n"


def test_the_command_prints_the_answer_alone(judge):
    assert judge("answer", "rmsnorm", stdin=INPUT).stdout == ANSWER
    advisory = judge("answer", "rmsnorm", stdin=lines(ZERO_OVER_ZERO))
    assert advisory.stdout == "7.00 | 0.00 | 0.00\n"
    assert "advisory" in advisory.stderr


@pytest.mark.parametrize(
    ("given_input", "output", "float32", "float64", "exact"),
    [
        (TIES, "0.12 -0.13 1.01 0.00 | 1.00 | 0.00", "WA", "WA", "WA"),
        (TIES, "0.13 -0.12 1.01 0.00 | 1.00 | 0.00", "WA", "WA", "WA"),
        (TIES, "0.13 -0.13 1.00 0.00 | 1.00 | 0.00", "AC", "AC", "WA"),
        (TIES, "0.13 -0.13 1.02 0.00 | 1.00 | 0.00", "WA", "WA", "WA"),
        (HUGE, "1.00 | 99999999000.00 | 9999999800000001343488.00", "AC", "AC", "WA"),
        (HUGE, "1.00 | 99999997952.00 | 9999999778196308361216.00", "AC", "WA", "WA"),
        (ROOT_TIE, "2.00 | 0.30 | 0.09", "AC", "AC", "WA"),
        # hypot(h) / sqrt(l) is exact for l = 4, and not for l = 2.
        (
            "1 4 0 / 0 0 0 0 / 0 0 0 0 / 4 0 .125 .125 .125 .125 0 0 0 0",
            "0.00 " * 4 + "| 0.12 | 0.06",
            *["WA"] * 3,
        ),
        ("1 2 0 / 0 0 / 0 0 / 2 0 .125 .125 0 0", "0.00 0.00 | 0.12 | 0.03", "AC", "AC", "WA"),
    ],
)
def test_each_precision_excuses_its_own_errors_only(given_input, output, float32, float64, exact):
    verdicts = [
        api.compare("rmsnorm", lines(given_input), output, precision=each).verdict
        for each in ("float32", "float64", "exact")
    ]
    assert verdicts == [float32, float64, exact]


def test_a_divisor_that_may_be_zero_is_advisory_at_that_precision_only():
    text = lines("1 1 0 / 1 / 0 / 1 -3 0.30000000000000000001 0.1")
    assert api.compare("rmsnorm", text, "nan").passed
    assert not api.compare("rmsnorm", text, "-1.00 | 0.00 | 0.00", precision="exact").passed


def uniform_softmax(extra_score=None):
    """Its row 31 has 32 equal weights. Row 32 has them too, and one more."""
    rows = [[max(i - j, 0) for j in range(33)] for i in range(33)]
    rows[32][32] = extra_score or 0
    return "1 1 33\n33\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def test_softmax_accepts_either_neighbour_at_a_tie():
    text = uniform_softmax()
    answer = api.answer("softmax", text)
    assert answer.splitlines()[31].startswith("0.0313 ")
    assert api.compare("softmax", text, answer.replace("0.0313", "0.0312"), precision="exact").passed
    assert not api.compare("softmax", text, answer.replace("0.0313", "0.0314")).passed


def test_a_hair_below_a_tie_is_decided_or_else_said_to_be_undecided(judge):
    assert api.answer("softmax", uniform_softmax(-2000)).splitlines()[32].startswith("0.0312 ")
    beyond_the_cap = judge("answer", "softmax", stdin=uniform_softmax(-(10**9)))
    assert beyond_the_cap.stdout.splitlines()[32].startswith("0.0313 ")
    assert "32 cells undecided" in beyond_the_cap.stderr


@pytest.mark.parametrize(("score", "advisory"), [("-999999000", True), ("-999998999.999999999999", False)])
def test_softmax_is_advisory_near_its_mask(score, advisory):
    assert bool(api.compare("softmax", f"1 1 1\n1\n{score}\n", "0.0000").advisory) == advisory


def decimal_softmax(text):
    (_, heads, size), lengths, *rows = ([Decimal(each) for each in row.split()] for row in text.splitlines())
    for number, row in enumerate(rows):
        batch, head, i = number // int(heads * size), number // size % heads, number % int(size)
        scores = [row[j] - (i - j) * (head + 1) for j in range(i + 1) if i < lengths[batch]]
        weights = [(each - max(scores)).exp() for each in scores]
        cells = [each / sum(weights) for each in weights] + [Decimal(0)] * (len(row) - len(scores))
        yield " ".join(str(each.quantize(Decimal("0.0001"), ROUND_HALF_UP)) for each in cells)


@settings(max_examples=40)
@given(api.inputs("softmax"))
def test_softmax_agrees_with_the_decimal_module(text):
    with localcontext(prec=500):
        assert api.answer("softmax", text).splitlines() == list(decimal_softmax(text))


@pytest.mark.parametrize("name", ["rmsnorm", "softmax"])
@pytest.mark.slow
def test_right_solutions_always_land_inside_the_range(name):
    paths = sorted(ROOT.glob(f"solutions/{name}/accepted/*.py"))
    programs = [build(path, languages=load_languages(ROOT)) for path in paths]
    runners = [Runner() for _ in programs]

    @settings(max_examples=40)
    @given(api.inputs(name))
    def check(text):
        for program, runner in zip(programs, runners, strict=True):
            output = runner.run(program, text.encode(), Limits()).stdout.decode()
            assert api.compare(name, text, output).passed, program.source

    try:
        check()
    finally:
        for runner in runners:
            runner.close()
