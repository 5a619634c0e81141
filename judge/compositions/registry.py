"""The one registry of compositions.

To add one, write a public function in one of the modules below. It has numpy's name and parameters, after
`xp`, the namespace of the array type at hand. It then serves formulas, programs and kernels. Leave out a
parameter that it would not obey: a call with that one is then refused, or handed to the black box.
"""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any

from judge.compositions import cells, linear_algebra, movements, orders, reductions

SYNONYMS = {
    "abs": "absolute", "fabs": "absolute", "amax": "max", "amin": "min", "around": "round", "fix": "trunc",
    "deg2rad": "radians", "rad2deg": "degrees", "float_power": "power", "mod": "remainder",
    "true_divide": "divide", "trapz": "trapezoid", "concat": "concatenate", "permute_dims": "transpose",
}  # fmt: skip


def _collected() -> dict[str, Callable[..., Any]]:
    found = movements.plain_movements() | reductions.without_nan()
    for module in (cells, linear_algebra, movements, orders, reductions):
        for name, function in getmembers(module, isfunction):
            is_entry = function.__code__.co_varnames[:1] == ("xp",) and not name.startswith("_")
            # A name such as `any` ends in an underscore, so that it hides nothing of Python's.
            if is_entry and found.setdefault(name.removesuffix("_"), function) is not function:
                raise ValueError(f"{name} is composed twice")
    return found


COMPOSITIONS = _collected()
