"""Copies of an input whose real numbers are moved a little, and what the reference prints for them.

A tie or a close choice then goes both ways, in any language. Equal numbers move alike, so that equality,
symmetry and the order of ties survive. Integers never move.
"""

import re
from collections.abc import Callable
from decimal import Context, Decimal
from random import Random
from typing import NamedTuple

from judge.errors import AuthorError
from judge.execution import Limits
from judge.files import label
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem
from judge.references.running import LIMITS, indented, native_run, run_reference, text_of

_REAL = re.compile(r"(?<![\w.])(?:[0-9]*\.[0-9]+|[0-9]+\.|[0-9]+(?=[eE]-))(?:[eE][+-]?[0-9]{1,3})?(?![\w.])")
_UNDEFINED = re.compile(r"(?i)\b(?:nan|inf|infinity)\b")
# Far more than a long sum's rounding errors, and far less than a printed digit.
_SHARES = {"float32": Decimal("4e-6"), "float64": Decimal("1e-12")}
_DIGITS = Context(prec=17)
_RANDOM_PAIRS = 2
# A nudged run may take so many times as long as the plain one.
_PATIENCE, _LEAST_SECONDS = 20, 2


class Nudged(NamedTuple):
    """The outputs. With none at all, nothing is known of the reference's ties."""

    moved: tuple[str, ...] = ()  # with those numbers nudged that no float holds
    all_moved: tuple[str, ...] = ()  # with numbers such as 0.5 nudged too
    has_crashed: bool = False

    def __bool__(self) -> bool:
        return bool(self.moved or self.all_moved or self.has_crashed)


def _is_held(value: Decimal) -> bool:
    return value == Decimal(float(value))


def _copy(text: str, share: Callable[[Decimal], Decimal]) -> str:
    def moved(match: re.Match[str]) -> str:
        value = Decimal(match[0])
        if not value or not (own := share(value)):
            return match[0]
        written = format(_DIGITS.fma(value, own, value), "e" if "e" in match[0].lower() else "f")
        return written if "." in written else match[0]

    return _REAL.sub(moved, text)


def _pair(text: str, size: Decimal, seed: int | None, *, moves_held: bool = False) -> list[str]:
    """Two copies that move in opposite ways, so that one turns each tie. Without a seed, they scale."""

    def share(value: Decimal) -> Decimal:
        if _is_held(value) and not moves_held:
            return Decimal(0)
        return size if seed is None else size * Decimal(Random(f"{seed} {float(value)}").uniform(-1, 1))

    return [_copy(text, share), _copy(text, lambda value: -share(value))]


def _with_zeros(text: str) -> str:
    """The same numbers, with more digits."""
    return _REAL.sub(lambda match: match[0] if "e" in match[0].lower() else f"{match[0]}000", text)


def nudged(problem: Problem, text: str, precision: Precision) -> Nudged:
    """At most nine runs, unless the reference minds how many digits a number has."""
    native = native_run(problem, text)
    answer = text_of(native.stdout)
    seconds = min(max(_PATIENCE * native.cpu_seconds, _LEAST_SECONDS), LIMITS.cpu_seconds)

    def output(copy: str) -> str | None:
        outcome = run_reference(problem, copy, Limits(seconds, LIMITS.memory_mb))
        printed = text_of(outcome.stdout)
        is_undefined = len(_UNDEFINED.findall(printed)) > len(_UNDEFINED.findall(answer))
        return printed if outcome.status == "OK" and not is_undefined else None

    size = _SHARES["float32" if "float32" in (precision, problem.precision) else "float64"]
    values = [value for each in _REAL.findall(text) if (value := Decimal(each))]
    held = list(map(_is_held, values))
    seeds = () if all(held) else (None, *range(_RANDOM_PAIRS))
    moved = [output(copy) for seed in seeds for copy in _pair(text, size, seed)]
    all_moved = list(map(output, _pair(text, size, _RANDOM_PAIRS, moves_held=True))) if any(held) else []
    # A reference that echoes or counts digits sees another input in each copy, and so tells nothing.
    if (not values or {*moved, *all_moved} != {answer}) and output(_with_zeros(text)) != answer:
        if output(text) != answer:
            raise AuthorError(
                f"the reference {label(problem.program_path)} prints different outputs for one input. "
                f"If it is random, seed it. The input was:{indented(text)}"
            )
        return Nudged()
    # One that fails on every copy checks a rule that they break, such as a sum of 1.
    has_crashed = None in moved and any(moved)
    return Nudged(tuple(filter(None, moved)), tuple(filter(None, all_moved)), has_crashed)


def nudged_apart(problem: Problem, text: str) -> list[str]:
    """The outputs for two copies in which equal numbers move apart. An empty one stands for a crash."""
    size = _SHARES["float32" if problem.precision == "float32" else "float64"]

    def copy(side: int) -> str:
        shares = Random(0)
        return _copy(text, lambda _: side * size * Decimal(shares.uniform(-1, 1)))

    copies = {copy(1), copy(-1)} - {text}
    return [text_of(run_reference(problem, each).stdout) for each in sorted(copies)]
