"""Ranges from a few outputs that are all right, where the others cannot be listed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from judge.comparison.expected import Expected, Place
from judge.comparison.outline import Outline
from judge.comparison.tolerance import Tolerance
from judge.spelling import ANY, FULL_SHARE, SIGNIFICANT, steps_of

# A hull is widened by so many times its own width, to either side.
SPREADS = 2
# A range that is wider than its value is no evidence, unless it is only a few steps or a rounding error.
_FEW_STEPS, _NEARLY_ZERO = 10, Decimal("1e-3")

_ANY_LENGTH = 1 << 40

Span = tuple[Decimal, Decimal]


def step_of(place: Place, word: str) -> Decimal:
    """Of a number's last digit."""
    assert place.decimals is not None
    first = Decimal(word).adjusted() + 1 if place.spelling in SIGNIFICANT else 0
    return Decimal(1).scaleb(first - place.decimals)


def is_integer(place: Place) -> bool:
    return place.decimals == 0 and place.spelling not in SIGNIFICANT


def span_of(words: Collection[str]) -> Span:
    values = list(map(Decimal, words))
    return min(values), max(values)


def padded(span: Span, margin: Decimal) -> Span:
    return span[0] - margin, span[1] + margin


def spread_out(span: Span) -> Span:
    return padded(span, SPREADS * (span[1] - span[0]))


def holding(expected: Expected, spans: Mapping[int, Span]) -> Expected:
    """Widen the ranges of some words, so that they hold these values too."""
    answers, widened = expected.split(expected.answer), dict(expected.widened)
    for at, span in spans.items():
        if at in expected.excused and at not in expected.widened:
            continue
        place = expected.place(at)
        assert place.decimals is not None
        written = "e" if place.spelling in SIGNIFICANT else f".{place.decimals}f"
        right, low, high = (
            steps_of(each, place.decimals, place.spelling) or 0
            for each in (answers[at], *(format(end, written) for end in span))
        )
        below, above = widened.get(at, (0, 0))
        if any(steps := (max(below, right - low), max(above, high - right))):
            widened[at] = steps
    return replace(expected, widened=widened)


def holding_in_doubt(expected: Expected, spans: Mapping[int, Span], reason: str) -> Expected:
    """As `holding`, for ranges that may be too wide to be evidence. Those cells count as excused."""
    answers = expected.split(expected.answer)
    blunt = {
        at
        for at, (low, high) in spans.items()
        if high - low > max(abs(Decimal(answers[at])), _NEARLY_ZERO)
        and high - low > _FEW_STEPS * step_of(expected.place(at), answers[at])
    }
    held = holding(expected, spans)
    return replace(held, excused=held.excused | blunt, excuse=held.excuse or reason) if blunt else held


def with_any_values(expected: Expected, reason: str) -> Expected:
    """Only the layout and the spelling are left to judge."""
    words = range(expected.word_count)
    numbers = frozenset(at for at in words if expected.place(at).decimals is not None)
    widened = {at: steps for at, steps in expected.widened.items() if at not in numbers}
    return replace(expected, widened=widened, paths=(), excused=expected.excused | numbers, excuse=reason)


def with_any_layout(expected: Expected) -> Expected:
    """Any numbers, among the answer's own words."""
    words = sorted({word for word in expected.split(expected.answer) if not ANY.fullmatch(word)})
    return replace(expected, outline=Outline([], [], words, 0, 0, most_extra=_ANY_LENGTH))


def has_layout(expected: Expected, text: str) -> bool:
    def counts(each: str) -> list[int]:
        return [len(expected.split(line)) for line in each.rstrip().split("\n")]

    return counts(text) == counts(expected.answer)


def moved_numbers(expected: Expected, texts: Sequence[str]) -> dict[int, tuple[str, ...]]:
    """The versions of each number that differs among texts of the answer's layout, the answer's first."""
    columns = zip(*map(expected.split, (expected.answer, *texts)), strict=True)
    return {
        at: words
        for at, words in enumerate(columns)
        if len(set(words)) > 1 and expected.place(at).decimals is not None and all(map(ANY.fullmatch, words))
    }


def over_samples(expected: Expected, leaning: Sequence[str], samples: Sequence[str], reason: str) -> Expected:
    """`leaning` are the two paths on which all close choices go one way.

    A cell that has its two ends on those grows with each choice, as a count does, so no path lies beyond.
    """
    texts = [each for each in (*leaning, *samples) if has_layout(expected, each)]
    has_both = len(leaning) == 2 and texts[:2] == list(leaning)
    spans = {}
    for at, words in moved_numbers(expected, texts).items():
        span = span_of(words)
        spans[at] = span if has_both and span_of(words[1:3]) == span else spread_out(span)
    return holding_in_doubt(expected, spans, reason)


def with_outline(expected: Expected, texts: Sequence[str], tolerance: Tolerance, reason: str) -> Expected:
    """Allow for those texts whose layout is not the answer's, and for others like them."""
    if all(has_layout(expected, each) for each in texts):
        return expected
    outputs = [expected.split(each) for each in (expected.answer, *texts)]
    words = sorted({word for each in outputs for word in each if not ANY.fullmatch(word)})
    allowed = tolerance.absolute or 0, max(tolerance.relative or 0, FULL_SHARE)
    outline = Outline(min(outputs, key=len), max(outputs, key=len), words, *allowed)
    outline = replace(
        outline,
        most_missing=SPREADS * max(map(outline.missing, outputs)),
        most_extra=SPREADS * max(map(outline.extra, outputs)),
    )
    # A count in front of a list is one word that moves.
    if max(outline.most_missing, outline.most_extra) <= max(len(outline.shortest) // 2, SPREADS):
        return replace(expected, outline=outline)
    return replace(expected, doubted=replace(expected.doubted or expected, outline=outline), doubt=reason)
