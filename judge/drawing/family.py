"""A family: a small function that yields inputs which provoke one kind of mistake."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from judge.drawing.draw import Draw


@dataclass(frozen=True)
class Family:
    name: str
    about: str
    function: Callable[[Draw], Iterable[Any]]
    # Or else its inputs cost a search, or runs of a program, and `verify` knows them by their checksums.
    is_regenerated: bool = True

    @property
    def is_authors(self) -> bool:
        function = getattr(self.function, "func", self.function)
        return not getattr(function, "__module__", "").startswith("judge.")


def family(function: Callable[[Draw], Iterable[Any]]) -> Family:
    """Mark a generator function. Its docstring says what it provokes, and is shown with a failure."""
    about = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
    return Family(function.__name__.replace("_", "-"), about, function)
