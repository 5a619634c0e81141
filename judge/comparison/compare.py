"""Comparing an output with what is expected, word by word and then by spacing."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress, count, zip_longest
from operator import ne

from judge.comparison.expected import Expected, Place

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(?:\.([0-9]+))?")
_MALFORMED = [
    (re.compile(pattern), kind, message)
    for pattern, kind, message in (
        (r"(?i)[+-]?nan(\(.*\))?", "nan", "nan is not a number"),
        (r"(?i)[+-]?inf(inity)?", "infinity", "the value is infinite"),
        (r"[+-]?[0-9]*\.?[0-9]+\.?[eE][+-]?[0-9]+", "exponent", "exponent notation is not allowed"),
        (r"\+[0-9.]+", "plus-sign", "a plus sign is not allowed"),
        (r"-?[0-9]+,[0-9,.]+", "comma", "a number has a decimal point and no commas"),
        (r"-?\.[0-9]+", "leading-zero", "write the 0 before the point"),
        (r"-?0[0-9]+(\.[0-9]+)?", "leading-zero", "do not pad a number with zeros in front"),
        (r"-?[0-9]+\.", "decimals", "a number cannot end in a point"),
        (r".*[\x00-\x1f\x7f-\x9f\ufffd].*", "not-text", "the output holds bytes that are not plain text"),
    )
]
# Longer than any answer, and within what int() takes.
_MAX_DIGITS = 2000
_QUOTED_LENGTH = 80
# The number of its first word, the output's words, and the answer's.
Stretch = tuple[int, list[str], list[str]]


@dataclass(frozen=True)
class Mismatch:
    """The first thing that is wrong with an output."""

    kind: str
    message: str
    line: int
    cell: str = ""
    got: str = ""
    answer: str = ""
    accepted: tuple[str, str] | None = None  # only where that is wider than the answer
    word: int | None = None

    @property
    def place(self) -> str:
        if self.kind == "checker":  # it names no line
            return "by the checker"
        return f"line {self.line}, {self.cell}" if self.cell else f"line {self.line}"


@dataclass(frozen=True)
class Comparison:
    verdict: str  # AC, WA or PE
    mismatch: Mismatch | None = None
    wrong_words: tuple[int, ...] = ()  # empty if the words cannot be paired with the answer's
    advisory: str | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "AC" or self.advisory is not None


def tidy(text: str) -> list[str]:
    """Return the lines without what is forgiven: a byte-order mark, CR, and blanks at the ends."""
    return [line.rstrip(" \t\r") for line in text.removeprefix("\ufeff").rstrip(" \t\r\n").split("\n")]


def compare(expected: Expected, output: str) -> Comparison:
    mismatch, wrong = (None, ()) if output == expected.answer else _differences(expected, output)
    verdict = "AC" if mismatch is None else "PE" if mismatch.kind in ("spacing", "line-breaks") else "WA"
    return Comparison(verdict, mismatch, wrong, expected.advisory)


def _differences(expected: Expected, output: str) -> tuple[Mismatch | None, tuple[int, ...]]:
    output = output.removeprefix("\ufeff")
    if expected.answer.startswith(('{"', "{'")):
        output = in_key_order(expected.answer, output)
    stretches = differing_lines(expected.answer, output, expected.split, expected.first_word)
    if stretches is None:
        wanted = expected.split(expected.answer)
        got = expected.split(output, len(wanted))
        if len(got) != len(wanted):
            return _miscounted(expected, output, len(got) < len(wanted)), ()
        stretches = [(0, got, wanted)]
    wrong = [each for each in differing_words(stretches) if fault(expected, *each)]
    if wrong:
        return describe(expected, *wrong[0]), tuple(word for word, _, _ in wrong)
    return _misspaced(expected, output), ()


def differing_lines(
    answer: str, output: str, split: Callable[[str, int], list[str]], first_word: Callable[[int], int]
) -> "list[Stretch] | None":
    """Split only the lines that differ, as a huge output has few. None if the lines do not pair up."""
    wanted = answer.rstrip().split("\n")
    lines = output.rstrip().split("\n", len(wanted))
    if len(lines) != len(wanted):
        return None
    stretches = []
    for index in compress(count(), map(ne, lines, wanted)):
        words = split(wanted[index], -1)
        got = split(lines[index], len(words))
        if len(got) != len(words):
            return None
        stretches.append((first_word(index + 1) if words else 0, got, words))
    return stretches


def differing_words(stretches: "list[Stretch]") -> Iterator[tuple[int, str, str]]:
    """Yield each differing word's number, its text and the answer's."""
    for first, got, wanted in stretches:
        for at in compress(count(), map(ne, got, wanted)):
            yield first + at, got[at], wanted[at]


def steps_of(text: str, decimals: int) -> int | None:
    """Read a well-formed number of at most so many decimals, in units of the last."""
    match = _NUMBER.fullmatch(text) if len(text) <= _MAX_DIGITS else None
    if not match or len(match[2] or "") > decimals:
        return None
    return int(text.partition(".")[0] + (match[2] or "").ljust(decimals, "0"))


def spell(steps: int, decimals: int) -> str:
    whole, fraction = divmod(abs(steps), 10**decimals)
    sign = "-" if steps < 0 else ""
    return f"{sign}{whole}.{fraction:0{decimals}}" if decimals else f"{sign}{whole}"


def fault(expected: Expected, word: int, got: str, answer: str) -> tuple[str, str] | None:
    """Return the kind and the message of what is wrong with one word, or None if it passes."""
    if got == answer:
        return None
    place = expected.place(word)
    if place.decimals is None:
        return "word", "wrong word"
    match = _NUMBER.fullmatch(got)
    if not match:
        found = ((kind, message) for pattern, kind, message in _MALFORMED if pattern.fullmatch(got[:200]))
        return next(found, ("not-a-number", "expected a number"))
    written = len(match[2] or "")
    if written > place.decimals or (written < place.decimals and place.trailing_zeros):
        return "decimals", f"expected {_counted(place.decimals, 'decimal')}, found {written}"
    steps, right = steps_of(got, place.decimals), steps_of(answer, place.decimals) or 0
    below, above = expected.widened.get(word, (0, 0))
    if steps is None or not right - below <= steps <= right + above:
        return "value", "wrong value"
    if steps == 0 and got.startswith("-") and not expected.negative_zero:
        return "negative-zero", "zero must not have a minus sign"
    return None


def accepted(expected: Expected, word: int, place: Place, answer: str) -> tuple[str, str] | None:
    if word not in expected.widened or place.decimals is None:
        return None
    (below, above), right = expected.widened[word], steps_of(answer, place.decimals) or 0
    return spell(right - below, place.decimals), spell(right + above, place.decimals)


def describe(expected: Expected, word: int, got: str, answer: str) -> Mismatch:
    place = expected.place(word)
    kind, message = fault(expected, word, got, answer) or ("", "")
    limits = accepted(expected, word, place, answer)
    return Mismatch(kind, message, place.line, place.name, quoted(got), answer, limits, word)


def quoted(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else f"{text[: _QUOTED_LENGTH - 3]}..."


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _miscounted(expected: Expected, output: str, too_few: bool) -> Mismatch:
    if not output.strip():
        return Mismatch("empty", "the program printed nothing", 1, answer=quoted(tidy(expected.answer)[0]))
    kind = "missing" if too_few else "extra"
    wanted = tidy(expected.answer)
    if expected.free_spacing:
        message = f"the output has too {'few' if too_few else 'many'} cells: expected {expected.word_count}"
        return Mismatch(kind, message, 1, got=quoted(output.strip()), answer=quoted(wanted[0]))
    first = 0
    lines = output.rstrip().split("\n", len(wanted))
    for number, (line, right) in enumerate(zip_longest(lines, wanted), 1):
        shown = {"got": quoted((line or "").partition("\n")[0].rstrip()), "answer": quoted(right or "")}
        if line is None or right is None:
            end = (
                f"ends after {_counted(number - 1, 'line')}, of {len(wanted)}"
                if line is None
                else "goes on past its end"
            )
            return Mismatch(kind, f"{kind} lines: the output {end}", number, **shown)  # type: ignore[arg-type]
        answers = expected.split(right)
        words = expected.split(line, len(answers))
        faults = (
            fault(expected, first + at, *pair) for at, pair in enumerate(zip(words, answers, strict=False))
        )
        if len(words) != len(answers) or any(each and each[0] == "not-a-number" for each in faults):
            cell = expected.place(first + len(words)).name if len(words) < len(answers) else ""
            amount = (
                len(words) if len(words) < len(answers) else "more" if len(words) > len(answers) else "text"
            )
            message = f"{kind} cells: expected {len(answers)} on this line, found {amount}"
            return Mismatch(kind, message, number, cell, shown["got"], shown["answer"])
        first += len(answers)
    return Mismatch(kind, f"{kind} cells", 1)


def _misspaced(expected: Expected, output: str) -> Mismatch | None:
    """All words are right: check what lies between them."""
    lines, wanted = tidy(output), tidy(expected.answer)
    word = re.compile(f"[^\\s{re.escape(expected.marks)}]+")

    def bare(text: str) -> str:
        return "".join(word.sub("#", text).split())

    for number, (line, right) in enumerate(zip_longest(lines, wanted, fillvalue=""), 1):
        if line == right or word.sub("#", line) == word.sub("#", right):
            continue
        if bare(output) != bare(expected.answer):
            kind, message = "punctuation", "the numbers are right, but the signs between them are not"
        elif expected.free_spacing:
            return None
        elif bare(line) != bare(right):
            kind, message = "line-breaks", "the numbers are right, but the line breaks are not"
        else:
            kind, message = "spacing", "the numbers are right, but the spaces between them are not"
        return Mismatch(kind, message, number, got=quoted(line), answer=quoted(right))
    return None


class _Digits(str):
    """A JSON number as it was written."""


def in_key_order(answer: str, output: str) -> str:
    """The keys of a JSON object, or of a Python dict, may come in any order."""
    if answer.startswith("{'"):
        swap = str.maketrans("'\"", "\"'")
        return in_key_order(answer.translate(swap), output.translate(swap)).translate(swap)

    def write(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(write, value))}]"
        return value if isinstance(value, _Digits) else json.dumps(value, ensure_ascii=False)

    keys = re.findall(r'"(\w+)":', answer)
    try:
        pairs = json.loads(output, parse_float=_Digits, parse_int=_Digits, object_pairs_hook=tuple)
        if not isinstance(pairs, tuple) or sorted(key for key, _ in pairs) != sorted(keys):
            return output
        return "{" + ", ".join(f'"{key}": {write(dict(pairs)[key])}' for key in keys) + "}\n"
    except (ValueError, RecursionError):
        return output
