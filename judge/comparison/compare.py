"""Comparing an output with what is expected, word by word and then by spacing."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import compress, count, zip_longest
from math import isclose
from operator import ne

from judge.comparison.expected import ENOUGH_JUDGED, Expected, Place
from judge.spelling import (
    ANY,
    FULL_DIGITS,
    FULL_SHARE,
    PLAIN,
    SIGNIFICANT,
    significant_digits,
    spell,
    steps_of,
)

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
_QUOTED_LENGTH = 80
# What may be left of terms near 1 that cancel to 0 in the reference.
_CANCELLED = 1e-14
# The mismatches that another outcome of a close choice can explain. A misspelled number is none of them.
_OF_CONTENT = ("value", "word", "missing", "extra", "empty")
# The number of its first word, the output's words, and the answer's.
Stretch = tuple[int, list[str], list[str]]
# Its number, its text and the answer's.
Word = tuple[int, str, str]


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
    verdict: str  # AC, WA, PE, or NV for a difference that may or may not be a mistake
    mismatch: Mismatch | None = None
    wrong_words: tuple[int, ...] = ()  # empty if the words cannot be paired with the answer's
    advisory: str | None = None
    excused: int = 0  # cells that are no evidence
    excuse: str | None = None
    judged: float = 1  # the share of the cells that are
    doubt: str = ""  # why the verdict is NV

    @property
    def passed(self) -> bool:
        return self.verdict == "AC" or self.advisory is not None

    @property
    def lacks_evidence(self) -> bool:
        """Whether this output alone gets no verdict."""
        return self.judged < ENOUGH_JUDGED if self.passed else self.verdict == "NV"


def tidy(text: str) -> list[str]:
    """Return the lines without what is forgiven: a byte-order mark, CR, and blanks at the ends."""
    return [line.rstrip(" \t\r") for line in text.removeprefix("\ufeff").rstrip(" \t\r\n").split("\n")]


def compare(expected: Expected, output: str) -> Comparison:
    mismatch, wrong = (None, ()) if output == expected.answer else _differences(expected, output)
    notes = expected.advisory, len(expected.excused), expected.excuse, expected.judged
    if mismatch is None:
        return Comparison("AC", None, (), *notes)
    verdict = "PE" if mismatch.kind in ("spacing", "line-breaks") else "WA"
    if expected.others:
        best = min((compare(each, output) for each in expected.others), key=lambda each: each.verdict)
        if best.verdict < verdict:  # AC, NV, PE, WA
            return replace(best, advisory=expected.advisory, judged=min(best.judged, expected.judged))
    if mismatch.kind in _OF_CONTENT:
        if expected.outline and expected.outline.fits(expected.split(output.removeprefix("\ufeff"))):
            return Comparison("AC", None, (), *notes)
        if expected.doubted and compare(expected.doubted, output).verdict == "AC":
            return Comparison("NV", mismatch, wrong, *notes, expected.doubt)
    if expected.close_choice and (expected.others or expected.outline):
        note = f"; no other outcome of the close choice at {expected.close_choice} fits either"
        mismatch = replace(mismatch, message=mismatch.message + note)
    return Comparison(verdict, mismatch, wrong, *notes)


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
    differing = list(differing_words(stretches))
    wrong = [each for each in differing if fault(expected, *each)]
    if wrong and expected.paths:
        wrong = _off_every_path(expected, differing, wrong)
    if wrong:
        return describe(expected, *wrong[0]), tuple(word for word, _, _ in wrong)
    return _misspaced(expected, output), ()


def _off_every_path(expected: Expected, differing: "list[Word]", wrong: "list[Word]") -> "list[Word]":
    """The wrong words that no path explains; or all of them, if no single path explains the output."""
    answers, printed = expected.split(expected.answer), {word: got for word, got, _ in differing}
    misfits = [
        {
            word
            for word in path
            if fault(expected, word, printed.get(word, answers[word]), answers[word], path)
        }
        for path in expected.paths
    ]
    hopeless = [
        each
        for each in wrong
        if all(each[0] in words for words in misfits) or each[0] not in expected.paths[0]
    ]
    return hopeless or (wrong if all(misfits) else [])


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


def differing_words(stretches: "list[Stretch]") -> Iterator[Word]:
    for first, got, wanted in stretches:
        for at in compress(count(), map(ne, got, wanted)):
            yield first + at, got[at], wanted[at]


def _steps(expected: Expected, place: Place, text: str) -> int | None:
    if place.decimals is not None:
        return steps_of(text, place.decimals, place.spelling)
    choices = expected.choices.get(place.name.partition("[")[0], ())
    return choices.index(text) if text in choices else None


def _misspelled(place: Place, got: str, steps: int | None) -> tuple[str, str] | None:
    if place.decimals is None:
        return None
    match = PLAIN.fullmatch(got)
    if steps is None if place.spelling in SIGNIFICANT else not match:
        found = ((kind, message) for pattern, kind, message in _MALFORMED if pattern.fullmatch(got[:200]))
        return next(found, ("not-a-number", "expected a number"))
    written = len(match[2] or "") if match and place.spelling not in SIGNIFICANT else place.decimals
    if written > place.decimals or (written < place.decimals and place.spelling == "fixed"):
        most = "at most " if place.spelling.startswith("stripped") else ""
        return "decimals", f"expected {most}{_counted(place.decimals, 'decimal')}, found {written}"
    if steps is None or place.spelling in ("fixed", "short", "any"):
        return None
    proper = spell(steps, place.decimals, place.spelling)
    return (
        None if proper == (got if steps else got.removeprefix("-")) else ("spelling", f"write it as {proper}")
    )


def fault(
    expected: Expected, word: int, got: str, answer: str, path: "dict[int, tuple[int, int]] | None" = None
) -> tuple[str, str] | None:
    """Return the kind and the message of what is wrong with one word, or None if it passes."""
    if (got == answer and not path) or (expected.may_be_in_full and _is_same_in_full(got, answer)):
        return None
    place = expected.place(word)
    steps, right = _steps(expected, place, got), _steps(expected, place, answer) or 0
    if misspelled := _misspelled(place, got, steps):
        return misspelled
    is_unbounded = word in expected.excused and word not in expected.widened
    if is_unbounded and (steps is not None or re.sub("[0-9]+", "0", got) == re.sub("[0-9]+", "0", answer)):
        return None
    below, above = (path or expected.widened).get(word, (0, 0))
    if steps is None or not right - below <= steps <= right + above:
        return ("word", "wrong word") if place.decimals is None else ("value", "wrong value")
    allows_minus = expected.negative_zero or place.spelling in ("any", "word")
    if steps == 0 and got.startswith("-") and not allows_minus:
        return "negative-zero", "zero must not have a minus sign"
    return None


def _is_same_in_full(got: str, answer: str) -> bool:
    if not (ANY.fullmatch(answer) and ANY.fullmatch(got)) or answer != repr(float(answer)):
        return False
    is_full = significant_digits(got) >= FULL_DIGITS and got == repr(float(got))
    return is_full and isclose(
        float(got), float(answer), rel_tol=FULL_SHARE, abs_tol=_CANCELLED * (not float(answer))
    )


def _ends(expected: Expected, place: Place, answer: str, steps: tuple[int, int]) -> tuple[str, str]:
    right = _steps(expected, place, answer) or 0
    low, high = right - steps[0], right + steps[1]
    if place.decimals is None:
        choices = expected.choices.get(place.name.partition("[")[0], [answer])
        return choices[min(max(low, 0), len(choices) - 1)], choices[min(max(high, 0), len(choices) - 1)]
    spelling = "fixed" if place.spelling == "short" else place.spelling
    return spell(low, place.decimals, spelling), spell(high, place.decimals, spelling)


def accepted(expected: Expected, word: int, place: Place, answer: str) -> list[tuple[str, str]]:
    """The ranges that pass, lowest first: one, or one for each outcome of a close choice."""
    ranges = {path[word] for path in expected.paths if word in path} or {expected.widened.get(word, (0, 0))}
    return [_ends(expected, place, answer, each) for each in sorted(ranges, key=lambda steps: -steps[0])]


def spell_ranges(ranges: list[tuple[str, str]]) -> str:
    return quoted(" or ".join(low if low == high else f"{low} to {high}" for low, high in ranges))


def describe(expected: Expected, word: int, got: str, answer: str) -> Mismatch:
    place = expected.place(word)
    kind, message = fault(expected, word, got, answer) or ("", "")
    ranges = accepted(expected, word, place, answer) if place.name else []
    if len(ranges) > 1 and kind in ("value", "word"):
        fits = any(not fault(expected, word, got, answer, path) for path in expected.paths)
        message += f": a close choice allows {spell_ranges(ranges)}"
        message += ", but all cells must follow the same outcome" if fits else ""
    limits = ranges[0] if len(ranges) == 1 and word in expected.widened else None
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
    word = re.compile(expected.word_pattern)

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
