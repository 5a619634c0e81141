"""Plain floats that reach a traced program. Arithmetic among them would go unseen, so none may stay plain."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from judge.numerics.smooth_bounds import LIBRARY_UNITS
from judge.tracing.arrays import as_array, holds_traced, is_short, lifted, traced
from judge.tracing.number import Number, exact, made
from judge.tracing.state import run

_FLOATS = frozenset({float, complex, np.float64, np.float32, np.float16, np.complex128})
_SUSPECTS = _FLOATS | {list, tuple, np.ndarray}
# Of the standard library, these can give floats inside other values, or behind the tracer's back.
FLOAT_MAKERS = frozenset({
    "argparse", "code", "colorsys", "configparser", "ctypes", "importlib", "locale", "marshal", "pickle",
    "plistlib", "runpy", "shelve", "sqlite3", "struct", "tomllib",
})  # fmt: skip
_PICKS = ("shuffle", "permutation", "choice", "choices", "sample")
# A parameter's last bits move a draw by about as much as its own roundings do.
_PARAMETER_ROUNDINGS = 32


def gives_floats(result: Any) -> bool:
    if isinstance(result, list | tuple):
        return any(map(gives_floats, result))
    return type(result) in _FLOATS or (isinstance(result, np.ndarray) and result.dtype.kind in "fc")


def followed(result: Any) -> Any:
    """The result of each call in the program goes through here."""
    kind = type(result)
    if kind not in _SUSPECTS:
        return result
    if kind is list or kind is tuple:
        has_floats = bool(result) and type(result[0]) in _FLOATS
    else:
        has_floats = kind is not np.ndarray or result.dtype.kind in "fc"
    return without_error(result) if has_floats else result


def without_error(result: Any) -> Any:
    """For floats that code out of sight has made. Only short ones are surely not rounded."""
    for part in result if isinstance(result, list | tuple) else [result]:
        if gives_floats(part) and (np.iscomplexobj(part) or not is_short(np.asarray(part, float)).all()):
            kind = "complex" if np.iscomplexobj(part) else "real"
            run.refuse(f"a {kind} number comes from code that cannot be followed")
    return lifted(result)


def constant(value: Any) -> Any:
    """For attributes such as `sys.float_info.epsilon`."""
    return exact(float(value)) if type(value) in _FLOATS else value


class Unfollowed:
    """A module that a program may import, but not use."""

    def __init__(self, module: Any) -> None:
        self._name = module.__name__

    def __getattr__(self, name: str) -> Any:
        run.refuse(f"{self._name} gives numbers that cannot be followed")


class Draws:
    """A generator of random numbers, or their module. It gets plain arguments, and its floats are traced."""

    def __init__(self, native: Any) -> None:
        self._native = native

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._native, name)
        if name in ("Random", "default_rng", "RandomState", "Generator"):
            return lambda *args, **options: Draws(member(*args, **options))
        if isinstance(member, type) or not callable(member):
            return member
        return partial(_picked, member, name == "shuffle") if name in _PICKS else partial(_drawn, member)


def _plain(value: Any) -> Any:
    return traced(value).mid if holds_traced(value) else value


def _picked(pick: Callable[..., Any], is_in_place: bool, pool: Any, *args: Any, **options: Any) -> Any:
    pick = partial(pick, **{name: _plain(each) for name, each in options.items()})
    is_numpy = type(getattr(pick.func, "__self__", None)).__module__.startswith("numpy")
    if not is_numpy or not holds_traced(pool):
        return pick(pool, *map(_plain, args))
    places = np.arange(len(pool))
    picked = pick(places, *map(_plain, args))
    if not is_in_place:
        return as_array(pool)[picked]
    pool[:] = [pool[at] for at in places]
    return None


def _drawn(draw: Callable[..., Any], *args: Any, **options: Any) -> Any:
    result = draw(*map(_plain, args), **{name: _plain(each) for name, each in options.items()})
    for each in map(traced, filter(holds_traced, (*args, *options.values()))):
        if gives_floats(result) and np.any(each.radius > _PARAMETER_ROUNDINGS * run.unit * np.abs(each.mid)):
            run.refuse("a random number is drawn with a parameter that is the result of a long computation")
    if type(result) is float:  # far quicker than by way of an array
        return made(result, LIBRARY_UNITS * run.unit * abs(result), result)
    return lifted(result)


def clock(read: Callable[[], float]) -> Callable[[], Number]:
    return lambda: exact(read())
