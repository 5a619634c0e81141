"""What numpy's functions mean on a formula's arrays, so that `np.exp(x)` is judge's exp."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from judge.errors import AuthorError

# The module `functions` enters its own here, since it stands above the arrays that look them up.
FUNCTIONS: dict[str, Callable[..., Any]] = {}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv,
    "floor_divide": operator.floordiv, "remainder": operator.mod, "matmul": operator.matmul,
    "negative": operator.neg, "absolute": operator.abs, "square": lambda x: x * x,
    "less": operator.lt, "less_equal": operator.le, "greater": operator.gt, "greater_equal": operator.ge,
    "equal": operator.eq, "not_equal": operator.ne, "invert": operator.invert,
    "bitwise_and": operator.and_, "bitwise_or": operator.or_, "logical_not": lambda x: x == 0,
    "logical_and": lambda a, b: (a != 0) & (b != 0), "logical_or": lambda a, b: (a != 0) | (b != 0),
    "shape": lambda x: x.shape, "ndim": lambda x: x.ndim, "size": lambda x: x.size,
    "zeros_like": lambda x: FUNCTIONS["zeros"](x.shape), "ones_like": lambda x: FUNCTIONS["ones"](x.shape),
}  # fmt: skip
_METHODS = {
    "all", "any", "argmax", "argmin", "cumsum", "max", "mean", "min", "ravel", "repeat", "reshape", "sum",
    "swapaxes", "transpose",
}  # fmt: skip
_SYNONYMS = {"amax": "max", "amin": "min", "rint": "round_half_even"}


def call_by_name(name: str, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
    if options.get("out") is not None:
        raise AuthorError(
            "a numpy array cannot hold a formula's values. Write a = a + x, or start from judge's zeros()"
        )
    own, array = _SYNONYMS.get(name, name), FUNCTIONS["array"]
    try:
        if own in _OPERATORS:
            return _OPERATORS[own](*map(array, args), **options)
        if own in FUNCTIONS:
            return FUNCTIONS[own](*args, **options)
        if own in _METHODS:
            return getattr(array(args[0]), own)(*args[1:], **options)
    except TypeError as error:
        raise AuthorError(f"np.{name} takes fewer options in a formula: {error}") from None
    offered = ", ".join(sorted({*FUNCTIONS, *_METHODS}))
    raise AuthorError(f"formulas have no np.{name}. Compose it from operators, @ and: {offered}")
