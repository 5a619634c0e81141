"""The bounds and the tolerance that a statement gives in a usual form, each with its sentence."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from judge.statements.lines import Line

_SPELLINGS = (
    (r"[⁻⁰¹²³⁴-⁹]+", lambda match: f"^{match[0].replace('⁻', '-')}"),
    (r"[₀-₉ᵢⱼₖ]+|_\{[^{}]*\}|_[a-z\d]{1,2}\b|(?<=\w)(?:\[\w+\])+", ""),
    (r"\\(?:leq?|leqslant|leqq)(?![a-z])|<=|[⩽≦]", "≤"),
    (r"\\(?:geq?|geqslant)(?![a-z])|>=|[⩾≧]", "≥"),
    (r"\\lt\b", "<"),
    (r"\\(?:times|cdot)|[\u00d7·⋅]", "*"),
    (r"\\[lr]?vert|\\mid\b", "|"),
    (r"\\in\b", "∈"),
    (r"(?<=\d)(?:\\,|\{,\}|,| )(?=000\b)", ""),
    (r"\\(?:text|math|operatorname)\w*|\\(?:left|right|var)|\\[,;! ()\[\]]|[$`{}\\]", ""),
    (r"\*\*(?![\d-])|(?<!\w)\*(?=[^\W\d])|(?<=[^\W\d])\*", ""),  # emphasis
    (
        r"[\u03b1-\u03c9]",
        lambda match: unicodedata.name(match[0]).split()[-1].lower().replace("lamda", "lambda"),
    ),
    (r"\*\*", "^"),
    (r"\.(?:length|size)\b", "Size"),
    (r" ?[(\uff08] ?(?=[≤<])", " "),  # as in N (≤ 300)
    (r"^\| *(\w+) *\|([-\d^e. ]+)\|([-\d^e. ]+)\|$", r"\2 ≤ \1 ≤ \3"),  # a row of a table of limits
    (r"\^\(([-\d]+)\)", r"^\1"),
    (r"(?<![\d.])10 ?[-\u2013](?=\d\d?\b)", "10^-"),  # a pasted exponent has lost its height
)
_NUMBER = (
    r"[-+]?(?:(?:\d+(?:\.\d+)? ?[*x] ?)?\d+ ?\^ ?-?\d{1,2}|\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?)(?![\d^]|\.\d)"
)
_NAME = r"[A-Za-z][A-Za-z_]*\d?"
_NAMES = rf"\|?{_NAME}\|?(?: ?[,、] ?\|?{_NAME}\|?)*"
_END = rf"(?:{_NUMBER}|{_NAME})"
_ALONE = r"(?<![A-Za-z\d_*+/^.])(?<![*+/-] )"
_CHAIN = re.compile(
    rf"{_ALONE}(?:{_NUMBER} ?[≤<] ?)?{_NAMES}(?: ?[≤<] ?{_NAMES})*? ?[≤<] ?{_END}(?! ?[≤<*/+(-]|[A-Za-z])"
)
_RANGE = re.compile(
    rf"{_ALONE}({_NAMES}) ?(?:∈|(?:is |are |lies? )?(?:in|between|from)(?: the range)?"
    rf"|的?(?:取值)?范围[为是]?|在) ?"
    rf"\[?({_NUMBER}) ?(?:,|and|to|到|~) ?({_NUMBER})"
)
_ERROR = re.compile(
    r"(?i)\berrors?\b|toleran|\b[ar]tol\b|accurate to|精确到|误差|容差|accept.*[≤<]"
    r"|(?:within|differ|相差|之差).*(?:accept|allow|correct|正确|通过)"
    r"|(?:accept|allow|correct|answer|答案).*(?:within|differ|相差|之差)"
)
_AT_MOST = (
    r"at most|within|exceeds?|(?:less|more|greater|smaller|larger) than(?: or equal to)?|below|under|up to"
    r"|accurate to|(?:error|difference|tolerance|[ar]tol)(?: of| is| =|=|:)?"
    r"|允许|超过|小于|大于|等于|精确到|(?:误差|容差)[在为是:]?"
)
_SIZE = rf"(?P<size>{_NUMBER}) ?(?P<percent>%?)(?! ?(?:[≤<]|decimal|digit|sec|ms\b|位|秒))"
# A sign counts only in a sentence that has no such words, since bounds have it too.
_LIMITS = (
    re.compile(rf"(?i)(?:(?:{_AT_MOST}) ?±?|(?<=or )(?=\S+ (?:abs|rel))){_SIZE}"),
    re.compile(rf"[≤<] ?{_SIZE}"),
)
_NOT_THE_JUDGES = re.compile(r"(?i)\bstop|converge|iterat|until|guarantee|停止|收敛|迭代|保证")
_KIND_OF_ERROR = "(?:absolute|relative) (?:error|tolerance)"
_SURELY_THE_JUDGES = re.compile(
    rf"(?i){_KIND_OF_ERROR}.*(?:accept|correct)|(?:accept|correct).*{_KIND_OF_ERROR}"
    r"|误差.*(?:正确|通过|即可)|允许.*误差"
)
_KINDS = {
    "abs_tol": r"(?i)\babs(?:olute)?\b(?!\()|绝对误差|绝对或|\batol|max\( ?1",
    "rel_tol": r"(?i)\brel(?:ative)?\b|相对|\brtol|\d ?%|max\( ?1",
}
_LONGEST_LINE = 3000


class Sentence(NamedTuple):
    line: int
    text: str


class Bound(NamedTuple):
    """An end is a number, another name, or unknown."""

    name: str
    low: Decimal | str | None
    high: Decimal | str
    is_open: tuple[bool, bool]
    sentence: Sentence


def _plain(text: str) -> str:
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _value(text: str) -> Decimal:
    digits = text.replace(" ", "").lstrip("+-")
    factor, _, power = digits.replace("x", "*").rpartition("*")
    base, _, exponent = power.partition("^")
    size = Decimal(factor or 1) * Decimal(base) ** int(exponent or 1)
    return -size if text.startswith("-") else size


def _sentences(lines: Sequence[Line]) -> Iterator[Sentence]:
    """A sentence goes on in the next line if that begins in lower case, or its own ends with a word."""
    joined: list[Line] = []
    for line in lines:
        text = line.text.strip()[:_LONGEST_LINE]
        last = joined[-1].text if joined else ""
        is_wrapped = len(last) in range(50, _LONGEST_LINE) and re.search(
            r"(?:[a-z]{2}|[,\uff0c一-鿿])$", last
        )
        is_wrapped = is_wrapped or (
            re.search("[a-z]{2}$", last[:_LONGEST_LINE]) and re.match("[a-z]{2,} [a-z]", text)
        )
        if is_wrapped and text and not re.match(r"[-*•#] ", text):
            joined[-1] = joined[-1]._replace(text=f"{last} {text}")
        else:
            joined.append(Line(line.number, text))
    for number, text in joined:
        if re.search(r"[^\d\s.+-]", text):
            parts = re.split(r"(?<=[^\d.]\.)\s+(?=[A-Z])|(?<=\d\.)\s+(?=[A-Z][a-z])|(?<=。)", text)
            yield from (
                Sentence(number, re.sub(r"^[-*•·] +", "", each.strip())) for each in parts if each.strip()
            )


def _bounds(sentence: Sentence) -> Iterator[Bound]:
    text = _plain(sentence.text)
    for limit in _limits(text):
        text = text.replace(limit[0], " ")
    for chain in _CHAIN.finditer(text):
        pieces = [each.strip() for each in re.split("([≤<])", chain[0])]
        ends = [_value(each) if re.fullmatch(_NUMBER, each) else each for each in pieces[::2]]
        for at, names in enumerate(ends[:-1]):
            high, is_open = ends[at + 1], (at > 0 and pieces[1] == "<", pieces[2 * at + 1] == "<")
            low = ends[0] if isinstance(ends[0], Decimal) else None
            if isinstance(names, str) and "|" in names and isinstance(high, Decimal):
                low, is_open = -high, (is_open[1], is_open[1])
            if isinstance(names, str) and (low is not None or isinstance(high, Decimal)):
                yield from (Bound(name, low, high, is_open, sentence) for name in re.findall(_NAME, names))
    for names, first, last in _RANGE.findall(text):
        yield from (
            Bound(name, _value(first), _value(last), (False, False), sentence)
            for name in re.findall(_NAME, names)
        )


def bounds_in(lines: Sequence[Line], input_format: Sequence[Line]) -> list[Bound]:
    """In the order in which the input's format names them. Of several for one name, the widest counts."""
    found: dict[str, Bound] = {}
    start = input_format[0].number if input_format else 0
    # What stands above the format is more often a step of the computation.
    for sentence in sorted(_sentences(lines), key=lambda each: each.line < start):
        for bound in _bounds(sentence):
            old = found.setdefault(bound.name, bound)
            if (
                sentence.line >= start
                and isinstance(old.high, Decimal)
                and isinstance(bound.high, Decimal)
                and bound.high > old.high
            ):
                found[bound.name] = bound
    text = " ".join(_plain(each.text) for each in _sentences(input_format))

    def place(bound: Bound) -> int:
        # The article is no name.
        mention = re.search(
            rf"(?<![A-Za-z']){re.escape(bound.name)}(?![A-Za-z]|(?<=[aA]) (?!and\b)[a-z]{{3}})", text
        )
        return mention.start() if mention else len(text)

    is_index = re.compile("[ij]").fullmatch
    return sorted((each for each in found.values() if not is_index(each.name)), key=place)


