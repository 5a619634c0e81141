"""What an instrumented reference tells of a run: its inner values, and how near each choice was."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from judge.numerics.array import Array
from judge.numerics.floats import Floats
from judge.numerics.graph import Node

# Of one expression, in one run.
_MOST_RECORDS, _MOST_GAPS = 3000, 2000
_KINDS = {"f": "real", "i": "int", "u": "int", "b": "bool"}


class OutOfWork(BaseException):
    """No Exception, which the reference might catch."""


class Seen(NamedTuple):
    """The values of one expression."""

    kind: str = ""  # real, int, bool, fraction, or empty for anything else
    axes: int = 0  # of an array; -1 for a list
    length: int = 0  # the longest axis, or the most turns of a loop
    low: float = np.inf
    high: float = -np.inf
    least: float = np.inf  # the smallest size above 0
    has_zero: bool = False
    callee: str = ""

    @property
    def most(self) -> float:
        return max(self.high, -self.low, 0)

    def joined(self, other: "Seen") -> "Seen":
        return Seen(
            "real" if other.kind == "real" else self.kind or other.kind,
            self.axes or other.axes,
            max(self.length, other.length),
            min(self.low, other.low),
            max(self.high, other.high),
            min(self.least, other.least),
            self.has_zero or other.has_zero,
            self.callee or other.callee,
        )


class Gaps(NamedTuple):
    """A choice turns where its position crosses 0 or, for a rounding, any whole number."""

    positions: Floats
    scales: Floats  # the sizes of the numbers that they were made from
    is_periodic: bool

    @property
    def distances(self) -> Floats:
        return self.positions - np.rint(self.positions) if self.is_periodic else self.positions


def rounding_gaps(steps: Floats, shift: float = 0.5) -> Gaps:
    return Gaps(steps.ravel() - shift, np.maximum(np.abs(steps.ravel()), 1), True)


class Probe:
    """The instrumented code calls the methods up to `nodes`. Each returns what it was given."""

    def __init__(self, strength: Any, most_work: float) -> None:
        self.strength, self.work, self._most_work = strength, 0, most_work
        self._values: defaultdict[int, list[Any]] = defaultdict(list)
        self._choices: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._notes: dict[int, Seen] = {}
        self._turns: Counter[int] = Counter()

    def tick(self, work: int) -> bool:
        self.work += work
        if self.work > self._most_work:
            raise OutOfWork
        return True

    def value(self, site: int, value: Any) -> Any:
        if len(records := self._values[site]) < _MOST_RECORDS:
            records.append(value if type(value) in (float, int) else _held(value))
        return value

    def callee(self, site: int, function: Any) -> Any:
        if site not in self._notes:
            self._notes[site] = Seen(callee=str(getattr(function, "__name__", "")))
        return function

    def counted(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        for count, item in enumerate(items, 1):
            if count > self._turns[site]:
                self._turns[site] = count
            yield item

    def turns(self, site: int) -> int:
        """Of a `while` loop so far."""
        self._turns[site] += 1
        return self._turns[site]

    def compared(self, place: str, test: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
        kind = "added" if test is operator.add else "compared"
        if isinstance(a, float) and isinstance(b, float):
            self._choices[place].append((kind, a, b))
        elif _is_real(a) or _is_real(b):
            self._choices[place].append((kind, _held(a), _held(b)))
        return test(a, b)

    def rounding(self, place: str, value: Any, decimals: Any, shift: float) -> Any:
        for each in value if type(value) is tuple else (value,):
            if _is_real(each) and isinstance(decimals, int):
                self._choices[place].append(("rounded", _held(each), decimals, shift))
        return value

    def ranking(self, place: str, values: Any, axis: Any) -> Any:
        self._choices[place].append(("ranked", _held(values), axis))
        return values

    def keyed(self, place: str, key: Callable[[Any], Any] | None) -> Callable[[Any], Any]:
        ranked: list[Any] = []
        self._choices[place].append(("ranked", ranked, -1))

        def noting(item: Any) -> Any:
            found = item if key is None else key(item)
            parts = found if type(found) in (tuple, list) else (found,)
            ranked.extend([_held(each) for each in parts if _is_real(each)][:1])
            return found

        return noting

    def nodes(self) -> list[Node]:
        """A formula's values, which the caller must work out."""
        values = [each for records in self._values.values() for each in records]
        values += [part for records in self._choices.values() for each in records for part in each]
        cells = (cell for each in values for cell in (each if type(each) is list else (each,)))
        return list(dict.fromkeys(each for each in cells if isinstance(each, Node)))

    def seen(self, known: dict[Node, Floats]) -> dict[int, Seen]:
        found = {site: _summary(records, known) for site, records in self._values.items()}
        loops = {site: Seen(length=count) for site, count in self._turns.items()}
        for site, note in (*self._notes.items(), *loops.items()):
            found[site] = found.get(site, note).joined(note)
        return found

    def gaps(self, known: dict[Node, Floats]) -> dict[str, Gaps]:
        found = {}
        for place, records in self._choices.items():
            try:
                gaps = _gaps(records[:_MOST_GAPS], known)
            except (ValueError, TypeError, IndexError, OverflowError):  # these were no numbers after all
                continue
            if gaps.positions.size:
                found[place] = Gaps(gaps.positions[:_MOST_GAPS], gaps.scales[:_MOST_GAPS], gaps.is_periodic)
        return found


