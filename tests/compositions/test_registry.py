"""Every entry of the registry, on both array types, against numpy itself."""

import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from judge.compositions.registry import COMPOSITIONS
from judge.numerics.array import Array
from judge.numerics.bound_pass import propagate
from judge.numerics.decisions import Decisions
from judge.numerics.functions import array
from judge.numerics.infinity import without_infinity
from judge.numerics.precisions import FLOAT64
from judge.tracing.arrays import as_array, traced
from judge.tracing.numpy_stand_in import StandIn
from judge.tracing.state import run

# x and y have 6 cells, m is x as 2 rows, s is a well-conditioned 3 by 3 matrix, and k holds indices.
ALONG = ["m", "m, 0", "m, axis=-1, keepdims=True", "m, (0, 1)"]
MASKED = [*ALONG, "m, 1, where=k.reshape(2, 3) > 0"]
SHARES = ["m, 0.3", "m, [0, 0.5, 1], 1", "m, 0.75, axis=0, keepdims=True"]
CALLS = {
    "positive square reciprocal sign exp2 cbrt sinh cosh arcsinh radians degrees logical_not": ["x", "x[0]"],
    "ravel transpose squeeze flip fliplr flipud rot90 copy diagflat triu tril diag atleast_3d": ["m"],
    "arccosh": ["1.5 + abs(x)"],
    "arctanh": ["x / 10"],
    "remainder fmod": ["x, 0.71875", "x, -1.28125"],
    "fmax fmin logaddexp logical_and logical_or logical_xor dot inner vdot outer append": ["x, y"],
    "copysign": ["x, y + 0.015625"],
    "clip": ["x, -1, 1", "x, None, y", "x, 1, -1"],
    "round": ["x / 7", "x / 7, 2", "x * 7.3, -1"],
    "isclose allclose": ["x, y", "x, x, equal_nan=True", "x, y, 0.3125, 0.0078125"],
    "array_equal": ["x, y", "x, x", "x, x, equal_nan=True", "x, m"],
    "nan_to_num": ["x", "x, nan=7"],
    "count_nonzero any all ptp median nanmedian nansum nanprod nanmean nanmax nanmin": ALONG,
    "mean": MASKED,
    "var std": [*MASKED, "m, 1, ddof=1"],
    "nanvar nanstd": [*ALONG, "x, ddof=1"],
    "average": ["m", "m, 1, weights=abs(y[:3]) + 1", "x, weights=k + 1, keepdims=True"],
    "trace diagonal": ["s", "s, 1"],
    "cumprod": ["m", "m, 0", "m, axis=-1"],
    "diff": ["x", "m, 2", "m, axis=0, prepend=0", "x, append=y"],
    "trapezoid": ["x", "x, y", "m, dx=0.5, axis=0"],
    "cov": ["m", "x, y", "m, rowvar=False", "m, bias=True", "x, ddof=2"],
    "corrcoef": ["s", "s, rowvar=False"],
    "quantile nanquantile": SHARES,
    "percentile nanpercentile": ["m, 30", "m, [25, 75], 1, keepdims=True"],
    "interp": ["x, [-3, 0, 2], y[:3]"],
    "reshape broadcast_to resize tile": ["m, (1, 2, 3)"],
    "swapaxes moveaxis": ["m, 0, 1"],
    "expand_dims roll repeat delete take": ["m, 1", "m, [0, 1]"],
    "take_along_axis": ["m, k.reshape(2, 3), 1"],
    "split array_split hsplit": ["x, 2"],
    "vsplit": ["m, 2"],
    "sliding_window_view": ["x, 3"],
    "insert": ["x, 1, y"],
    "meshgrid broadcast_arrays": ["x, y"],
    "atleast_1d atleast_2d": ["x[0]"],
    "concatenate stack": ["[m, m]", "[m, m], 1", "[x, k], axis=0"],
    "hstack vstack dstack column_stack": ["[x, y]"],
    "fill_diagonal copyto": ["s, y[0]"],
    "put": ["x, [0, 2], y[:2]"],
    "put_along_axis": ["m, k[:2, None], y[0], 1"],
    "putmask": ["x, k > 0, y"],
    "pad": ["m, 1", "x, (0, 2), constant_values=0.1", "m, ((1, 0), (2, 2)), 'reflect'"],
    "full_like": ["m, 0.1"],
    "select": ["[k == 0, k > 0], [x, y]", "[k > 1], [x], 0.1"],
    "tensordot": ["m, m", "m, s, 1", "m, m, (0, 0)"],
    "vander": ["x", "x, 3, increasing=True"],
    "polyval": ["y[:3], x"],
    "einsum": ["'ij,jk->ki', m, s", "'ii', s", "'...j,j', m, y[:3]", "'i,i->', x, y"],
    "linalg_multi_dot": ["[m, s, s]"],
    "linalg_inv": ["s"],
    "linalg_matrix_power": ["s, 3", "s, 0", "s, -1"],
    "linalg_norm": ["m", "x, 1", "x, 3", "x, 0", "m, np.inf", "m, 1", "m, axis=1, keepdims=True"],
}
CALLS_OF = {name: calls for names, calls in CALLS.items() for name in names.split()}
CALLS_OF["repeat"] = ["m, 2", "m, [0, 2], 0"]
# Few values, so that there are ties, zeros and integers.
CELLS = st.sampled_from([0, 1, -2, 3, 0.5, 0.1, -0.7]) | st.integers(-900, 900).map(lambda each: each / 100)
ROWS = st.lists(CELLS, min_size=6, max_size=6)
WITH_NAN = re.compile("nan|median|quantile|percentile|fm(ax|in)|close|equal|sign$|clip|ptp|mean")


