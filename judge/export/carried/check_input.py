"""Exits 42 if standard input fits declaration.py, and 43 if not.

It reads the values leniently, writes them out again in the declared layout, and requires the same text.
"""

from __future__ import annotations

import json
import re
import sys
from decimal import Decimal, getcontext
from itertools import zip_longest
from math import prod
from typing import Any

_GRAMMARS = {
    "integer": re.compile(r"-?(0|[1-9][0-9]*)"),
    "decimal": re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?"),
}


class Invalid(Exception):
    pass


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise Invalid(complaint)


def _needs(quantity: Any) -> tuple[str, ...]:
    """A quantity is a Decimal, a field's name, or a function of fields. None is not checked."""
    if callable(quantity):
        return tuple(quantity.__code__.co_varnames[: quantity.__code__.co_argcount])
    return (quantity,) if isinstance(quantity, str) else ()


def _nest(cells: list[Any], shape: list[int]) -> Any:
    if not shape:
        return cells[0]
    step = prod(shape[1:])
    return (
        cells
        if len(shape) == 1
        else [_nest(cells[at * step : (at + 1) * step], shape[1:]) for at in range(shape[0])]
    )


def _depth(value: Any) -> int:
    return 1 + _depth(value[0] if value else None) if isinstance(value, (list, tuple)) else 0


def _spread(value: Any, shape: list[int]) -> list[Any]:
    """Broadcast a bound as numpy would, to one for each cell."""
    if not _depth(value):
        return [None if value is None else Decimal(str(value))] * prod(shape)
    if _depth(value) < len(shape):
        return _spread(value, shape[1:]) * shape[0]
    parts = value * shape[0] if len(value) == 1 else value
    return [cell for part in parts for cell in _spread(part, shape[1:])]


