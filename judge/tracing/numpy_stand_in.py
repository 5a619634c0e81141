"""What a traced program gets for `import numpy`. A call on integers or words alone goes to numpy itself."""

import inspect
from collections.abc import Callable
from functools import partial, partialmethod
from itertools import accumulate
from types import ModuleType
from typing import Any

import numpy as np

from judge.errors import AuthorError
from judge.tracing import cell_by_cell as cells
from judge.tracing import numpy_linalg, numpy_orders  # noqa: F401  (they enter their functions)
from judge.tracing.along_axes import reduced
from judge.tracing.arrays import METHODS, TracedArray, as_array, holds_traced, lifted, stands_for, traced, xp
from judge.tracing.escapes import Draws, Unfollowed, gives_floats, without_error
from judge.tracing.number import Number
from judge.tracing.number_functions import CONSTANTS
from judge.tracing.numpy_basics import at_places, folded, truth
from judge.tracing.numpy_conversions import is_real_type
from judge.tracing.state import run

_REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}
_LEAVING_TIES_OPEN = ("argsort", "argpartition")
# Their result has the type of their first argument.
_CASTING = ("insert", "put", "putmask", "put_along_axis", "fill_diagonal", "copyto", "pad")
# They only walk over cells.
_WALKERS = ("ndenumerate", "nditer")


