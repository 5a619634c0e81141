"""What a traced program gets for `import numpy`. A call on integers or words alone goes to numpy itself."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from judge.tracing import cell_by_cell as cells
from judge.tracing import numpy_linalg  # noqa: F401  (it enters its functions)
from judge.tracing.along_axes import along, reduced
from judge.tracing.arrays import FUNCTIONS, TracedArray, as_array, holds_traced, lifted, traced
from judge.tracing.number import CONSTANTS, Number
from judge.tracing.numpy_functions import astype, at_places, folded, running, truth
from judge.tracing.state import run

_REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}
# They only call the program back, or walk over its cells.
_WALKERS = ("fromfunction", "ndenumerate", "nditer")


def _gives_floats(result: Any) -> bool:
    if isinstance(result, list | tuple):
        return any(map(_gives_floats, result))
    return isinstance(result, float | np.floating) or (
        isinstance(result, np.ndarray) and result.dtype.kind in "fc"
    )


def call(native: Callable[..., Any], own: Callable[..., Any] | None, /, *args: Any, **options: Any) -> Any:
    if not (own and (holds_traced(args) or (options and holds_traced(list(options.values()))))):
        result = native(*args, **options)
        if not _gives_floats(result):
            return lifted(result)
        if not own:
            # Floats have come from integers, by steps that only objects would show.
            is_data = bool(args) and isinstance(args[0], np.ndarray) and not holds_traced(args[0])
            return lifted(native(traced(args[0]), *args[1:], **options) if is_data else result)
    out = options.pop("out", None)
    if out is None:
        return own(*args, **options)
    out, mask = out[0] if isinstance(out, tuple) else out, options.pop("where", True)
    result = own(*args, **options)
    out[...] = result if mask is True else cells.where(truth(mask), result, out)
    return out


def _ufunc_method(name: str, method: str) -> Callable[..., Any] | None:
    own = FUNCTIONS.get(name)
    if own is None:
        return lambda *args, **options: run.refuse(f"np.{name} cannot be followed")

    def reduce(a: Any, axis: Any = 0, **options: Any) -> Any:
        if name.startswith("logical"):
            return getattr(np, name).reduce(truth(a), axis, **options)
        if name in _REDUCTIONS:
            return FUNCTIONS[_REDUCTIONS[name]](a, axis, **options)
        return reduced(partial(folded, own), a, axis, **options)

    methods: dict[str, Callable[..., Any]] = {
        "__call__": lambda *args, dtype=None: own(*args),
        "reduce": reduce,
        "accumulate": lambda a, axis=0: along(partial(running, own), a, axis),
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


class _Random:
    """A generator of random numbers, or their module. It gets plain arguments, and its floats are traced."""

    def __init__(self, native: Any) -> None:
        self._native = native

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._native, name)
        if name in ("default_rng", "RandomState", "Generator"):
            return lambda *args, **options: _Random(member(*args, **options))
        if isinstance(member, type) or not callable(member):
            return member

        def draw(*args: Any, **options: Any) -> Any:
            if name in ("shuffle", "permutation", "choice") and args and holds_traced(args[0]):
                pool, places = args[0], np.arange(len(args[0]))
                drawn = draw(places, *args[1:], **options)
                if drawn is not None:
                    return as_array(pool)[drawn]
                pool[:] = [pool[at] for at in places]
                return None
            plain = {key: _constant(each) for key, each in options.items()}
            return lifted(member(*map(_constant, args), **plain))

        return draw


def _constant(value: Any) -> Any:
    """A parameter of a distribution. Its last bits move the draws by no more than their own rounding does."""
    return traced(value).mid if holds_traced(value) else value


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
        return FUNCTIONS[self._name](parts) if holds_traced(parts) else lifted(self._native[parts])


def _read_as_words(
    native: Callable[..., Any], source: Any, dtype: Any = Number, *args: Any, **options: Any
) -> Any:
    """An input can be read only once, so numpy keeps its words, and they are read here."""
    if np.dtype(dtype).kind != "f":
        return native(source, dtype, *args, **options)
    words = native(source, object if native is np.fromiter else str, *args, **options)
    return traced(words)


def _vectorize(function: Callable[..., Any], otypes: Any = None) -> Any:
    def vectorized(*args: Any) -> Any:
        results = np.frompyfunc(function, len(args), 1)(*(np.asarray(each, object) for each in args))
        return call(np.array, FUNCTIONS["array"], np.asarray(results).tolist())

    return vectorized


def _apply_along_axis(function: Callable[..., Any], axis: int, arr: Any, *args: Any, **options: Any) -> Any:
    rows = call(np.moveaxis, FUNCTIONS["moveaxis"], arr, axis, -1)
    results = [function(row, *args, **options) for row in rows.reshape(-1, rows.shape[-1])]
    found = call(np.array, FUNCTIONS["array"], results)
    found = found.reshape(rows.shape[:-1] + found.shape[1:])
    return found if found.ndim < rows.ndim else call(np.moveaxis, FUNCTIONS["moveaxis"], found, -1, axis)


_REPLACED: dict[str, Any] = {
    **dict.fromkeys(("float64", "float32", "double", "single", "longdouble", "floating", "float_"), Number),
    **{name: partial(_read_as_words, getattr(np, name)) for name in ("loadtxt", "genfromtxt", "fromiter")},
    "ndarray": _Array, "r_": _Joiner(np.r_, "hstack"), "c_": _Joiner(np.c_, "column_stack"),
    "vectorize": _vectorize, "apply_along_axis": _apply_along_axis, "random": _Random(np.random),
    "seterr": lambda **options: {}, "errstate": lambda **options: np.errstate(),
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
        if name in _REPLACED:
            return _REPLACED[name]
        member = getattr(self._module, name)
        if name == "float16":
            run.refuse("np.float16 cannot be followed")
        if isinstance(member, float):
            return CONSTANTS[name]() if name in CONSTANTS else Number(member)
        if isinstance(member, ModuleType):
            return StandIn(member)
        if isinstance(member, np.ufunc):
            return _Ufunc(member)
        if isinstance(member, type) or not callable(member) or name in _WALKERS:
            return member
        return partial(call, member, FUNCTIONS.get(name))


def numpy_module(module: ModuleType) -> Any:
    return _REPLACED["random"] if module is np.random else StandIn(module)


class Receiver:
    """One of numpy's own arrays or integers, whose method may give floats."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getattr__(self, name: str) -> Any:
        own = astype if name == "astype" else FUNCTIONS[name]
        return partial(call, getattr(type(self._value), name), own, self._value)


def _as_numpy_scalar(name: str) -> Callable[..., Any]:
    return lambda self, *args, **options: getattr(as_array(self), name)(*args, **options)


FUNCTIONS["ufunc"] = _from_numpy
# A cell of an array is a number that has an array's methods. Arrays of objects ask it for each function.
_SCALAR: dict[str, Any] = {
    **{name: _as_numpy_scalar(name) for name in "astype round clip reshape ravel flatten squeeze repeat".split()},  # noqa: SIM905
    **{name: _as_numpy_scalar(name) for name in ("sum", "mean", "max", "min", "any", "all", "copy", "dot")},
    **{name: (lambda self, *args, own=FUNCTIONS[name]: own(self, *args)) for name in ("sqrt", "exp", "log", "tanh", "rint")},
    "item": Number.__pos__, "tolist": Number.__pos__, "T": property(Number.__pos__),
    "shape": (), "ndim": 0, "size": 1,
    "__array_ufunc__": TracedArray.__array_ufunc__,
}  # fmt: skip
for _name, _member in _SCALAR.items():
    setattr(Number, _name, _member)
