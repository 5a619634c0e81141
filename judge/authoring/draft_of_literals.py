"""A generator's statements for a sample that is JSON or Python's literals, whole or line by line."""

import ast
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from judge.authoring.draft_of_lines import LEAST_SIZE_BOUND, SIZE_NAMES
from judge.authoring.draft_values import quoted, ruled_list_code, value_code

_PRINTERS: dict[str, Callable[[str], Any]] = {"json.dumps": json.loads, "repr": ast.literal_eval}
# Lists at this depth and below keep their lengths, as a point's coordinates do.
_FIXED_FROM = (9, 1, 0)


def literal_drafts(text: str) -> Iterator[list[str]]:
    """The most general first."""
    for (printer, parse), pieces in product(_PRINTERS.items(), ([text], text.strip().split("\n"))):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            values = [parse(each.strip()) for each in pieces]
            if "[" in text or "{" in text:
                drafts = [_Draft(*options) for options in product(_FIXED_FROM, (True, False), (False, True))]
                yield from (each.statements(printer, values) for each in drafts)
                return


class _Draft:
    def __init__(self, fixed_from: int, has_counts: bool, is_narrow: bool) -> None:
        """With `has_counts`, an integer that equals a list's length is taken to count it."""
        self._fixed_from, self._has_counts, self._is_narrow = fixed_from, has_counts, is_narrow
        self._names: dict[int, str] = {}  # lists of one length are taken to need it

    def statements(self, printer: str, values: Sequence[Any]) -> list[str]:
        for _ in range(2):  # a count may stand before its list
            printed = [f"print({printer}({self._code([each], 0)}))" for each in values]
        sizes = (
            f"{name} = random.randint(1, {max(2 * size, LEAST_SIZE_BOUND)})"
            for size, name in self._names.items()
        )
        return [*sizes, *printed]

    def _code(self, alike: Sequence[Any], depth: int) -> str:
        """For values that stand at one place of a list's items."""
        first = alike[0]
        if all(isinstance(each, dict) and each.keys() == first.keys() for each in alike):
            keys = {key: quoted(key) if isinstance(key, str) else repr(key) for key in first}
            return (
                "{"
                + ", ".join(
                    f"{keys[key]}: {self._code([each[key] for each in alike], depth)}" for key in first
                )
                + "}"
            )
        if all(isinstance(each, list | tuple) for each in alike) and any(alike):
            return self._list(alike, depth)
        if all(type(each) in (int, float) for each in alike):
            if self._has_counts and not depth and type(first) is int and first in self._names:
                return self._names[first]
            code = value_code(list(map(repr, alike)), is_narrow=self._is_narrow)
            return f"float({code})" if code.startswith("real") else code
        options = list(dict.fromkeys(map(repr, alike)))
        return options[0] if len(options) == 1 else f"random.choice([{', '.join(options)}])"

    def _list(self, lists: Sequence[Sequence[Any]], depth: int) -> str:
        items, lengths = [item for each in lists for item in each], set(map(len, lists))
        is_mixed = len({isinstance(each, int | float) or type(each) for each in items}) > 1
        if len(lengths) == 1 and (is_mixed or depth >= self._fixed_from):
            return f"[{', '.join(self._code(column, depth + 1) for column in zip(*lists, strict=True))}]"
        count = f"random.randint({min(lengths)}, {max(lengths) + 1})"
        if len(lengths) == 1:
            count = self._names.setdefault(max(lengths), SIZE_NAMES[len(self._names) % len(SIZE_NAMES)])
        value = self._code(items, depth + 1)
        ruled = ruled_list_code([list(map(repr, each)) for each in lists], value, count)
        if ruled and ruled.startswith("shares"):
            return f"list(map(float, {ruled}))"
        return ruled or f"[{value} for _ in range({count})]"
