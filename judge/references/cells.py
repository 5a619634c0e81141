"""Reading accepted ranges off texts: an answer, and the same with its numbers at their ranges' ends."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from judge.comparison.expected import NUMBERED, Expected
from judge.comparison.hulls import Span, has_layout, holding, is_integer, padded
from judge.comparison.tolerance import Tolerance, is_number
from judge.spelling import ANY, INNER, PLAIN, SIGNIFICANT, shortened, significant_digits, spell, steps_of

IN_FULL = ("any", 17)
# Terms that cancel in the reference leave up to this share of the input's largest number in another method.
_CANCELLED = Decimal("1e-11")
# The tracer shows a number that nothing bounds at a thousand times its size.
_UNBOUNDED = 999
Spellings = Mapping[str, tuple[str, int]]


class Kind(NamedTuple):
    """How a word is written. Without digits, it is text."""

    digits: int | None
    spelling: str


_TEXT = Kind(None, "word")


def marks_in(text: str) -> str:
    return "".join(
        sorted(each for each in set(text) if not (each.isalnum() or each.isspace() or each in "._+-"))
    )


def layout_of(answer: str) -> Expected:
    """Only what tells its words apart. A number in a word such as 1.5ms needs a range of its own."""
    blank = Expected(answer, marks=marks_in(answer))
    has_inner = any(
        not ANY.fullmatch(each) and re.search(r"[0-9]\.[0-9]", each) for each in blank.split(answer)
    )
    return replace(blank, cuts_words=has_inner)


def is_alike(blank: Expected, text: str) -> bool:
    return has_layout(blank, text) and marks_in(text) == blank.marks


def _kinds(answer: str, versions: Collection[str], spellings: Spellings) -> Iterator[Kind]:
    """The likelier first."""
    known = [
        spellings[key] for each in (answer, *sorted(versions)) if (key := each.lstrip("+-")) in spellings
    ]
    yield from (Kind(digits, spelling) for spelling, digits in known)
    if all(PLAIN.fullmatch(each) for each in versions):
        decimals = max(len(each.partition(".")[2]) for each in versions)
        yield from (Kind(decimals, spelling) for spelling in ("fixed", "stripped", "stripped-to-one"))
    elif all(map(is_number, versions)):
        digits = max(max(map(significant_digits, versions)), 1)
        yield from (Kind(digits, spelling) for spelling in ("e", "g"))


def _fits(kind: Kind, word: str) -> bool:
    assert kind.digits is not None
    steps = steps_of(word, kind.digits, kind.spelling)
    proper = None if steps is None else spell(steps, kind.digits, kind.spelling)
    return steps is not None and (kind.spelling == "any" or proper == (word if steps else word.lstrip("-")))


def _with_stripped(spellings: Spellings) -> Spellings:
    """A program may take the zeros off a text's end."""
    fixed = [(text, digits) for text, (spelling, digits) in spellings.items() if spelling == "fixed"]
    ways = ("stripped-to-one", "stripped")
    return {
        shortened(text, way): (way, digits)
        for way in ways
        for text, digits in fixed
        if "." in shortened(text, way)
    } | dict(spellings)


def _runs(lines: Sequence[int], kinds: Sequence[tuple[str, Kind]]) -> list[object]:
    """`lines` holds the number of words on each."""
    rows, start = [], 0
    for count in lines:
        groups = groupby(kinds[start : start + count])
        rows.append([[name, [len(list(group))], *kind] for (name, kind), group in groups])
        start += count
    return [[len(list(group)), spans] for spans, group in groupby(rows)]


def _steps_around(kind: Kind, answer: str, values: Collection[Decimal]) -> tuple[int, int]:
    assert kind.digits is not None
    written = "e" if kind.spelling in SIGNIFICANT else f".{kind.digits}f"
    right, *ends = (
        steps_of(each, kind.digits, kind.spelling) or 0
        for each in (answer, format(min(values), written), format(max(values), written))
    )
    return right - ends[0], ends[1] - right


def from_versions(answer: str, others: Sequence[str], spellings: Spellings, unit: float) -> Expected | None:
    """Each word may be anything between its versions. None if the texts do not pair up word by word."""
    blank = layout_of(answer)
    split = blank.split
    columns = [split(each) for each in (answer, *others)]
    if len(set(map(len, columns))) > 1:
        return None
    spellings, kinds = _with_stripped(spellings), []
    widened, excused, choices = {}, set(), dict[str, Sequence[str]]()
    for at, words in enumerate(zip(*columns, strict=True)):
        word, versions, name = words[0], set(words), NUMBERED
        kind = next(
            (k for k in _kinds(word, versions, spellings) if all(_fits(k, each) for each in versions)), _TEXT
        )
        if kind is not _TEXT and (len(versions) > 1 or kind.spelling == "any"):
            values = set(map(Decimal, versions))
            if kind.spelling == "any":  # any spelling of a float, or of its neighbours
                values |= {each * (1 + side * Decimal(8 * unit)) for each in values for side in (-1, 1)}
            if max(values) - min(values) > _UNBOUNDED * abs(Decimal(word)).max(1):
                excused.add(at)
            elif any(steps := _steps_around(kind, word, values)):
                widened[at] = steps
        elif len(versions) > 1:
            name, widened[at] = f"word {at + 1} of the output", (0, len(versions) - 1)
            choices[name] = [word, *sorted(versions - {word})]
            if not _are_neighbours(versions):
                excused.add(at)
        kinds.append((name, kind))
    runs = _runs([len(split(line)) for line in answer.split("\n")], kinds)
    # Padding changes with a number's length, and a dict is compared in the order of its keys.
    is_free = len({re.sub(r"\S+", "#", each) for each in (answer, *others)}) > 1 or answer.startswith(
        ('{"', "{'")
    )
    return replace(
        blank, runs=runs, free_spacing=is_free, widened=widened, excused=frozenset(excused), choices=choices
    )


def _are_neighbours(words: Collection[str]) -> bool:
    digits = [int(re.sub(r"\D", "", each)[-30:] or 0) for each in words]
    return max(digits) - min(digits) <= 1


def numbers_of(expected: Expected) -> Iterator[tuple[int, str]]:
    words = enumerate(expected.split(expected.answer))
    return ((at, word) for at, word in words if expected.place(at).decimals is not None)


def reals_of(expected: Expected) -> Iterator[tuple[int, str]]:
    return ((at, word) for at, word in numbers_of(expected) if not is_integer(expected.place(at)))


def written_freely(words: Iterable[str]) -> Spellings:
    return {word.lstrip("+-"): IN_FULL for word in words if is_number(word)}


def cancelled(text: str) -> Decimal:
    """How far from 0 a right program may be, on this input, where the reference prints 0 in full."""
    sizes = (abs(Decimal(each)) for each in re.findall(INNER, text) if is_number(each))
    return _CANCELLED * max(sizes, default=Decimal(1))


def with_tolerance(expected: Expected, tolerance: Tolerance) -> Expected:
    spans: dict[int, Span] = {}
    for at, word in reals_of(expected) if tolerance else ():
        spans[at] = padded((Decimal(word), Decimal(word)), tolerance.around(Decimal(word)))
    return holding(expected, spans)
