"""The words of a failure."""

import math
import textwrap
from collections.abc import Mapping

import numpy as np

from judge.kernels.signature import Values
from judge.kernels.trials import Trial
from judge.kernels.verdict import WrongCell
from judge.numerics.floats import Bools, Objects
from judge.numerics.precisions import FloatType
from judge.text import harmless, plural

_TILES = (8, 16, 32, 64, 128, 256)
_MOST_SHOWN = 24
BLUNT = (
    "In the other cells zeros would pass, as the result is undefined there, or a sound kernel may overflow "
    "or lose every digit. Try values that cancel less, or check the steps one by one."
)
UNLIKE = "The reference's own run is far from what its steps should give, so it is unstable or not followed."


def failure_text(headline: str, parts: Mapping[str, str | None]) -> str:
    lines = [headline]
    for label, text in parts.items():
        if text:
            lines.append(f"  {label + ':':<11}" + textwrap.indent(harmless(text), " " * 13).lstrip())
    return "\n".join(lines)


def described(values: Values, families: Mapping[str, str]) -> str:
    def one(name: str, array: Objects) -> str:
        family = f" ({families[name]})" if name in families else ""
        return f"{name} {'x'.join(map(str, array.shape))}{family}" if array.ndim else f"{name} = {array}"

    return ", ".join(one(*each) for each in values.items())


def spelled_out(values: Values, storage: FloatType) -> str:
    def one(array: Objects) -> str:
        shortest = {"float_kind": lambda value: _number(value, storage)} if array.ndim else None
        text = np.array2string(array, 10**6, separator=", ", threshold=_MOST_SHOWN, formatter=shortest)  # type: ignore[arg-type]
        return " ".join(text.split()) + (f", of shape {array.shape}" if array.size > _MOST_SHOWN else "")

    return "\n".join(f"{name} = {one(array) if array.ndim else array}" for name, array in values.items())


def what_is_wrong(trial: Trial) -> str:
    return trial.fault or "\n".join(cell_text(*each) for each in trial.verdict.first.items())


def where_it_is_wrong(trial: Trial) -> str:
    if trial.verdict.is_cut_short:
        count = sum(int(each.sum()) for each in trial.verdict.wrong.values())
        return f"at least {plural(count, 'cell')}."
    return "\n".join(_places(*each) for each in trial.verdict.wrong.items())


def _number(value: float, stored_as: FloatType | None) -> str:
    """With the fewest digits that tell it from its neighbours, but all those before the point."""
    if not stored_as or not math.isfinite(value):
        return f"{value:.17g}"
    whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e6 else 1
    texts = (f"{value:.{digits}g}" for digits in range(max(whole_digits, 4), 18))
    with np.errstate(over="ignore"):
        return next((each for each in texts if stored_as.store(np.array(float(each))) == value), repr(value))


def _position(value: float, stored_as: FloatType) -> int:
    """How many of the type's numbers lie from 0 to this one."""
    exponent = math.frexp(max(abs(value), stored_as.tiny))[1]
    binades = exponent - math.frexp(stored_as.tiny)[1]
    steps = (binades << (stored_as.bits - 1)) + int(math.ldexp(abs(value), stored_as.bits - exponent))
    return steps if value > 0 else -steps


def cell_text(name: str, cell: WrongCell) -> str:
    got, low, high = (_number(each, cell.stored_as) for each in (cell.got, cell.low, cell.high))
    place = f"{name}[{', '.join(map(str, cell.place))}]" if cell.place else name
    text = f"{place} is {got}, but must be {low if low == high else f'from {low} to {high}'}"
    if math.isinf(cell.low) and cell.low != cell.high:
        return f"{place} is {got}, but must be a number."
    end = cell.low if cell.got < cell.low else cell.high
    if cell.stored_as and math.isfinite(cell.got - end):
        ulps = abs(_position(cell.got, cell.stored_as) - _position(end, cell.stored_as))
        return f"{text}: {plural(ulps, 'ulp')} too {'low' if cell.got < end else 'high'}."
    return f"{text}. It overflowed, or was never written." if math.isnan(cell.got) else f"{text}."


def _places(name: str, wrong: Bools) -> str:
    nouns = [*(f"axis-{axis} slice" for axis in range(wrong.ndim - 2)), "row", "column"][-wrong.ndim :]
    if wrong.ndim == 1:
        nouns = ["cell"]
    spans = []
    for axis, size in enumerate(wrong.shape):
        hit = np.flatnonzero(wrong.any(tuple(each for each in range(wrong.ndim) if each != axis)))
        spans.append((int(hit[0]), int(hit[-1]), size))
    places = [each for noun, span in zip(nouns, spans, strict=False) if (each := _span(noun, *span))]
    text = f"{np.count_nonzero(wrong):,} of {plural(wrong.size, 'cell')} of {name}"
    if places:
        text += f", all in {' and '.join(places)}"
    for tile in _TILES if wrong.ndim > 1 and np.count_nonzero(wrong) > 1 else ():
        if all(first // tile == last // tile and size > tile for first, last, size in spans[-2:]):
            return f"{text}: one {tile}x{tile} tile."
    return f"{text}."


def _span(noun: str, first: int, last: int, size: int) -> str | None:
    if last - first == size - 1:
        return None
    if first == last:
        return f"the last {noun}" if last == size - 1 else f"{noun} {first}"
    if last == size - 1 and (tiles := [each for each in _TILES if first == size - size % each]):
        return f"the last {plural(size - first, noun)} (past the whole tiles of {tiles[-1]})"
    return f"{noun}s {first} to {last}"
