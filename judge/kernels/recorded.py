"""A formula that is recorded from a user's own function, and the one for functions in numpy."""

import types
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from judge.errors import AuthorError
from judge.kernels.calls import Examples, is_array, leaves
from judge.kernels.formula import Formula
from judge.kernels.libraries import STORAGE_TYPES, read
from judge.kernels.signature import Block, Extent, Signature, Values, as_index
from judge.numerics.array import TAKES_ANY_FLOAT, Array
from judge.numerics.floats import Floats
from judge.numerics.functions import array, broadcast_to
from judge.numerics.numpy_names import xp
from judge.numerics.precisions import FloatType
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.trace import Named

_FILLS = {"zeros": 0, "empty": 0, "ones": 1}


class Recorded(Formula):
    """Its results are what the function returns, and then the arguments that it writes."""

    noun, cost = "reference", 4
    signature: Signature

    def __init__(self, function: Callable[..., Any], examples: Examples) -> None:
        self.examples, self.written = examples, list[str]()
        super().__init__(getattr(function, "forward", function), Signature({}), [])
        self.function = function
        self.given = {name: values_of(each) for name, each in examples.arrays.items()}
        arguments = self.arguments(self.given)
        with blamed_on(self.path, first_line(function)):
            self._run(function, arguments)
            changed = zip(self.given.items(), map(values_of, arguments), strict=True)
            self.written = [
                name for (name, old), new in changed if not np.array_equal(old, new, equal_nan=True)
            ]
            results = self.flat_results(function, self.arguments(self.given))
        if not results:
            raise AuthorError("the reference must return a tensor, or write one of its arguments")
        self.results = list(results)
        for each in results.values():
            values_of(each)  # refuses a complex one
        self.real_types = [
            STORAGE_TYPES.get(getattr(read(each), "type_name", "")) for each in results.values()
        ]

    def arguments(self, values: Values) -> list[Any]:
        """Fresh ones, of the examples' types."""
        return [np.array(values[name], each.dtype) for name, each in self.examples.arrays.items()]

    def _run(self, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        with np.errstate(all="ignore"):
            return self.examples.call(function, arguments)

    def _named(self, returned: Any, arguments: Sequence[Any]) -> dict[str, Any]:
        results = {
            name: each
            for name, each in leaves(returned, "y")
            if is_array(each) or isinstance(each, Array | np.generic | float)
        }
        written = {
            f"{name} afterwards": each
            for name, each in zip(self.given, arguments, strict=True)
            if name in self.written
        }
        return results | written

    def flat_results(self, function: Callable[..., Any], arguments: Sequence[Any]) -> dict[str, Any]:
        """Of the reference or of a kernel."""
        __tracebackhide__ = True
        return self._named(self._run(function, arguments), arguments)

    def as_kernel(self, kernel: Callable[..., Any]) -> Callable[..., Any]:
        def flat(*arguments: Any) -> Any:
            __tracebackhide__ = True
            return self.in_order(self.flat_results(kernel, arguments))

        return flat

    def in_order(self, results: dict[str, Any]) -> Any:
        """A kernel that writes in place may return that argument too, or a list for a tuple."""
        found = (
            [results.get(name) for name in self.results]
            if results.keys() >= set(self.results)
            else list(results.values())
        )
        return found if len(self.results) > 1 else next(iter(found), None)

    def result_types(self, storage: FloatType) -> list[FloatType]:
        return [each or storage for each in self.real_types]

    def eager(self, values: Values) -> list[Floats]:
        results = self.flat_results(self.function, self.arguments(values))
        return [np.asarray(values_of(each), float) for each in results.values()]

    def own_run(self, extent: Extent, block: Block) -> list[Floats]:
        parameters = self.signature.parameters
        return self.eager(
            {each.name: extent.values[each.name][as_index(extent.part(each, block))] for each in parameters}
        )

    def _recorded(self, extent: Extent, block: Block) -> Named:
        inputs, token = self._arguments(extent, block), TAKES_ANY_FLOAT.set(True)
        try:
            with blamed_on(self.path, first_line(self.function)):
                return inputs | self._shadowed(inputs, extent, block)
        finally:
            TAKES_ANY_FLOAT.reset(token)

    def _shadowed(self, inputs: Named, extent: Extent, block: Block) -> Named:
        arguments = [each.copy() for each in inputs.values()]
        returned = self.examples.call(_with_our_numpy(self.function), arguments)
        return {name: array(each) for name, each in self._named(returned, arguments).items()}


def values_of(tensor: Any) -> Any:
    reading = read(tensor)
    if reading is None:
        raise AuthorError(f"a tensor of {tensor.dtype} is not covered")
    return reading.values.copy()


def _converted(value: Any, dtype: Any = None, copy: object = None) -> Array:
    return (array(value) if dtype is None else array(value).astype(dtype)).copy()


def _filled(fill: int, shape: Any, dtype: Any = float) -> Array:
    return _converted(broadcast_to(fill, shape), dtype)


def _filled_like(fill: int, other: Any, dtype: Any = None) -> Array:
    kinds = {"real": float, "int": int}
    return _filled(fill, xp.shape(other), dtype or kinds.get(array(other).node.kind, bool))


class _OurNumpy:
    """Those of numpy's functions that make a new array never ask their arguments, so they are replaced."""

    def __getattr__(self, name: str) -> Any:
        if name in ("array", "asarray", "ascontiguousarray"):
            return _converted
        if name.removesuffix("_like") in _FILLS:
            return partial(
                _filled_like if name.endswith("_like") else _filled, _FILLS[name.removesuffix("_like")]
            )
        return getattr(np, name)


def _with_our_numpy(function: Any) -> Any:
    if not isinstance(function, types.FunctionType):
        return function
    scope = {name: _OurNumpy() if each is np else each for name, each in function.__globals__.items()}
    twin = types.FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin
