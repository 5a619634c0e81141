from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from judge.numerics.decimals import Decimals
from judge.numerics.floats import quantum


def spell(negative, digits, places):
    text = str(digits).rjust(places + 1, "0")
    return "-" * negative + (f"{text[:-places]}.{text[-places:]}" if places else text)


DYADIC = st.builds(
    lambda k, places: spell(False, k * 5**places, places), st.integers(0, 999), st.integers(0, 22)
)
TOKENS = DYADIC | st.builds(spell, st.booleans(), st.integers(0, 10**18), st.integers(0, 17))


@pytest.mark.parametrize("copies", [1, 256], ids=["one by one", "scanned"])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(tokens=st.lists(TOKENS, min_size=1, max_size=4))
@example(tokens=["9007199254740993", "9007199254740994", "-0.0", "007.50", "900719925474099.3"])
@example(tokens=["0." + "0" * 399 + "1", "1" + "0" * 399, "0"])
def test_every_view_agrees_with_fractions(copies, tokens):
    cells, count = Decimals(tokens * copies, (copies, len(tokens))), len(tokens)
    assert [each.hex() for each in cells.nearest[-1]] == [float(each).hex() for each in tokens]
    assert cells.held_exactly[-1].tolist() == [Fraction(each) == float(each) for each in tokens]
    wanted = np.zeros(cells.shape, bool)
    wanted[-1] = True
    digits, places = cells.scaled(wanted)
    assert [Fraction(each, 10**places) for each in digits[:count]] == list(map(Fraction, tokens))


@pytest.mark.parametrize("token", ["1-2", "--1", "-", "1.2.3", ".", "", "1 2", "x"])
def test_a_scan_refuses_what_float_refuses(token):
    with pytest.raises(ValueError):
        Decimals(["1.5"] * 300 + [token], (301,)).nearest  # noqa: B018


def test_quantum_is_the_lowest_set_bit():
    values = np.array([0, 1, -6, 0.375, 2.0**1023, 1 + 2.0**-52, 3 * 2.0**-1074, 2.0**-1022])
    assert quantum(values).tolist() == [np.inf, 1, 2, 0.125, 2.0**1023, 2.0**-52, 2.0**-1074, 2.0**-1022]
