"""A user's function or module, with its nested arguments and results, as a function of flat arrays."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from judge.errors import UsageError
from judge.kernels.libraries import is_torch


def is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) or is_torch(value, "Tensor")


def leaves(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """With names such as y[0]."""
    if isinstance(value, Mapping):
        for key in sorted(value, key=str):
            yield from leaves(value[key], f"{name}[{key!r}]")
    elif isinstance(value, list | tuple):
        for at, each in enumerate(value):
            yield from leaves(each, f"{name}[{at}]")
    elif value is not None:
        yield name, value


def _rebuilt(value: Any, name: str, arrays: Mapping[str, Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: _rebuilt(each, f"{name}[{key!r}]", arrays) for key, each in value.items()}
    if isinstance(value, list | tuple) and any(is_array(each) for _, each in leaves(value, name)):
        parts = [_rebuilt(each, f"{name}[{at}]", arrays) for at, each in enumerate(value)]
        return getattr(value, "_make", list if isinstance(value, list) else tuple)(parts)
    return arrays.get(name, value)


class Examples:
    """All that is no array stays as it is given."""

    def __init__(
        self, function: Callable[..., Any], by_place: Sequence[Any], by_name: Mapping[str, Any]
    ) -> None:
        try:
            parameters = inspect.signature(getattr(function, "forward", function)).parameters.values()
            names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        except ValueError:  # it is written in C
            names = []
        names += [f"argument{at + 1}" for at in range(len(names), len(by_place))]
        self._by_place, self._by_name = dict(zip(names, by_place, strict=False)), by_name
        given = {**self._by_place, **by_name}
        self.arrays = {
            name: each for key in given for name, each in leaves(given[key], key) if is_array(each)
        }
        if not self.arrays:
            raise UsageError(
                "reference takes a function and then its example arguments, with at least one tensor"
            )

    def call(self, function: Callable[..., Any], arrays: Sequence[Any]) -> Any:
        __tracebackhide__ = True
        named = dict(zip(self.arrays, arrays, strict=True))
        by_place = [_rebuilt(each, name, named) for name, each in self._by_place.items()]
        return function(
            *by_place, **{name: _rebuilt(each, name, named) for name, each in self._by_name.items()}
        )

    def like(self, by_place: Sequence[Any]) -> Mapping[str, Any]:
        """The arguments by name that go with these others."""
        if len(by_place) != len(self._by_place):
            raise UsageError(f"assert_sound takes the result, then {', '.join(self._by_place)}")
        return self._by_name
