"""Ranges for a reference that cannot be traced, from its outputs on nudged inputs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from judge.comparison import hulls
from judge.comparison.expected import Expected
from judge.comparison.hulls import Span, holding, is_integer, padded, span_of, spread_out, step_of
from judge.comparison.tolerance import Tolerance, is_number
from judge.numerics.precisions import BOUNDED_TYPES, Precision
from judge.problems.problem import Problem
from judge.references import cells
from judge.references.nudging import Nudged
from judge.spelling import FULL_DECIMALS, FULL_DIGITS, FULL_SHARE, significant_digits

# The reference's own arithmetic may be off by so many roundings.
_ROUNDINGS = 100


def from_nudges(problem: Problem, text: str, native: str, runs: Nudged, precision: Precision) -> Expected:
    name, tolerance = problem.program_path.name, Tolerance(problem.abs_tol or None, problem.rel_tol or None)
    unit = BOUNDED_TYPES["float32" if "float32" in (precision, problem.precision) else "float64"].unit
    blank = cells.layout_of(native)
    alike = [each for each in runs.moved if cells.is_alike(blank, each)]
    with_held = [_with_reals_of(blank, each) for each in runs.all_moved if cells.is_alike(blank, each)]
    versions = list(dict.fromkeys((*alike, *with_held)))
    expected = _hull(blank, versions, tolerance, unit)
    reason = f"the output of {name} changes when the input's numbers move in their last digits"
    wide, doubtful = _spread(expected, hulls.moved_numbers(expected, versions))
    expected = hulls.holding_in_doubt(expected, wide, reason)
    expected = holding(expected, dict(_own_errors(expected, unit, text)))
    expected = replace(
        expected,
        free_spacing=True,
        negative_zero=problem.negative_zero == "allowed",
        may_be_in_full=True,
        excuse=reason if expected.excused else None,
    )
    unseen = dict(_unseen_ties(expected, text, is_blind=not runs))
    if doubtful or unseen:
        doubt = (
            reason
            if doubtful
            else f"{name} is not traced, so a tie in the last digit would go unseen. Check that one yourself"
        )
        expected = replace(expected, doubted=holding(holding(expected, unseen), doubtful), doubt=doubt)
    if runs.has_crashed:
        return replace(expected, advisory=f"{name} fails when the input's numbers move in their last digits")
    others = [_hull(cells.layout_of(each), (), tolerance, unit) for each in set(runs.moved) - set(alike)]
    others = [replace(each, free_spacing=True, negative_zero=expected.negative_zero) for each in others]
    expected = replace(expected, others=sorted(others, key=lambda each: each.answer))
    return hulls.with_outline(expected, runs.moved, tolerance, reason)


def _with_reals_of(blank: Expected, text: str) -> str:
    """The answer with this text's real numbers. A count against a limit such as 0.5 has no close choice."""
    words = iter(blank.split(text))

    def chosen(own: str) -> str:
        other = next(words)
        return other if is_number(own) and is_number(other) and "." in own + other else own

    return blank.with_words(chosen)


def _is_full(word: str) -> bool:
    has_digits = significant_digits(word) >= FULL_DIGITS or len(word.partition(".")[2]) >= FULL_DECIMALS
    return "." in word and is_number(word) and has_digits


def _hull(blank: Expected, versions: Sequence[str], tolerance: Tolerance, unit: float) -> Expected:
    columns = zip(*map(blank.split, (blank.answer, *versions)), strict=True)
    free = (words[0] for words in columns if tolerance or any(map(_is_full, words)))
    expected = cells.from_versions(blank.answer, versions, cells.written_freely(free), unit)
    assert expected is not None
    return cells.with_tolerance(expected, tolerance)


def _spread(expected: Expected, moved: dict[int, tuple[str, ...]]) -> tuple[dict[int, Span], dict[int, Span]]:
    """What other outcomes of the close choices give: the ranges that pass, and those that get no verdict."""
    wide, doubtful = {}, {}
    for at, words in moved.items():
        span, place = span_of(words), expected.place(at)
        if span[1] - span[0] <= step_of(place, max(words, key=lambda each: abs(Decimal(each)))):
            continue
        if is_integer(place) or len(set(words)) > 2:
            wide[at] = spread_out(span)
        else:
            wide[at], doubtful[at] = span, spread_out(span)
    # Among bins, one that stood still may have lost as many as it gained.
    counts = {at: span_of(words) for at, words in moved.items() if is_integer(expected.place(at))}
    if len(counts) > 1:
        most = max(high - low for low, high in counts.values())
        for at, word in cells.numbers_of(expected):
            if min(counts) <= at <= max(counts) and is_integer(expected.place(at)) and at not in wide:
                doubtful[at] = padded(counts.get(at, span_of([word])), most)
    return wide, doubtful


def _own_errors(expected: Expected, unit: float, text: str) -> Iterator[tuple[int, Span]]:
    most_cancelled = max(cells.cancelled(text), cells.cancelled("1"))
    for at, word in cells.reals_of(expected):
        is_full = expected.place(at).spelling == "any"
        error = abs(Decimal(word)) * Decimal(max(_ROUNDINGS * unit, FULL_SHARE * is_full))
        if significant_digits(word.rstrip("0")) >= FULL_DIGITS and math.isfinite(float(word)):
            # A difference is a multiple of its terms' last bit, which shows how large they were.
            last_bit = 1 / Decimal(float(word).as_integer_ratio()[1])
            error = max(error, min(_ROUNDINGS * last_bit, most_cancelled))
        yield at, padded(span_of([word]), error)


def _unseen_ties(expected: Expected, text: str, *, is_blind: bool) -> Iterator[tuple[int, Span]]:
    """No nudge moves what comes from integers alone, such as a share of the rows."""
    most_rows = len(text.split())
    for at, word in cells.reals_of(expected):
        place, value = expected.place(at), Decimal(word)
        if place.spelling == "any":
            if is_blind:
                yield at, padded((value, value), cells.cancelled(text))
            continue
        step = step_of(place, word)
        ends = [
            value + side * step
            for side in (-1, 1)
            if is_blind or Fraction(value + side * step / 2).denominator <= most_rows
        ]
        if ends:
            yield at, (min(value, *ends), max(value, *ends))