def _is_real(value: Any) -> bool:
    if isinstance(value, Array):
        return value.node.kind == "real"
    return isinstance(value, float | Decimal | Fraction) or (
        isinstance(value, np.ndarray) and value.dtype.kind == "f"
    )


def _held(value: Any) -> Any:
    """As it is now: the program may go on to change it."""
    if isinstance(value, Array):
        return value.node
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) in (list, tuple):
        return [each.node if isinstance(each, Array) else each for each in value]
    return value if isinstance(value, int | float | Decimal | Fraction | np.generic) else None


def _numbers(value: Any, known: dict[Node, Floats]) -> Any:
    if type(value) is list and value and isinstance(value[0], Node):
        return np.array([_numbers(each, known) for each in value])
    return known[value] if isinstance(value, Node) else np.asarray(value, float)


def _summary(records: list[Any], known: dict[Node, Floats]) -> Seen:
    try:
        if {float, int}.issuperset(map(type, records)):
            arrays, axes, length = [np.array(records)], 0, 0
        elif type(records[0]) is Fraction:
            return Seen("fraction")
        else:
            arrays = [known[each] if isinstance(each, Node) else np.asarray(each) for each in records]
            axes = -1 if type(records[0]) is list else max(each.ndim for each in arrays)
            length = max(max(each.shape, default=0) for each in arrays)
        values = np.concatenate([each.ravel() for each in arrays])
    except ValueError:  # ragged
        return Seen()
    kinds = {each.kind for each in records if isinstance(each, Node)}
    kind = "real" if "real" in kinds else kinds.pop() if kinds else _KINDS.get(values.dtype.kind, "")
    if not kind or not values.size:
        return Seen()
    values = values[np.isfinite(values)].astype(float)
    sizes = np.abs(values)
    ends = values.min(initial=np.inf), values.max(initial=-np.inf), sizes.min(where=sizes > 0, initial=np.inf)
    return Seen(kind, axes, length, float(ends[0]), float(ends[1]), float(ends[2]), not sizes.all())


def _gaps(records: list[tuple[Any, ...]], known: dict[Node, Floats]) -> Gaps:
    if records[0][0] == "rounded":
        steps = [_numbers(value, known).ravel() * 10.0**decimals for _, value, decimals, _ in records]
        return rounding_gaps(np.concatenate(steps), records[0][3])
    if records[0][0] == "ranked":
        pairs = [_neighbours(_numbers(values, known), axis) for _, values, axis in records]
    elif all(isinstance(a, float) and isinstance(b, float) for _, a, b in records):
        pairs = [np.array([each[1:] for each in records]).T]
    else:
        pairs = [np.broadcast_arrays(_numbers(a, known), _numbers(b, known)) for _, a, b in records]
    a, b = (np.concatenate([np.ravel(pair[side]) for pair in pairs]) for side in (0, 1))
    return Gaps(a + b if records[0][0] == "added" else a - b, np.maximum(np.abs(a), np.abs(b)), False)


def _neighbours(values: Floats, axis: int | None) -> Any:
    """The values that are next to each other in order, the one with the lower index first."""
    rows = values.ravel() if axis is None else values if axis == -1 else np.moveaxis(values, axis, -1)
    order = np.argsort(rows, kind="stable")
    places = np.minimum(order[..., :-1], order[..., 1:]), np.maximum(order[..., :-1], order[..., 1:])
    return [rows[each] if rows.ndim == 1 else np.take_along_axis(rows, each, -1) for each in places]
