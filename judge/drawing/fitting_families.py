"""Families for programs that fit a model: settings at their bounds, and labels that can be learnt."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice, product

from judge.drawing.draw import Draw, NoValidInput
from judge.drawing.drawn_families import resized, small_inputs
from judge.drawing.editing import Editable, carried_out, editable_of
from judge.drawing.fairness import is_fair
from judge.drawing.family import family
from judge.drawing.sizes import fit_sizes
from judge.drawing.sources import source_of
from judge.drawing.structures import Wishes, labels_of
from judge.errors import AuthorError
from judge.problems.case import NUMBER, Case
from judge.problems.input_writer import clean_text
from judge.references.running import native_output

_FEW_ROWS, _SOME_ROWS, _MANY_ROWS, _MOST_CELLS = 3, 24, 100, 1000
_MOST_SETTINGS, _MOST_CORNERS = 4, 5
# Beside an outlier, the other rows keep to this share of their range.
_INNER = Decimal("0.3")


def _of_size(draw: Draw, size: int) -> Editable:
    problem = draw._problem
    case: Case | None = None
    if source := source_of(problem):
        (case,) = source.printed(
            [resized(source, next(small_inputs(draw, source, 5)), lambda low, high: size)]
        )
    else:
        with suppress(NoValidInput):
            case = draw.case(
                **fit_sizes(problem, {each.name: size for each in problem.sizes}, _MOST_CELLS) or {}
            )
    return editable_of(problem, case) if case else Editable(problem)


def _at_corners(draw: Draw, editable: Editable, wishes: Wishes) -> list[Case]:
    """With the settings at their bounds in each way that changes the output, the smallest output first."""
    counts = Counter(slot.name for slot in editable.slots)
    settings = [(at, slot) for at, slot in enumerate(editable.slots) if counts[slot.name] == 1]
    ends = ([(at, slot.low), (at, slot.high)] for at, slot in settings[:_MOST_SETTINGS])
    edits = [editable.edit(wishes | dict(corner)) for corner in product(*ends)]
    by_size: dict[float, Case] = {}
    for case in filter(None, carried_out(draw._problem, edits)):
        if draw._budget.is_half_spent:
            break
        with suppress(AuthorError):
            output = native_output(draw._problem, clean_text(draw._problem, case))
            by_size[sum(abs(float(each[0])) for each in NUMBER.finditer(output))] = case
    return [by_size[size] for size in sorted(by_size)]


def _fair(draw: Draw, cases: list[Case], most: int) -> Iterator[Case]:
    return islice((each for each in cases if is_fair(draw._problem, each, draw._budget)), most)


@family
def corners(draw: Draw) -> Iterator[Case]:
    """Settings, such as a rate and a number of steps, at their bounds together."""
    cases = _at_corners(draw, _of_size(draw, _FEW_ROWS), {})
    # Those in the middle run long enough to matter, and still end by themselves.
    yield from _fair(draw, cases[max(len(cases) - _MOST_CORNERS, 0) // 2 :], _MOST_CORNERS)


def _separated(draw: Draw, editable: Editable, *, has_outlier: bool) -> Wishes:
    """Each label tells on which side of the middle its row lies. An outlier is far out, and mislabelled."""
    slots, labels = editable.slots, labels_of(editable)
    reals = Counter(slot.name for slot in slots if slot.decimals != 0)
    features = [
        at for at, slot in enumerate(slots) if reals and slot.name == max(reals, key=reals.__getitem__)
    ]
    width, reach, wishes = len(features) // max(len(labels), 1), _INNER if has_outlier else 1, Wishes()
    for row, label in enumerate(labels if width else ()):
        is_outlier = has_outlier and label == labels[-1]
        shares = [1 if is_outlier else reach * draw.real(-1, 1, decimals=3) for _ in range(width)]
        for at, share in zip(features[row * width :], shares, strict=False):
            wishes[at] = (slots[at].low + slots[at].high + share * (slots[at].high - slots[at].low)) / 2
        wishes[label] = slots[label].high if sum(shares) > 0 and not is_outlier else slots[label].low
    return wishes


@family
def separable(draw: Draw) -> Iterator[Case]:
    """Labels that follow their rows, with and without an outlier, so that a fit grows confident."""
    for rows, has_outlier in ((_MANY_ROWS, True), (_SOME_ROWS, False)):
        editable = _of_size(draw, rows)
        if wishes := _separated(draw, editable, has_outlier=has_outlier):
            yield from _fair(draw, _at_corners(draw, editable, wishes)[::-1], 1)
