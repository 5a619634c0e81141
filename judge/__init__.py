"""Golden tests for numerical programs. The names in `__all__` are the whole public API: see docs/api.md."""

from typing import TYPE_CHECKING, Any

from judge.cases.family import family
from judge.errors import AuthorError, InputError, JudgeError, JudgeFault, UsageError
from judge.numerics.functions import (
    arange,
    argsort,
    array,
    broadcast_to,
    ceil,
    clip,
    concatenate,
    cos,
    erf,
    exp,
    floor,
    log,
    maximum,
    minimum,
    ones,
    pi,
    power,
    round_half_away,
    round_half_even,
    sigmoid,
    sign,
    sin,
    sort,
    sqrt,
    stack,
    take_along_axis,
    tanh,
    top_k,
    trunc,
    where,
    zeros,
)  # fmt: skip
from judge.problems.fields import Fixed, Int, Real, Word
from judge.problems.formats import Json, Line, Literal, Text
from judge.problems.problem import Mistake, Problem
from judge.version import VERSION as __version__

if TYPE_CHECKING:
    from judge.api import answer, compare, grade, inputs, load

__all__ = [
    "AuthorError", "Fixed", "InputError", "Int", "Json", "JudgeError", "JudgeFault", "Line", "Literal", "Mistake",
    "Problem", "Real", "Text", "UsageError", "Word", "__version__", "answer", "arange", "argsort", "array",
    "broadcast_to", "ceil", "clip", "compare", "concatenate", "cos", "erf", "exp", "family", "floor", "grade",
    "inputs", "load", "log", "maximum", "minimum", "ones", "pi", "power", "round_half_away", "round_half_even",
    "sigmoid", "sign", "sin", "sort", "sqrt", "stack", "take_along_axis", "tanh", "top_k", "trunc", "where", "zeros",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # Grading needs POSIX and takes time to import, so it is loaded on first use.
    if name in __all__:
        from judge import api

        return getattr(api, name)
    raise AttributeError(f"module 'judge' has no attribute {name!r}")
