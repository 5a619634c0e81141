"""Finding the samples among a statement's lines. Where that takes a guess, it is an error with the line."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from judge.statements.headings import Heading, heading_of, is_debris, is_prose
from judge.statements.line_numbers import Doubtful, without_line_numbers
from judge.statements.lines import Line

_FENCE = re.compile(r"(\s*)(`{3,}|~{3,})([^`]*)")
_RULE = re.compile(r"\s*([-=_*─—])\1{2,}")
_NOTHING = re.compile(r"(?i)[(\uff08<]?(无|空|无输入|none|empty|no input)[)\uff09>]?")
_NUMBERS = re.compile(r"(?i)[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_LEADING_UP = {"Input": "input|stdin|输入", "Output": "outputs?|prints?|输出"}
_LABELLED = re.compile(rf"[a-z][a-z_ ]*[:= ] *(?:{_NUMBERS.pattern[4:]} *)+")
_REMARK = re.compile(r"\d +[(\uff08](?:[A-Za-z]{3,} |[一-鿿]).*[)\uff09]$")
_VERB = "(?: is| should be| must be|为|是|如下)?"
_FENCE_IT = "Put the sample between two lines of ```"


class Unclear(Exception):
    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


class FoundSample(NamedTuple):
    line: int
    input: str
    output: str


@dataclass
class _Section:
    """A heading, with all up to the next. A fenced block is a list within it."""

    line: int
    heading: Heading
    body: list[Line | list[Line]] = field(default_factory=list)


def _with_fences(lines: Sequence[Line]) -> Iterator[Line | list[Line]]:
    remaining = iter(lines)
    for line in remaining:
        if not (fence := _FENCE.fullmatch(line.text)):
            yield line
            continue
        indent, mark, language = fence.groups()
        inside = []
        for each in remaining:
            if each.text.strip().startswith(mark) and not each.text.strip().strip(mark[0]):
                break
            inside.append(each._replace(text=each.text.removeprefix(indent)))
        else:
            raise Unclear(line.number, f"the {mark} here is never closed")
        headings = [heading_of(each.text) for each in inside if each.text.strip()]
        if re.fullmatch(r"(in|out)put\d*", language.strip()):
            yield from (Line(line.number, f"Sample {language}"), inside)
        elif headings and headings[0] and any(each and each.kind == "output" for each in headings):
            yield from (*inside, Line(each.number, "# End"))  # the block holds the headings too
        else:
            yield inside


def _goes_on(section: _Section, line: Line) -> bool:
    """In an answer of labelled numbers, a label such as "limit" or "output" is no heading."""
    last = section.body[-1] if section.body and section.heading.kind == "output" else None
    return isinstance(last, Line) and all(_LABELLED.fullmatch(each.text) for each in (last, line))


def _sections(lines: Sequence[Line]) -> list[_Section]:
    sections = [_Section(1, Heading("other"))]
    for item in _with_fences(lines):
        if isinstance(item, Line) and not _goes_on(sections[-1], item) and (heading := heading_of(item.text)):
            rest: list[Line | list[Line]] = [Line(item.number, heading.rest)] if heading.rest else []
            sections.append(_Section(item.number, heading, rest))
        else:
            sections[-1].body.append(item)
    return sections


def _is_filler(item: Line | list[Line]) -> bool:
    return isinstance(item, Line) and (
        not item.text or is_debris(item.text) or bool(_RULE.fullmatch(item.text))
    )


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    """A page may have its "Copy" button inside the block, but other labels may well be data."""
    kept = [at for at, each in enumerate(lines) if each.text.strip() not in ("", "Copy", "复制")]
    return list(lines[kept[0] : kept[-1] + 1]) if kept else []


def _signs(lines: Sequence[Line]) -> set[str]:
    """The words and signs that stand beside the numbers."""
    return {each for line in lines for each in re.findall(r"\w+|\S", _NUMBERS.sub(" ", line.text))}


def _bare_block(lines: list[Line], known: set[str]) -> list[Line]:
    """It ends where an explanation begins. `known` are the words that the statement has put in quotes."""
    if lines[0].text.startswith(("    ", "\t")):
        return _trimmed(list(takewhile(lambda line: line.text[:1] in " \t", lines)))
    kept, signs = lines[:1], _signs(lines[:1])
    for line in lines[1:]:
        new = _signs([line]) - signs - known
        is_remark = bool(new) and is_prose(line.text) and not is_prose(kept[0].text)
        # A sentence with no number, directly below, may be one that a program prints.
        if line.text and (
            _is_filler(line) or (is_remark and (not kept[-1].text or _NUMBERS.search(line.text)))
        ):
            break
        is_formula = not signs and bool(re.search("[=$≈一-鿿]", "".join(new)))
        if is_remark or (new and (not kept[-1].text or is_formula)):
            raise Unclear(line.number, f"this may be part of the sample, or a remark on it. {_FENCE_IT}")
        kept.append(line)
        signs |= new
    return _trimmed(kept)


def _block(section: _Section, known: set[str]) -> list[str]:
    body = list(dropwhile(_is_filler, section.body))
    loose = [each for each in takewhile(lambda each: isinstance(each, Line), body) if isinstance(each, Line)]
    following = body[len(loose)] if len(loose) < len(body) else None
    # A gutter of line numbers, or a sentence that leads up to the block.
    leads_up = all(
        _is_filler(each) or each.text.strip().isdecimal() or each.text[-1] in ":\uff1a" for each in loose
    )
    if isinstance(following, list) and leads_up:
        lines = _trimmed(following)
        if isinstance(second := next(dropwhile(_is_filler, body[len(loose) + 1 :]), None), list):
            raise Unclear(
                second[0].number if second else section.line,
                "a second block follows the first under one heading",
            )
    elif loose:
        lines = _bare_block(loose, known)
        below = loose[loose.index(lines[-1]) + 1 :] if lines else []
        left = [each for each in below if not _is_filler(each)]
        is_gutter = [each.text.strip() for each in left[: len(lines)]] == [
            str(at + 1) for at in range(len(lines))
        ]
        # More numbers directly below show that what seemed to end the sample was part of it.
        adjoining = takewhile(lambda each: each.text, below)
        has_more = any(
            _NUMBERS.fullmatch(each.text.split()[0]) and not is_prose(each.text) for each in adjoining
        )
        has_text = section.heading.kind == "input" and not all(is_prose(each.text) for each in left)
        if (has_more or has_text) and not is_gutter:
            raise Unclear(left[0].number, f"this may or may not be part of the sample. {_FENCE_IT}")
        if remarked := next((each for each in lines if _REMARK.search(each.text)), None):
            raise Unclear(remarked.number, f"this line may end with a remark. {_FENCE_IT}, without it")
        lines = [
            each._replace(text=re.sub(r"^(\s*)`([^`]*)`$|\s*(?:<br\s*/?>|\\)$", r"\1\2", each.text))
            for each in lines
        ]
    else:
        raise Unclear(section.line, "nothing follows this heading")
    if cut := next(
        (
            each
            for each in lines
            if re.search(r"(^|\s)(\.{3}|…+|⋮|\\[lcv]?dots)(\s|$)", each.text)
            and re.search(r"\d", "".join(line.text for line in lines))
        ),
        None,
    ):
        raise Unclear(cut.number, "the sample is cut short here. Complete it, or delete it")
    texts = textwrap.dedent("\n".join(each.text for each in lines)).split("\n") if lines else []
    return (
        [] if len(texts) == 1 and section.heading.kind == "input" and _NOTHING.fullmatch(texts[0]) else texts
    )


def _describes(section: _Section) -> bool:
    """As the section on the input's format does."""
    first = next(dropwhile(_is_filler, section.body), None)
    if isinstance(first, list):
        return not any(re.search(r"(?<![\w{])\d", each.text) for each in first)
    return (
        first is None
        or is_prose(first.text)
        or "$" in first.text
        or not re.search(r"(?<![\w{])\d", first.text)
    )