def _limits(text: str) -> list[re.Match[str]]:
    """The numbers that limit an error. A learning rate in the same sentence is none."""
    is_about_it = _ERROR.search(text) and (
        not _NOT_THE_JUDGES.search(text) or _SURELY_THE_JUDGES.search(text)
    )
    for pattern in _LIMITS if is_about_it else ():
        if found := [each for each in pattern.finditer(text) if 0 < _size(each) < 1]:
            return found
    return []


def _size(limit: re.Match[str]) -> float:
    return float(_value(limit["size"]) / (100 if limit["percent"] else 1))


def _tolerances(sentence: Sentence) -> dict[str, float]:
    text = _plain(sentence.text)
    sizes = list(map(_size, _limits(text)))
    kinds = sorted((found.start(), kind) for kind, word in _KINDS.items() if (found := re.search(word, text)))
    if len(sizes) == len(kinds):
        return {kind: size for (_, kind), size in zip(kinds, sizes, strict=True)}
    return dict.fromkeys([kind for _, kind in kinds] or ["abs_tol"], sizes[0]) if len(set(sizes)) == 1 else {}


class StatedTolerance(NamedTuple):
    values: dict[str, float]  # by "abs_tol" and "rel_tol"
    sentences: list[Sentence]
    unread: Sentence | None  # one that gives a tolerance in another form, or contradicts the first


def tolerance_in(lines: Sequence[Line]) -> StatedTolerance:
    values, sentences, vague = dict[str, float](), list[Sentence](), None
    for sentence in _sentences(lines):
        given = _tolerances(sentence)
        if any(values.get(kind, size) != size for kind, size in given.items()):
            return StatedTolerance({}, [], sentence)
        if given.keys() - values.keys():
            values |= given
            sentences.append(sentence)
        elif _SURELY_THE_JUDGES.search(sentence.text) or _limits(_plain(sentence.text)):
            vague = vague or sentence
    return StatedTolerance(values, sentences, None if values else vague)
