"""The traced array, which stands in for numpy's arrays of floats. Arrays of integers and words stay numpy's.

It is a few *planes*: plain arrays of one shape, for the parts of a traced number. Whatever only moves cells
is done to each plane by numpy itself, so views, masks and assignment behave as they always do.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from judge.compositions.namespace import Function, Namespace
from judge.numerics.floats import Bools, Floats, Objects, Shape, quantum
from judge.numerics.smooth_bounds import LIBRARY_UNITS
from judge.numerics.whole_bound import DEVIATES
from judge.tracing import steps
from judge.tracing.number import Number, made, noise_of, operand, whole_number
from judge.tracing.state import run
from judge.tracing.tape import Term, tape

# The modules above this one enter the basic functions, and the methods that differ from those of their names.
xp = Namespace()
METHODS: dict[str, Function] = {}
# A cell's deviates as one item, so that they move with it.
_NOISE = np.dtype((np.void, 8 * DEVIATES))
_SEQUENCES = (list, tuple, range)
# A float with so few bits is no rounded result.
_SHORT = 2.0**32


def stands_for(*names: str) -> Callable[[Function], Function]:
    def enter(function: Function) -> Function:
        xp.enter(dict.fromkeys(names, function))
        return function

    return enter


class TracedArray:
    __slots__ = ("count", "ids", "mass", "mid", "planes", "radius")
    mid: Floats
    radius: Floats
    mass: Floats
    count: Floats
    ids: Objects
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, planes: Sequence[Objects]) -> None:
        self.planes = planes
        self.mid, self.radius, self.mass, self.count, self.ids = planes[:5]

    def __getitem__(self, index: Any) -> Any:
        run.work += 2
        return from_planes([plane[index] for plane in self.planes])

    def __setitem__(self, index: Any, value: Any) -> None:
        run.work += 4
        for plane, new in zip(self.planes, planes_of(value), strict=True):
            plane[index] = new

    def __len__(self) -> int:
        return len(self.mid)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.numbers()) if self.mid.ndim == 1 else map(self.__getitem__, range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return bool(np.any(xp.equal(self, value)))

    def __getattr__(self, name: str) -> Any:
        if name in ("dtype", "strides", "itemsize", "nbytes", "flags"):
            return getattr(self.mid, name)
        if hasattr(np.ndarray, name) and (own := METHODS.get(name) or xp.find(name)):
            return partial(xp.obeying, own, self)
        raise AttributeError(f"an array of traced numbers has no {name!r}")

    def moved(self, movement: Callable[[Objects], Any]) -> Any:
        run.work += 4
        return from_planes([movement(plane) for plane in self.planes])

    def _reshape(self, shape: Shape) -> None:
        TracedArray.__init__(self, [plane.reshape(shape) for plane in self.planes])

    shape = property(lambda self: self.mid.shape, _reshape)
    ndim = property(lambda self: self.mid.ndim)
    size = property(lambda self: self.mid.size)
    T = property(lambda self: self.moved(np.transpose))
    flat = property(lambda self: self.moved(np.ravel))
    real = property(lambda self: self)

    def numbers(self) -> list[Number]:
        run.work += self.mid.size
        columns = [plane.ravel().tolist() for plane in self.planes[:5]]
        return list(map(_number, *columns, *(plane.ravel() for plane in self.planes[5:])))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Objects:
        """What numpy does to objects is followed number by number. A cast to floats is refused."""
        objects = np.empty(self.mid.size, object)
        objects[:] = self.numbers()
        return objects.reshape(self.mid.shape).astype(dtype or object)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Any:
        return xp.ufunc(ufunc, method, *args, **options)

    def tolist(self) -> Any:
        return self.__array__().tolist()

    def item(self, *index: Any) -> Any:
        return self.moved(np.ravel)[self.ids.size and np.arange(self.size).reshape(self.shape).item(*index)]

    def __deepcopy__(self, memo: object = None) -> Any:
        return self.moved(np.ndarray.copy)

    __copy__ = __deepcopy__

    def __bool__(self) -> bool:
        return bool(xp.not_equal(self, 0))

    def __int__(self) -> int:
        return int(self.item())

    def __repr__(self) -> str:
        return str(xp.array_repr(self))

    def __str__(self) -> str:
        return str(xp.array_str(self))


Traced = Number | TracedArray


def _add_operator(operator: str, name: str, *, is_arithmetic: bool = True) -> None:
    def in_place(self: TracedArray, other: Any) -> TracedArray:
        self[...] = getattr(xp, name)(self, other)
        return self

    setattr(TracedArray, f"__{operator}__", lambda *args: getattr(xp, name)(*args))
    if is_arithmetic:
        setattr(TracedArray, f"__r{operator}__", lambda self, other: getattr(xp, name)(other, self))
        setattr(TracedArray, f"__i{operator}__", in_place)


COMPARISONS = {
    "less": "lt", "less_equal": "le", "equal": "eq", "greater": "gt", "greater_equal": "ge",
    "not_equal": "ne",
}  # fmt: skip
for _name, _operator in {
    "add": "add", "subtract": "sub", "multiply": "mul", "divide": "truediv", "floor_divide": "floordiv",
    "remainder": "mod", "power": "pow", "matmul": "matmul",
}.items():  # fmt: skip
    _add_operator(_operator, _name)
for _name, _operator in (COMPARISONS | {"negative": "neg", "positive": "pos", "absolute": "abs"}).items():
    _add_operator(_operator, _name, is_arithmetic=False)


def _number(mid: float, radius: float, mass: float, count: float, id: int, noise: Any = None) -> Number:
    number = made(mid, radius, id)
    number.mass, number.count = mass, count
    if noise is not None:
        number.noise = np.frombuffer(noise.tobytes())
    return number


def from_planes(planes: Sequence[Any]) -> Any:
    """What a movement gave for each plane: an array, one cell, several arrays, or nothing."""
    first = planes[0]
    if type(first) is np.ndarray and first.ndim:
        return TracedArray(planes)
    if isinstance(first, list | tuple):
        return type(first)(map(from_planes, zip(*planes, strict=True)))
    if first is None:
        return None
    mid, radius, mass, count, id, *noise = planes
    return _number(float(mid), float(radius), float(mass), float(count), int(id), *noise)


def planes_of(value: Any) -> Sequence[Any]:
    x = traced(value)
    if isinstance(x, TracedArray):
        return x.planes
    id = x.term if type(x.term) is int else tape.reserve_one(x.term)
    planes = [x.mid, x.radius, x.mass, x.count, id]
    return [*planes, _packed(noise_of(x))] if run.whole else planes


def _packed(noise: Floats) -> Objects:
    return np.ascontiguousarray(noise).view(_NOISE)[..., 0]


def noise_in(x: Traced) -> Floats:
    return noise_of(x) if isinstance(x, Number) else x.planes[5][..., None].view(np.float64)


def term_of_cell(name: str, sources: Sequence[Any], shape: Shape, offset: int) -> Term:
    """For an operation cell by cell. A source is a single number's term, or a copy of an array's ids."""

    def term_in(ids: Objects) -> Term:
        return (ids if ids.shape == shape else np.broadcast_to(ids, shape)).item(offset)

    return (name, *(term_in(each) if type(each) is np.ndarray else each for each in sources))


def new_array(
    mid: Floats,
    radius: Floats,
    term_at: Callable[[int], Term],
    noise: Floats | None = None,
    summed: tuple[Floats, Floats] | None = None,
    held: int = 0,
) -> Any:
    """`summed` is the mass and the count of a sum. Without `noise`, all the error is a fresh one."""
    run.work += 15 + (mid.size + held // 4) // (1 if run.whole else 50)
    term_or_value = term_at
    has_exact = steps.has_zero(radius)
    if has_exact:
        values = np.where(radius == 0, mid, np.nan)

        def term_or_value(offset: int) -> Term:
            return term_at(offset) if math.isnan(value := values.item(offset)) else value

    if not summed:
        summed = np.abs(mid), np.empty(mid.shape)
        summed[1][...] = np.logical_or(mid, radius) if has_exact else 1.0
    planes = [mid, radius, *summed, tape.reserve(mid.shape, term_or_value, held or mid.size)]
    if run.whole:
        planes.append(_packed(steps.with_fresh((), radius, radius) if noise is None else noise))
    if mid.ndim > 1:  # in one order, so that a reshape is a view of all planes or of none
        planes = list(map(np.ascontiguousarray, planes))
    return TracedArray(planes) if mid.ndim else from_planes(planes)


def from_numbers(numbers: Sequence[Number], shape: Shape) -> Any:
    run.work += len(numbers)
    terms = [each.term for each in numbers]
    parts = np.array([(each.mid, each.radius, each.mass, each.count) for each in numbers]).reshape(-1, 4)
    planes = [*np.array(parts.T, order="C"), tape.reserve((len(terms),), terms.__getitem__)]
    if run.whole:
        planes.append(_packed(np.array(list(map(noise_of, numbers))).reshape(-1, DEVIATES)))
    return from_planes([plane.reshape(shape) for plane in planes])


def is_short(values: Floats) -> Bools:
    most = quantum(values) * min(_SHORT, run.exact_below)
    return np.asarray(~np.isfinite(values) | (np.abs(values) < most))


def from_floats(values: Objects, units: int = LIBRARY_UNITS) -> Any:
    """Numbers that numpy made from integers or drew at random. Only short ones are taken as exact."""
    mid = np.array(values, float)
    is_held = is_short(mid) if values.dtype.kind == "f" else np.abs(mid) < run.exact_below
    return new_array(mid, np.where(is_held, 0, units * run.unit * np.abs(mid)), mid.copy().item)


def traced(value: Any) -> Traced:
    """Anything that numpy would take for floats."""
    kind = type(value)
    if kind is TracedArray or kind is Number:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return whole_number(value)
    if kind is np.ndarray and value.dtype.kind in "biuf":
        return from_floats(value)  # type: ignore[no-any-return]
    if kind is np.ndarray:
        return from_numbers(list(map(Number, value.ravel().tolist())), value.shape)  # type: ignore[no-any-return]
    if isinstance(value, str | bytes) or not hasattr(value, "__len__"):
        return Number(value) if (number := operand(value)) is None else number
    items = list(value)
    if items and isinstance(items[0], (*_SEQUENCES, np.ndarray, TracedArray)):
        return TracedArray([np.stack(each) for each in zip(*map(planes_of, items), strict=True)])
    return from_numbers([each if type(each) is Number else Number(each) for each in items], (len(items),))  # type: ignore[no-any-return]


def as_array(value: Any) -> TracedArray:
    """As `traced`, but a single number becomes an array without axes."""
    x = traced(value)
    return x if isinstance(x, TracedArray) else TracedArray([np.array(each) for each in planes_of(x)])


def holds_traced(value: Any) -> bool:
    if type(value) is TracedArray:
        return True
    if isinstance(value, list | tuple):
        kinds = set(map(type, value))
        return Number in kinds or (not kinds <= {int, str} and any(map(holds_traced, value)))
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" or (value.dtype == object and holds_traced(value.ravel().tolist()))
    return isinstance(value, Number | float) or hasattr(value, "traced_number")


def lifted(value: Any) -> Any:
    """A result of numpy's own, with its floats traced."""
    if type(value) in (list, tuple):
        return type(value)(map(lifted, value))
    if isinstance(value, np.ndarray) and value.dtype == object:
        is_numeric = all(operand(each) is not None for each in value.flat)
        return traced(value) if is_numeric and holds_traced(value) else value
    is_float = isinstance(value, float | np.floating | np.ndarray) and np.asarray(value).dtype.kind == "f"
    return from_floats(np.asarray(value)) if is_float else value