def _sample_sections(sections: Sequence[_Section]) -> Iterator[_Section]:
    """A plain "Input" counts if a heading has announced samples, or if data follow it and its "Output"."""
    is_announced, is_open, last = False, False, None
    for before, section, after in zip(sections, sections[1:], [*sections[2:], sections[0]], strict=False):
        heading = section.heading
        is_announced |= heading.kind == "samples"
        if heading.kind == "columns" and not _describes(section):
            raise Unclear(
                section.line, "the input and the output stand side by side. Put one below the other"
            )
        if heading.kind == "input":
            is_first = before.heading.kind == "samples" and any(not _is_filler(each) for each in section.body)
            has_data = not _describes(section) and (
                is_announced or (after.heading.kind == "output" and not _describes(after))
            )
            follows_one = before is last and after.heading.kind == "output"
            is_open = heading.names_a_sample or bool(heading.number) or follows_one or is_first or has_data
        if (heading.kind in ("input", "output") and (is_open or heading.names_a_sample)) or (
            heading.kind == "output" and is_announced and not _describes(section)
        ):
            yield (last := section)
        is_open &= heading.kind != "output"


def _paired(sections: Sequence[_Section]) -> Iterator[tuple[_Section, _Section]]:
    waiting: list[_Section] = []
    for section in sections:
        if section.heading.kind == "input":
            waiting.append(section)
            continue
        numbers = ("", section.heading.number)
        fitting = [each for each in waiting if not section.heading.number or each.heading.number in numbers]
        if not fitting:
            raise Unclear(section.line, "this output has no input before it")
        if len(fitting) > 1:
            break
        waiting.remove(fitting[0])
        yield fitting[0], section
    if waiting:
        raise Unclear(waiting[0].line, "this input has no output after it")