class Reader:
    def __init__(self, declaration: dict[str, Any]) -> None:
        self.declaration = declaration
        self.fields = declaration["fields"]
        self.values: dict[str, Any] = {}

    def check(self, text: str) -> None:
        written = self._lines(text) if "lines" in self.declaration else self._nested(text)
        for number, (found, wanted) in enumerate(zip_longest(text.split("\n"), written.split("\n")), 1):
            _require(found == wanted, f"line {number}: the spacing or the line's end is not as declared")
        for rule, test in self.declaration["constraints"].items():
            _require(self._value(test), f"the input breaks the rule that {rule}")

    def _known(self, quantity: Any) -> bool:
        return all(name in self.values for name in _needs(quantity))

    def _value(self, quantity: Any) -> Any:
        _require(self._known(quantity), "the input ends too early")
        values = [self.values[name] for name in _needs(quantity)]
        return quantity(*values) if callable(quantity) else values[0] if values else quantity

    def _shape(self, sizes: list[Any]) -> list[int]:
        return [max(int(self._value(size)), 0) for size in sizes]

    def _admit(self, name: str, tokens: list[str], shape: list[int]) -> None:
        field = self.fields[name]
        _require(len(tokens) == prod(shape), f"{name} has {len(tokens)} values, and needs {prod(shape)}")
        if field["kind"] == "word":
            _require(set(tokens) <= set(field["choices"]), f"{name} must be one of {field['choices']}")
            self.values[name] = _nest([field["choices"].index(token) for token in tokens], shape)
            return
        cells: list[Any] = []
        lows, highs = (_spread(self._value(field[bound]), shape) for bound in ("low", "high"))
        for token, low, high in zip(tokens, lows, highs, strict=True):
            longest = max(map(len, token.lstrip("-").split(".")))
            if longest > self.declaration["digits"] or not _GRAMMARS[field["kind"]].fullmatch(token):
                raise Invalid(f"{name}: {token[:40]!a} is no plain {field['kind']}")
            cells.append(int(token) if field["kind"] == "integer" else Decimal(token))
            if (low is not None and cells[-1] < low) or (high is not None and cells[-1] > high):
                raise Invalid(f"{name}: {token[:40]} is not between {low} and {high}")
        self.values[name] = _nest(cells, shape)

    def _imply(self, shapes: list[list[Any]], found: int) -> None:
        """Find the first shape's unwritten size, at which arrays of these shapes hold `found` things."""
        for size in [each for each in shapes[0] if isinstance(each, str) and not self._known(each)][:1]:
            parts = [
                (prod(self._shape([s for s in shape if s != size])), shape.count(size)) for shape in shapes
            ]
            value = 0
            while sum(factor * value**power for factor, power in parts) < found and value < found:
                value += 1
            self._admit(size, [str(value)], [])

    def _lines(self, text: str) -> str:
        pending = [line for line in text.split("\n") if line.strip()]
        lines, written = self.declaration["lines"], ""
        for position, line in enumerate(lines):
            shapes = [self.fields[name]["shape"] for name in line["fields"]]
            rows = self._take_rows(line, lines[position + 1 :], shapes, pending)
            mark = line["separator"].strip() or None
            split = [[cell.strip() for cell in row.split(mark)] if row else [] for row in rows]
            start = 0
            for at, name in enumerate(line["fields"]):
                if split:
                    self._imply(shapes[at:], len(split[0]) - start)
                shape = self._shape(shapes[at])
                tokens = [cell for cells in split for cell in cells[start : start + prod(shape)]]
                self._admit(name, tokens, self._shape(line["repeat"]) + shape)
                start += prod(shape)
            _require(all(len(cells) == start for cells in split), f"there are too many values after {name}")
            if split:
                written += line["row_separator"].join(map(line["separator"].join, split)) + "\n"
        _require(not pending, "the input goes on past its end")
        return written

    def _take_rows(self, line: Any, later: list[Any], shapes: list[Any], pending: list[str]) -> list[str]:
        sized = all(self._known(size) for shape in shapes for size in shape)
        if sized and not any(prod(self._shape(shape)) for shape in shapes):
            return [""] * prod(self._shape(line["repeat"]))
        mark = line["row_separator"].strip()
        if mark:
            rows = pending.pop(0).split(mark) if pending else []
            self._imply([line["repeat"]], len(rows))
            _require(len(rows) == prod(self._shape(line["repeat"])), "a line has the wrong number of rows")
            return rows
        repeats: list[list[Any]] = [[] if each["row_separator"].strip() else each["repeat"] for each in later]
        self._imply([line["repeat"], *repeats], len(pending))
        count = prod(self._shape(line["repeat"]))
        _require(len(pending) >= count, "the input ends too early")
        rows, pending[:count] = pending[:count], []
        return rows

    def _nested(self, text: str) -> str:
        names, layout, quote = (self.declaration[key] for key in ("written", "layout", "quote"))
        # Every number becomes a string, and so keeps its digits.
        as_json = re.sub(
            f"{quote}([^{quote}]*){quote}|(-?[0-9][0-9.]*)",
            lambda match: json.dumps(match[1] or match[2]),
            text,
        )
        try:
            whole: Any = (
                [*map(json.loads, as_json.splitlines())] if layout == "lines" else json.loads(as_json)
            )
        except (ValueError, RecursionError):
            raise Invalid("the input is not made of lists and plain numbers") from None
        if layout == "object":
            _require(isinstance(whole, dict) and list(whole) == names, f"the keys must be {names}")
            whole = list(whole.values())
        _require(isinstance(whole, list) and len(whole) == len(names), f"the values must be {names}")
        found = dict(zip(names, whole, strict=True))
        spelled = []
        for name in self.fields:
            if name in found:
                spelled.append(self._array(name, found[name], quote))
            else:
                self._admit(name, [str(self._axis(name, found))], [])
        if layout == "lines":
            return "".join(f"{each}\n" for each in spelled)
        if layout == "list":
            return f"[{', '.join(spelled)}]\n"
        pairs = (f"{quote}{name}{quote}: {each}" for name, each in zip(names, spelled, strict=True))
        return "{" + ", ".join(pairs) + "}\n"

    def _axis(self, size: str, found: dict[str, Any]) -> int:
        name = next(name for name in found if size in self.fields[name]["shape"])
        value = found[name]
        for _ in range(self.fields[name]["shape"].index(size)):
            value = value[0] if isinstance(value, list) and value else value
        _require(isinstance(value, list), f"{name} must hold lists")
        return len(value)

    def _array(self, name: str, value: Any, quote: str) -> str:
        """Admit a field, and return it as it should be written."""
        shape, level = self._shape(self.fields[name]["shape"]), [value]
        for length in shape:
            fits = all(isinstance(each, list) and len(each) == length for each in level)
            _require(fits, f"{name} must have the shape {shape}")
            level = [cell for each in level for cell in each]
        _require(all(isinstance(each, str) for each in level), f"{name} must have the shape {shape}")
        self._admit(name, level, shape)
        wrap = quote if self.fields[name]["kind"] == "word" else ""

        def spell(part: Any) -> str:
            return f"[{', '.join(map(spell, part))}]" if isinstance(part, list) else f"{wrap}{part}{wrap}"

        return spell(value)


def main() -> int:
    from declaration import DECLARATION  # type: ignore[import-not-found]

    if DECLARATION is None:  # the problem has no fields, and README.md says so
        return 42 if sys.stdin.buffer.read().strip() else 43
    getcontext().prec = DECLARATION["precision"]
    try:
        Reader(DECLARATION).check(sys.stdin.buffer.read().decode(errors="replace"))
    except Invalid as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
