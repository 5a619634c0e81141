"""A statement's lines, in Markdown's terms, each with its number in the file."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from html.parser import HTMLParser
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from judge.errors import UsageError
from judge.files import label, read_text, require_text
from judge.statements.headings import heading_of

_MOST_CHARACTERS = 8 << 20
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"\u2212": "-", "\r": "\n", "\u2028": "\n", "\f": ""}
)
_MARKUP = re.compile(r"(?ims)^[ \t]*<(pre|table|h[1-6]|p|summary)\b.*?</\1>")
_BREAKING = frozenset({
    "p", "div", "br", "li", "tr", "ul", "ol", "dl", "dt", "dd", "hr", "section", "article", "blockquote",
    "summary", "details", "label", "header", "footer", "caption", "figcaption",
    "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
_UNSEEN = frozenset({"head", "script", "style", "button", "nav", "svg", "noscript", "template", "mrow"})
_UNSEEN_CLASS = re.compile(r"(?i)\b(?:katex-html|MathJax_Preview|gutter|linenos?|line-?number|copier)\b")
_EMPTY_TAGS = frozenset({"br", "hr", "img", "input", "meta", "link", "wbr"})
_PIPE_RULE = re.compile(r"\|?(?:\s*:?-+:?\s*\|)+\s*(?::?-+:?)?\s*")
FENCE = "```"


class Line(NamedTuple):
    number: int
    text: str


def fenced(lines: Sequence[Line], number: int) -> list[Line]:
    return [Line(number, FENCE), *lines, Line(lines[-1].number if lines else number, FENCE)]


def _kind(cell: Sequence[Line]) -> str | None:
    heading = heading_of(cell[0].text) if len(cell) == 1 else None
    return heading.kind if heading and heading.kind in ("input", "output") and not heading.rest else None


def _table(rows: Sequence[Sequence[list[Line]]]) -> Iterator[Line]:
    """Each cell of a sample becomes a block under its heading, which stands above it or before it."""
    columns: list[str | None] = []
    for row in rows:
        kinds = list(map(_kind, row))
        if {"input", "output"} <= set(kinds):
            columns = kinds
            continue
        labelled = [
            (kind, cell) for kind, cell in zip(columns or [None, *kinds], row, strict=False) if kind and cell
        ]
        for kind, cell in labelled:
            yield Line(cell[0].number, f"#### Sample {kind}")
            yield from cell if any(each.text == FENCE for each in cell) else fenced(cell, cell[0].number)
        if not labelled:
            yield from (line for cell in row for line in cell)


def _columns(lines: list[Line]) -> Iterator[Line]:
    """An input and its output may stand side by side in plain text, as in a PDF."""
    at = 0
    while at < len(lines):
        titles = re.fullmatch(r"( *\S.*?)  +(\S.*)", lines[at].text.rstrip()[:200])
        kinds = [_kind([Line(0, each)]) for each in titles.groups()] if titles else []
        rows = (
            list(takewhile(lambda each: each.text.strip(), islice(lines, at + 1, None)))
            if kinds == ["input", "output"]
            else []
        )
        edge = titles.start(2) if titles else 0
        if (
            rows
            and rows[0].text[edge:].strip()
            and not any(each.text[edge - 2 : edge].strip() for each in rows)
        ):
            halves = [
                [each._replace(text=each.text[part]) for each in (lines[at], *rows)]
                for part in (slice(edge), slice(edge, None))
            ]
            yield from _table([[each[:1] for each in halves], [each[1:] for each in halves]])
            at += len(rows)
        else:
            yield lines[at]
        at += 1


class _Page(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._before, self._text, self._start = first_line - 1, "", first_line
        self._unseen: list[str] = []  # the open tags, from the first that hides its content
        self._is_verbatim = False
        self._tables: list[tuple[list[Line], list[list[list[Line]]]]] = []

    def _end_line(self, *, even_empty: bool = False) -> None:
        if self._text.strip() or even_empty:
            self.lines.append(Line(self._start, self._text if self._is_verbatim else self._text.strip()))
        self._text, self._start = "", self._before + self.getpos()[0]

    def _add(self, text: str) -> None:
        self._end_line()
        self.lines.append(Line(self._start, text))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "body":
            self._unseen.clear()
        if tag == "script" and given.get("type", "").startswith("math/tex"):
            return
        if self._unseen or tag in _UNSEEN or _UNSEEN_CLASS.search(given.get("class", "")):
            self._unseen += [] if tag in _EMPTY_TAGS else [tag]
        elif tag in ("pre", "textarea"):
            self._add(FENCE)
            self._is_verbatim = True
        elif tag == "table":
            self._end_line()
            self._tables.append((self.lines, []))
        elif tag in ("tr", "td", "th") and self._tables:
            self._end_line()
            rows = self._tables[-1][1]
            rows += [[]] if tag == "tr" or not rows else []
            self.lines = []
            rows[-1] += [] if tag == "tr" else [self.lines]
        elif tag in _BREAKING:
            self._end_line(even_empty=tag == "br")
            self._text = f"{'#' * int(tag[1])} " if re.fullmatch("h[1-6]", tag) else ""
        else:
            self._text += {"sup": "^{", "sub": "_{"}.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            while tag in self._unseen and self._unseen.pop() != tag:
                pass
        elif tag in ("pre", "textarea") and self._is_verbatim:
            self._add(FENCE)
            self._is_verbatim = False
        elif tag == "table" and self._tables:
            self._end_line()
            self.lines, rows = self._tables.pop()
            self.lines += _table([row for row in rows if row])
        elif tag in _BREAKING and tag != "br":
            self._end_line()
            if tag != "div" and not self._is_verbatim and not self._tables:
                self._add("")
        elif tag in ("sup", "sub"):
            self._text += "}"

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        data = data.translate(_LOOKALIKES)
        first, *others = data.split("\n") if self._is_verbatim else [re.sub(r"\s+", " ", data)]
        if not self._text.strip():
            self._start = self._before + self.getpos()[0]
        self._text += first
        for offset, line in enumerate(others, 1):
            # Where each line is an element of its own, the breaks between those are only layout.
            self._end_line(even_empty=bool(data.strip()))
            self._text, self._start = line, self._start + offset


def _page_lines(text: str, first_line: int = 1) -> list[Line]:
    page = _Page(first_line)
    page.feed(f"{text}</pre></table><p>")
    return page.lines


def _pipe_tables(lines: list[Line]) -> Iterator[Line]:
    def cells(line: Line) -> list[list[Line]]:
        texts = re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|").removesuffix("|"))
        parts = (re.split(r"(?i)<br\s*/?>", each.replace("\\|", "|")) for each in texts)
        return [
            [Line(line.number, unescape(re.sub("`|</?(?:pre|code)>", "", each)).strip()) for each in part]
            for part in parts
        ]

    at = 0
    while at < len(lines):
        end = at + 2
        if end < len(lines) and "|" in lines[at].text and _PIPE_RULE.fullmatch(lines[at + 1].text.strip()):
            while end < len(lines) and "|" in lines[end].text:
                end += 1
            rows = [lines[at], *lines[at + 2 : end]]
            table = list(map(cells, rows))
            yield from (
                _table(table) if any(_kind(cell) == "output" for row in table for cell in row) else rows
            )
            at = end
        else:
            yield lines[at]
            at += 1


def _text_lines(text: str) -> Iterator[Line]:
    """Markdown may hold pieces of HTML."""
    at, number, is_fenced = 0, 1, False
    for match in (*_MARKUP.finditer(text), None):
        plain = text[at : match.start() if match else None].split("\n")
        for offset, line in enumerate(plain):
            is_fenced ^= line.lstrip().startswith((FENCE, "~~~"))
            unquoted = line if is_fenced else re.sub(r"^ {0,3}>( |$)", "", line)
            yield Line(number + offset, unquoted.replace("&nbsp;", " "))
        if match:
            yield from _page_lines(match[0], number := number + len(plain) - 1)
            at, number = match.end(), number + match[0].count("\n")


def lines_of(path: Path) -> list[Line]:
    text = read_text(path)
    require_text(path, text)
    if len(text) > _MOST_CHARACTERS:
        raise UsageError(
            f"{label(path)} is too long for a statement: the limit is {_MOST_CHARACTERS:,} characters"
        )
    text = text.translate(_LOOKALIKES)
    is_page = path.suffix.lower() in (".html", ".htm") or re.match(r"(?i)\s*<(!doctype|html)", text)
    lines = _page_lines(text) if is_page else _pipe_tables(list(_columns(list(_text_lines(text)))))
    return [Line(number, each.rstrip()) for number, each in lines]
