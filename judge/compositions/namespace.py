"""numpy's functions on one array type: the few basic ones that the type brings, and those composed of them.

Importing this must not import numpy, since every problem's file does so.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

Function = Callable[..., Any]
_PREFIXES = {"numpy": "", "numpy.linalg": "linalg_", "numpy.lib.stride_tricks": ""}


class Namespace:
    """A basic function outranks a composition of the same name."""

    def __init__(self) -> None:
        self._basics: dict[str, Function] = {}

    def enter(self, basics: Mapping[str, Function]) -> None:
        if twice := self._basics.keys() & basics.keys():
            raise ValueError(f"{min(twice)} is entered twice")
        self._basics.update(basics)

    def find(self, name: str, module: str = "numpy") -> Function | None:
        from judge.compositions.registry import COMPOSITIONS, SYNONYMS

        if module not in _PREFIXES:
            return None
        name = _PREFIXES[module] + name
        name = SYNONYMS.get(name, name)
        if name in self._basics:
            return self._basics[name]
        return partial(COMPOSITIONS[name], self) if name in COMPOSITIONS else None

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_") or (function := self.find(name)) is None:
            raise AttributeError(name)
        setattr(self, name, function)
        return function