class Refused(Exception):
    pass


@pytest.fixture(scope="module", autouse=True)
def refusals_raise():
    def refuse(what):
        raise Refused(what)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run, "refuse", refuse)
        patch.setattr(run, "want_sharp", lambda *_: None)
        yield


def result_of(name, call, library, make, xs, ys):
    x, y = make(xs), make(ys)
    s = (make(np.nan_to_num(xs + ys[:3]).tolist()).reshape(3, 3) + 40 * np.eye(3, dtype=int)).copy()
    names = {
        "np": library,
        "x": x,
        "y": y,
        "m": x.reshape(2, 3).copy(),
        "s": s,
        "k": np.array([2, 0, 1, 0, 2, 2]),
    }
    path = "lib.stride_tricks." * (name == "sliding_window_view") + name.replace("linalg_", "linalg.")
    with np.errstate(all="ignore"):
        result = eval(f"np.{path}({call})", names)
    result = names[call.partition(",")[0]] if result is None else result
    return list(result) if isinstance(result, list | tuple) else [result]


def as_formula(values):
    return array([Decimal(str(each)) for each in values])


def bound_in_a_formula(result):
    return propagate([without_infinity(array(result).node)], FLOAT64)[0]


def assert_holds(bound, native):
    native = np.asarray(native, float)
    assert np.shape(bound.mid) == native.shape
    is_number = np.isfinite(native)
    with np.errstate(invalid="ignore"):
        assert (np.abs(bound.mid - native) <= 3 * bound.radius)[is_number].all(), (bound.mid, native)
    assert ((bound.radius == np.inf) | ~np.isfinite(bound.mid))[~is_number].all()


def test_every_entry_has_calls():
    assert CALLS_OF.keys() == COMPOSITIONS.keys()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", CALLS_OF)
@settings(max_examples=12)
@given(xs=ROWS, ys=ROWS, has_nan=st.booleans())
def test_the_range_holds_numpys_float(name, xs, ys, has_nan):
    assume(any(xs))
    has_nan = has_nan and WITH_NAN.search(name)
    xs = [xs[0], np.nan, *xs[2:]] if has_nan else xs
    for call in CALLS_OF[name]:
        natives = result_of(name, call, np, lambda values: np.array(values, float), xs, ys)
        for got, native in zip(result_of(name, call, StandIn(np), traced, xs, ys), natives, strict=True):
            assert_holds(as_array(np.asarray(got) if isinstance(got, bool | np.generic) else got), native)
        if not has_nan:
            with Decisions().recording():
                results = result_of(name, call, np, as_formula, xs, ys)
            for got, native in zip(results, natives, strict=True):
                assert_holds(bound_in_a_formula(got), native)


@pytest.mark.parametrize("name", CALLS_OF)
def test_the_range_is_narrow_and_the_same_for_both_types(name):
    xs, ys = [1.37, -2.41, 0.59, 3.13, -0.77, 1.93], [0.21, 4.13, -1.19, 0.83, 2.57, -3.31]
    for call in CALLS_OF[name]:
        with Decisions().recording():
            formulas = result_of(name, call, np, as_formula, xs, ys)
        for formula, program in zip(
            formulas, result_of(name, call, StandIn(np), traced, xs, ys), strict=True
        ):
            if isinstance(formula, Array) and formula.node.kind == "real" and name != "round":
                bounds = bound_in_a_formula(formula), as_array(program)
                least, most = sorted(float(np.max(each.radius)) for each in bounds)
                assert most <= 1e-13 * max(np.abs(bounds[0].mid).max(), 1)
                assert most <= 3 * least + 1e-15
