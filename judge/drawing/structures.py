"""Edits that give numbers a structure which random values lack: grids, clusters, copies, scales."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Context, Decimal
from functools import partial
from itertools import islice

from judge.drawing.draw import Draw, NoValidInput
from judge.drawing.drawn_families import small_inputs
from judge.drawing.editing import Edit, Editable, carried_out, editable_of
from judge.drawing.fairness import is_fair
from judge.drawing.family import Family
from judge.drawing.sources import source_of
from judge.problems.case import Case

Wishes = dict[int, Decimal]
# It gets the places to change.
Structure = Callable[[Draw, Editable, list[int]], Wishes]

_SMALLEST = Decimal("1e-30")
_FINE_DECIMALS, _MOST_LABELS = 9, 10
_WIDTHS = (1, 2, 3, 4, 6, 12)
_SHORT, _LONG = Context(prec=4), Context(prec=15)
_FACTORS = [Decimal(each) for each in ("2", "3", "10", "30", "100", "1e3", "1e4", "1e6", "1e12")]


def _each(editable: Editable, places: list[int], change: Callable[[Decimal], Decimal]) -> Wishes:
    return {at: change(editable.values[at]) for at in places}


def _rows(editable: Editable, places: list[int]) -> list[list[int]]:
    rows: dict[tuple[str, int], list[int]] = {}
    for at in places:
        rows.setdefault((editable.slots[at].name, editable.slots[at].row), []).append(at)
    return list(rows.values())


def _reach(editable: Editable, places: list[int]) -> Decimal:
    return min(max(-editable.slots[at].low, editable.slots[at].high) for at in places)


def scaled(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    factor = draw.choice(_FACTORS) ** draw.choice([1, -1])
    if largest := max(abs(editable.values[at]) for at in places):  # beyond the bounds they would all be equal
        factor = min(factor, _reach(editable, places) / largest) if draw.integer(0, 3) else factor
    return _each(editable, places, lambda value: value * _SHORT.plus(factor))


def offset(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """Close together, and far from zero."""
    slot, shrink = editable.slots[draw.choice(places)], draw.choice([1, 1, 10, 1000, 10**6])
    end = draw.choice([slot.low, slot.high]) * draw.real("0.5", "0.95") / draw.choice([1, 1, 10, 1000])
    return _each(editable, places, lambda value: _SHORT.plus(end) + value / shrink)


def on_a_grid(draw: Draw, editable: Editable, places: list[int], widths: Sequence[int] = _WIDTHS) -> Wishes:
    """Few values, which floats hold exactly, so that sums and distances tie."""
    wanted = Decimal(draw.choice(["1", "1", "0.5", "2", "0.25"]))
    width, wishes = draw.choice(widths), {}
    for at in places:
        slot, unit = editable.slots[at], wanted
        while unit > (slot.high - slot.low) / 2:
            unit /= 2
        unit = max(unit, Decimal(1)) if slot.decimals == 0 else unit
        first = (max(slot.low, min(-unit * (width // 2), slot.high - unit * width)) / unit).to_integral_value(
            "ROUND_CEILING"
        )
        wishes[at] = (first + draw.integer(0, width)) * unit
    return wishes


def on_the_finest_grid(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """Neighbours in the last decimal, far from zero, which a tolerant comparison takes for equal."""
    share, wishes = draw.real("0.6", "0.99"), {}
    for at in places:
        slot = editable.slots[at]
        step = Decimal(1).scaleb(-(_FINE_DECIMALS if slot.decimals is None else slot.decimals))
        wishes[at] = _SHORT.plus(slot.low + (slot.high - slot.low) * share) + step * draw.integer(0, 5)
    return wishes


def shrunk(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """The same shapes, at a size where a fixed tolerance swallows them."""
    factor = Decimal(draw.choice(["1e-5", "1e-7", "1e-10"]))
    return _each(editable, places, lambda value: value * factor)


def at_both_ends(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """As far apart as the bounds allow."""
    slots = {at: editable.slots[at] for at in places}
    shares = {at: abs(draw.integer(0, 1) - draw.real(0, "0.05")) for at in places}
    return {at: slot.low + (slot.high - slot.low) * shares[at] for at, slot in slots.items()}


def clustered(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """Rows near a few of them. With no spread, they are duplicates."""
    rows, wishes = _rows(editable, places), Wishes()
    spread = Decimal(draw.choice(["0", "0", "0.3", "0.1", "0.01", "1e-5"]))
    centres = [draw.choice(rows) for _ in range(draw.integer(1, 3))]
    for row in rows:
        centre = draw.choice(centres)
        if editable.slots[centre[0]].name == editable.slots[row[0]].name and draw.integer(0, 4):
            wishes |= {
                at: editable.values[to] + spread * (editable.values[at] - editable.values[to])
                for at, to in zip(row, centre, strict=False)
            }
    return wishes


def repeated(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """Each field keeps to a few of its own values."""
    by_name: dict[str, list[int]] = {}
    for at in places:
        by_name.setdefault(editable.slots[at].name, []).append(at)
    kept = draw.integer(1, 3)
    return {at: editable.values[draw.choice(each[:kept])] for each in by_name.values() for at in each}


def copied(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """Equal to another value, or opposite to it, or all but so."""
    value, spread = (
        draw.choice(editable.values) * draw.choice([1, 1, -1]),
        Decimal(draw.choice(["0", "1e-3", "1e-6", "1e-9"])),
    )
    return _each(editable, places, lambda _: value * (1 + spread * draw.integer(-9, 9)))


def mirrored(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    """As the same cells of another field are, so that the two cancel or add up."""
    name, sign = draw.choice(editable.slots).name, draw.choice([1, -1])
    others = [value for slot, value in zip(editable.slots, editable.values, strict=True) if slot.name == name]
    kept = Decimal(draw.choice(["0", "1e-3", "1e-7"]))
    return {
        at: sign * others[turn % len(others)] + kept * editable.values[at] for turn, at in enumerate(places)
    }


def special(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    choices = [draw.integer(0, 4) for _ in range(draw.integer(1, 2))]
    slots = {at: editable.slots[at] for at in places}
    return {at: Decimal((0, 0, 1, slot.low, slot.high)[draw.choice(choices)]) for at, slot in slots.items()}


def of_one_sign(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    sign = draw.choice([1, -1])
    return _each(editable, places, lambda value: sign * abs(value))


def ordered(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    return dict(
        zip(
            places,
            sorted((editable.values[at] for at in places), reverse=draw.choice([True, False])),
            strict=True,
        )
    )


def jittered(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    size = Decimal(draw.choice(["1", "0.1", "0.001"]))
    return _each(editable, places, lambda value: value + size * _SHORT.plus((value or 1) * draw.real(-1, 1)))


def redrawn(draw: Draw, editable: Editable, places: list[int]) -> Wishes:
    slots = {at: editable.slots[at] for at in places}
    return {at: slot.low + (slot.high - slot.low) * draw.real(0, 1, decimals=4) for at, slot in slots.items()}


STRUCTURES: list[Structure] = [
    scaled, scaled, scaled, offset, on_a_grid, clustered, copied, mirrored, special, of_one_sign, ordered,
    jittered, redrawn, repeated, on_the_finest_grid, at_both_ends,
]  # fmt: skip
_STORED: list[Structure] = [
    *[on_a_grid] * 6, *[on_the_finest_grid] * 4, *[clustered, shrunk, at_both_ends] * 2, offset, of_one_sign,
    repeated,
]  # fmt: skip
_BASES_TRIED, _MOST_NUMBERS, _SPREAD = 4, 300, 16


def real_places(editable: Editable) -> list[int]:
    """Or all places, where there are only integers."""
    return [at for at, slot in enumerate(editable.slots) if slot.is_datum] or list(range(len(editable.slots)))


def labels_of(editable: Editable) -> list[int]:
    """The places of the longest run of draws that each pick one of a few things."""
    few: dict[str, list[int]] = {}
    for at, slot in enumerate(editable.slots):
        if not slot.decimals and slot.decimals is not None and slot.high - slot.low < _MOST_LABELS:
            few.setdefault(slot.name, []).append(at)
    return max((each for each in few.values() if len(each) > 1), key=len, default=[])


def crowding(draw: Draw, editable: Editable) -> Wishes:
    """Two labels, on a few points."""
    labels = {at: editable.slots[at].low + draw.integer(0, 1) for at in labels_of(editable)}
    return on_a_grid(draw, editable, real_places(editable), (1, 2, 3, 4)) | labels


def swapped_labels(draw: Draw, editable: Editable) -> Wishes:
    first, second = draw.choice(labels_of(editable), 2)
    return {first: editable.values[second], second: editable.values[first]}


def _groups(draw: Draw, editable: Editable) -> Iterator[list[int]]:
    """All real numbers, one field, two, one row of a field, that row of every field, or one number."""
    slots = editable.slots
    names = sorted({slot.name for slot in slots})
    name, other = draw.choice(names), draw.choice(names)
    field = [at for at, slot in enumerate(slots) if slot.name == name]
    one = draw.choice(field)
    yield from (real_places(editable), field, field, field, [one], [one])
    yield [at for at, slot in enumerate(slots) if slot.name in (name, other)]
    yield [at for at in field if slots[at].row == slots[one].row]
    yield [at for at in real_places(editable) if slots[at].row == slots[one].row] or field


def restructured(draw: Draw, editable: Editable, structure: Structure | None = None) -> Edit:
    """A given structure goes onto all real numbers. By default, any goes onto any group of numbers."""
    if not editable.slots:
        return None
    places = real_places(editable) if structure else draw.choice(list(_groups(draw, editable)))
    wishes = (structure or draw.choice(STRUCTURES))(draw, editable, places)
    return editable.edit(
        {at: _LONG.plus(each) if abs(each) >= _SMALLEST else Decimal(0) for at, each in wishes.items()}
    )


def _structured(random: Family | None, draw: Draw) -> Iterator[Case]:
    problem, source = draw._problem, source_of(draw._problem)
    bases = iter(random.function(draw) if random else small_inputs(draw, source, _SPREAD) if source else ())
    for turn, structure in enumerate(_STORED):
        if draw._budget.is_spent:
            return
        with suppress(NoValidInput):
            editables = [editable_of(problem, each) for each in islice(bases, _BASES_TRIED)]
            if not any(each.slots for each in editables):
                return
            # Every other one has room for many ties and clusters.
            editables.sort(
                key=lambda each: -len(each.slots) * (turn % 2 and len(each.slots) <= _MOST_NUMBERS)
            )
            cases = (carried_out(problem, [restructured(draw, each, structure)])[0] for each in editables)
            yield from islice((each for each in cases if each and is_fair(problem, each, draw._budget)), 1)


def structured_family(random: Family | None) -> Family:
    """By default it starts from small inputs of the problem's source."""
    return Family(
        "structured",
        "Small grids, clusters, duplicates, and values very close together or far apart.",
        partial(_structured, random),
    )