def _sample_pairs(sections: Sequence[_Section]) -> list[tuple[_Section, _Section]]:
    def is_text(section: _Section) -> bool:
        first = next(dropwhile(_is_filler, section.body), None)
        is_plain = not section.heading.names_a_sample and not any(
            isinstance(each, list) for each in section.body
        )
        return is_plain and isinstance(first, Line) and is_prose(first.text)

    return [pair for pair in _paired(list(_sample_sections(sections))) if not all(map(is_text, pair))]


def _with_headings(lines: Sequence[Line]) -> Iterator[Line]:
    """For a statement that only has sentences such as "Given this input:" before its blocks."""
    filled = [each for each in lines if each.text]
    starts = {line for line, after in pairwise(filled) if after.text.startswith(("    ", "\t", "```", "~~~"))}
    for line in lines:
        ends = {kind: rf"(?i)(?:{words}){_VERB}[:\uff1a]?$" for kind, words in _LEADING_UP.items()}
        kinds = (kind for kind, end in ends.items() if line in starts and re.search(end, line.text))
        yield line._replace(text=next(kinds, line.text))


def _single_spaced(blocks: list[list[str]]) -> list[list[str]]:
    """Some pages paste with a blank line after every line."""
    is_doubled = all(not any(each[1::2]) for each in blocks)
    return [each[::2] for each in blocks] if is_doubled else blocks


def samples_in(lines: Sequence[Line]) -> tuple[list[FoundSample], bool]:
    """With whether line numbers were taken out."""
    sections = _sections(lines)
    pairs = _sample_pairs(sections) or _sample_pairs(_sections(list(_with_headings(lines))))
    if not pairs:
        line = next((each.line for each in sections if each.heading.kind == "samples"), None)
        raise Unclear(
            line, 'there is no sample. One needs two headings, such as "Sample Input" and "Sample Output"'
        )
    above = " ".join(each.text for each in lines if each.number < pairs[0][0].line)
    quoted = re.findall(r'[`"“「]([^`"“”「」]{1,30})[`"”」]|\b([A-Z]{2,})\b', above)
    known = _signs([Line(0, " ".join(each)) for each in quoted if not re.search("[=$]", each[0])])
    known |= _signs([each for each in lines if each.number > pairs[0][0].line and each.text in above])
    blocks = [_block(each, known) for pair in pairs for each in pair]
    if not any(isinstance(item, list) for pair in pairs for item in pair[0].body):
        blocks = _single_spaced(blocks)
    try:
        bare = without_line_numbers(blocks)
    except Doubtful:
        raise Unclear(
            pairs[0][0].line,
            "the samples may hold line numbers, or data that count from 1. Delete them if they are "
            "line numbers, or else put the samples in a folder as 1.in and 1.ans",
        ) from None
    texts = ["".join(f"{line}\n" for line in each) for each in bare or blocks]
    found: dict[str, FoundSample] = {}
    for (first, _), given, answer in zip(pairs, texts[::2], texts[1::2], strict=True):
        # A page may have each sample in two languages.
        if (same := found.setdefault(given, FoundSample(first.line, given, answer))).output != answer:
            raise Unclear(first.line, f"this input has another output on line {same.line}")
    return list(found.values()), bare is not None


def input_format(lines: Sequence[Line]) -> list[Line]:
    """From the first heading about the input on, or else all."""
    about = re.compile(
        r"(?i)^\W*(\w+[.、] *)?(input|输入)\s*"
        r"(format|specification|description|格式|描述|说明)?\W*([:\uff1a]|$)"
    )
    return list(dropwhile(lambda each: not about.match(each.text), lines)) or list(lines)