@stands_for("obeying")
def _obeying(own: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """Call a stand-in, with the options that all share. One that it would not obey ends the tracing."""
    out = options.pop("out", None)
    mask = True if out is None else options.pop("where", True)
    try:
        lacks_dtype = "dtype" in options and {"dtype", "options"}.isdisjoint(
            inspect.signature(own).parameters
        )
        if lacks_dtype and not is_real_type(options.pop("dtype")):
            raise NotImplementedError("this dtype")
        result = own(*args, **options)
    except (TypeError, NotImplementedError, AuthorError) as error:
        run.refuse(f"this call of numpy cannot be followed ({error})")
    if out is None:
        return result
    out = out[0] if isinstance(out, tuple) else out
    out[...] = result if mask is True else cells.where(truth(mask), result, out)
    return out


def call(native: Callable[..., Any], own: Callable[..., Any] | None, /, *args: Any, **options: Any) -> Any:
    if own and args and type(args[0]) is TracedArray:
        return _obeying(own, *args, **options)
    if any(isinstance(each, np.ndarray) and type(each) is not np.ndarray for each in args):
        run.refuse("a masked array or a matrix cannot be followed")
    if native.__name__ in _CASTING and not holds_traced(args[0]) and holds_traced(args[1:]):
        run.refuse(f"np.{native.__name__} casts real numbers to integers here")
    if own and (holds_traced(args) or holds_traced(list(options.values()))):
        return _obeying(own, *args, **options)
    if own and native.__name__ in _LEAVING_TIES_OPEN and np.asarray(args[0]).dtype.kind in "iu":
        return _obeying(own, *args, **options)
    result = native(*args, **options)
    if not gives_floats(result):
        return lifted(result)
    if own:
        return _obeying(own, *args, **options)
    # Floats have come from integers, by steps that only objects would show.
    is_data = bool(args) and isinstance(args[0], np.ndarray) and not holds_traced(args[0])
    followed = without_error(native(traced(args[0]), *args[1:], **options) if is_data else result)
    if isinstance(result, np.ndarray) and result.shape != xp.shape(followed):
        run.refuse(f"np.{native.__name__} treats integers in a way of its own")
    return followed


def _ufunc_method(name: str, method: str) -> Callable[..., Any] | None:
    own = xp.find(name)
    if own is None:
        return lambda *args, **options: run.refuse(f"np.{name} cannot be followed")

    def reduce(a: Any, axis: Any = 0, **options: Any) -> Any:
        if name.startswith("logical"):
            return getattr(np, name).reduce(truth(a), axis, **options)
        if name in _REDUCTIONS:
            return getattr(xp, _REDUCTIONS[name])(a, axis, **options)
        return reduced(partial(folded, own), a, axis, **options)

    methods: dict[str, Callable[..., Any]] = {
        "__call__": own,
        "reduce": reduce,
        "accumulate": lambda a, axis=0: xp.stack(list(accumulate(xp.moveaxis(a, axis, 0), own)), axis),
        "outer": lambda a, b: own(as_array(a)[(..., *[None] * as_array(b).ndim)], b),
        "at": partial(at_places, own),
    }
    return methods.get(method)


class _Ufunc:
    def __init__(self, native: np.ufunc) -> None:
        self._native, self._own = native, _ufunc_method(native.__name__, "__call__")
        self.__name__ = native.__name__

    def __call__(self, *args: Any, **options: Any) -> Any:
        if len(args) > self._native.nin:
            args, options["out"] = args[:-1], args[-1]
        return call(self._native, self._own, *args, **options)

    def __getattr__(self, method: str) -> Any:
        return partial(call, getattr(self._native, method), _ufunc_method(self.__name__, method))


def _from_numpy(ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> Any:
    """numpy asks here when one of its own arrays meets a traced number."""
    return getattr(_Ufunc(ufunc), method)(*args, **options)


class _IsArray(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, TracedArray | np.ndarray)


class _Array(metaclass=_IsArray):
    def __class_getitem__(cls, parameters: Any) -> Any:
        return cls


class _Joiner:
    """np.r_ and np.c_."""

    def __init__(self, native: Any, name: str) -> None:
        self._native, self._name = native, name

    def __getitem__(self, parts: Any) -> Any:
        return getattr(xp, self._name)(parts) if holds_traced(parts) else lifted(self._native[parts])


def _read_as_words(
    native: Callable[..., Any], source: Any, dtype: Any = Number, *args: Any, **options: Any
) -> Any:
    """An input can be read only once, so numpy keeps its words, and they are read here."""
    if np.dtype(dtype).kind != "f":
        return native(source, dtype, *args, **options)
    words = native(source, object if native is np.fromiter else str, *args, **options)
    return traced(words)


def _vectorize(pyfunc: Callable[..., Any], otypes: Any = None) -> Any:
    def vectorized(*args: Any) -> Any:
        results = np.frompyfunc(pyfunc, len(args), 1)(*(np.asarray(each, object) for each in args))
        cells = np.asarray(results, object)
        # Without otypes, the first result decides the type.
        first = cells.flat[0]
        dtype = otypes[0] if otypes else float if isinstance(first, Number) else type(first)
        return call(np.array, xp.array, cells.tolist(), dtype)

    return vectorized


def _error_handling(native: Callable[..., Any], **options: Any) -> Any:
    """Traced numbers neither warn nor raise."""
    if {"raise", "call"} & {*options.values(), *options}:
        run.refuse("numpy's errors are to be raised, which cannot be followed")
    return native()


def _apply_along_axis(function: Callable[..., Any], axis: int, arr: Any, *args: Any, **options: Any) -> Any:
    rows = call(np.moveaxis, xp.moveaxis, arr, axis, -1)
    results = [function(row, *args, **options) for row in rows.reshape(-1, rows.shape[-1])]
    found = call(np.array, xp.array, results)
    found = found.reshape(rows.shape[:-1] + found.shape[1:])
    return found if found.ndim < rows.ndim else call(np.moveaxis, xp.moveaxis, found, -1, axis)


_REPLACED: dict[str, Any] = {
    **dict.fromkeys(("float64", "float32", "double", "single", "longdouble", "floating", "float_"), Number),
    **{name: partial(_read_as_words, getattr(np, name)) for name in ("loadtxt", "genfromtxt", "fromiter")},
    "ndarray": _Array, "r_": _Joiner(np.r_, "hstack"), "c_": _Joiner(np.c_, "column_stack"),
    "vectorize": _vectorize, "apply_along_axis": _apply_along_axis, "random": Draws(np.random),
    "fromfunction": lambda function, shape, dtype=float: function(*lifted(np.indices(shape, dtype))),
    "seterr": partial(_error_handling, np.seterr), "errstate": partial(_error_handling, np.errstate),
}  # fmt: skip


class StandIn:
    """For numpy, or one of its modules."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        found = self._stand_in(name)
        setattr(self, name, found)
        return found

    def _stand_in(self, name: str) -> Any:
        if name in _REPLACED and self._module is np:
            return _REPLACED[name]
        member = getattr(self._module, name)
        if member is np.float16:
            return lambda *args: run.refuse("np.float16 cannot be followed")
        if isinstance(member, float):
            return CONSTANTS[name]() if name in CONSTANTS else Number(member)
        if isinstance(member, ModuleType):
            return numpy_module(member)
        if isinstance(member, np.ufunc):
            return _Ufunc(member)
        if isinstance(member, type) or not callable(member) or name in _WALKERS:
            return member
        return partial(call, member, xp.find(name, self._module.__name__))


def numpy_module(module: ModuleType) -> Any:
    if module is np.random:
        return _REPLACED["random"]
    if module is np.ma:
        return Unfollowed(module)
    return module if "typing" in module.__name__ else StandIn(module)


class Receiver:
    """One of numpy's own arrays or integers, whose method may give floats."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getattr__(self, name: str) -> Any:
        own = METHODS[name] if name == "astype" else xp.find(name)
        return partial(call, getattr(type(self._value), name), own, self._value)


def _as_numpy_scalar(name: str) -> Callable[..., Any]:
    return lambda self, *args, **options: getattr(as_array(self), name)(*args, **options)


def _applied(number: Number, name: str) -> Any:
    return getattr(xp, name)(number)


xp.enter({"ufunc": _from_numpy})
# A cell of an array is a number that has an array's methods. Arrays of objects ask it for each function.
_METHODS = "astype round clip reshape ravel flatten squeeze repeat sum mean max min any all copy dot"
_SCALAR: dict[str, Any] = {
    **{name: _as_numpy_scalar(name) for name in _METHODS.split()},
    **{name: partialmethod(_applied, name) for name in ("sqrt", "exp", "log", "tanh", "rint")},
    "item": Number.__pos__, "tolist": Number.__pos__, "T": property(Number.__pos__),
    "shape": (), "ndim": 0, "size": 1,
    "__array_ufunc__": TracedArray.__array_ufunc__,
}  # fmt: skip
for _name, _member in _SCALAR.items():
    setattr(Number, _name, _member)


def _spreading(own: Callable[[Number, Any], Any], name: str) -> Callable[[Number, Any], Any]:
    """numpy's scalars take a list for an array. For a plain float that is an error, so no program tries."""

    def method(self: Number, other: Any) -> Any:
        return getattr(xp, name)(other, self) if type(other) in (list, tuple) else own(self, other)

    return method


for _method, _name in {"sub": "subtract", "truediv": "divide", "pow": "power"}.items():
    setattr(Number, f"__r{_method}__", _spreading(getattr(Number, f"__r{_method}__"), _name))
