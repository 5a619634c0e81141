"""What a `Parser`'s function is given. One function serves twice: to read an input, and to draw one."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from judge.errors import InputError
from judge.problems.author_errors import LocatedError, blamed_on, first_line
from judge.problems.case import CellError, shorten
from judge.problems.fields import Int, Real, Word
from judge.problems.formats import Parser
from judge.problems.problem import Problem
from judge.problems.tokens import look_alike, read_cells
from judge.recording.recorder import INTEGER, PICK, REAL, SIZE, Forced, Recorder
from judge.text import plural

_BLANKS = re.compile(r"[^\S\n]*")
_TOKEN = re.compile(r"""[^\s,;:()\[\]{}"'|=]+""")
_SPACE = re.compile(r"\s*")
_CLEAN = {Int: re.compile(r"-?[0-9]{1,30}"), Real: re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")}
# Any word is legal where no choices are given. So many are drawn, which lets them recur.
FREE_WORDS = ("a", "b", "c", "aa", "ab", "ba", "bc", "cc", "abc", "word", "z", "zz")


class DeclaredNumber(NamedTuple):
    """A declared number, with its bounds as Decimals."""

    field: Int | Real
    kind: str
    low: Decimal
    high: Decimal
    decimals: int | None


@lru_cache(maxsize=1024, typed=True)
def _declared(kind: str, name: str, low: Any, high: Any, decimals: int | None = 0) -> DeclaredNumber:
    field = Real(name, low, high, decimals=decimals) if kind == REAL else Int(name, low, high)
    return DeclaredNumber(field, kind, Decimal(str(low)), Decimal(str(high)), decimals)


class Walker:
    """The methods without an underscore are public. It writes down what it meets, in the clean form."""

    def __init__(self, forced: Forced | None = None) -> None:
        self.recorder = Recorder(forced)
        self.reals: list[tuple[int, int, DeclaredNumber]] = []  # where each stands in the text
        self.result: Any = None
        self._pieces: list[str] = []
        self._length = self._row = self._depth = 0
        self._follows_a_value = False

    @property
    def written(self) -> str:
        text = "".join(self._pieces)
        return text if text.endswith("\n") else f"{text}\n"

    def integer(self, name: str, low: int, high: int) -> int:
        return int(self._number(_declared(INTEGER, name, low, high)))

    def size(self, name: str, low: int, high: int) -> int:
        """An integer that counts something, and so is mostly drawn small."""
        return int(self._number(_declared(SIZE, name, low, high)))

    def real(self, name: str, low: Any, high: Any, *, decimals: int | None = None) -> Decimal:
        token = self._number(number := _declared(REAL, name, low, high, decimals))
        self.reals.append((self._length - len(token), self._length, number))
        return Decimal(token)

    def word(self, name: str, choices: Sequence[str] | None = None) -> str:
        """One of the choices, or any word."""
        choices = choices and Word(name, list(choices)).choices
        word, options = self._word(f"{PICK} {name}", name, choices), list(choices or FREE_WORDS)
        self._note(f"{PICK} {name}", PICK, options.index(word) if word in options else 0, 0, len(options) - 1)
        self._write(word, is_value=True)
        return word

    def text(self, text: str) -> None:
        """Signs or words that must stand here."""
        self._expect(text)
        self._write(text, is_value=text.isalnum())

    def line_end(self) -> None:
        self.text("\n")

    def maybe(self, text: str) -> bool:
        """Whether this text stands here, such as `null`."""
        found = self._is_there(f"maybe {text}", text)
        self._note(f"maybe {text}", PICK, int(found), 0, 1)
        if found:
            self.text(text)
        return found

    def many(
        self, item: Callable[[], Any], low: int, high: int, *, separator: str = " ", brackets: str = ""
    ) -> list[Any]:
        """From `low` to `high` items, whose number is not written."""
        opening, closing = brackets[:1], brackets[1:]
        self.text(opening)
        items: list[Any] = []
        self._depth += 1
        site = f"list {self._depth} {opening}{separator}"
        goes_on = self._counter(site, low, high, separator, closing)
        while goes_on(len(items)):
            if len(items) >= high:
                self.require(False, f"this list has at most {plural(high, 'item')}")
            self.text(separator if items else "")
            items.append(item())
        self.require(len(items) >= low, f"this list has at least {plural(low, 'item')}")
        self._depth -= 1
        self._note(site, SIZE, len(items), low, high)
        self.text(closing)
        return items

    def require(self, holds: object, rule: str) -> None:
        if not holds:
            raise self._fault(f"the input breaks the rule that {rule}")

    def rest(self) -> str:
        """All the text that is left, for a parser of one's own. No input can be drawn through it."""
        raise NotImplementedError

    def _number(self, number: DeclaredNumber) -> str:
        (field, kind, low, high, most), site = number, f"{number.kind} {number.field.name}"
        token = self._digits(site, number)
        if not low <= (value := Decimal(token)) <= high:
            cause = f"{shorten(token)} is out of bounds: it must lie between {field.low} and {field.high}"
            raise self._fault(f"{field.name}: {cause}")
        if most is not None and len(token.partition(".")[2].rstrip("0")) > most:
            raise self._fault(f"{field.name}: {shorten(token)} has more than {plural(most, 'decimal')}")
        self._note(site, kind, value, low, high, most)
        self._write(token, is_value=True)
        return token

    def _note(self, site: str, kind: str, value: Any, low: Any, high: Any, decimals: int | None = 0) -> None:
        self.recorder.note(site, kind, value, low, high, decimals).rows.append(self._row)

    def _write(self, text: str, *, is_value: bool) -> None:
        if text:
            self._pieces.append(f" {text}" if is_value and self._follows_a_value else text)
            self._length, self._follows_a_value = self._length + len(self._pieces[-1]), is_value
            self._row += not is_value and any(sign in text for sign in "\n;])")

    def _fault(self, cause: str) -> InputError:
        return InputError(cause)

    def _digits(self, site: str, number: DeclaredNumber) -> str:
        raise NotImplementedError

    def _word(self, site: str, name: str, choices: Sequence[str] | None) -> str:
        raise NotImplementedError

    def _is_there(self, site: str, text: str) -> bool:
        raise NotImplementedError

    def _counter(self, site: str, low: int, high: int, separator: str, closing: str) -> Callable[[int], bool]:
        """Tells from the number of items so far whether another follows."""
        raise NotImplementedError

    def _expect(self, text: str) -> None:
        """Only a reader can find something else."""

    def finish(self) -> None:
        """Only a reader can have text left."""


class Reader(Walker):
    """Blanks, blank lines and the kind of line end do not matter."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text, self._at = re.sub(r"\r\n?", "\n", text), 0
        self._is_on_a_line = False  # something of it has been read

    def rest(self) -> str:
        text, self._at = self._text[self._at :], len(self._text)
        if "\0" in text or "\ufffd" in text:
            self._at -= len(text) - re.search("[\0\ufffd]", text).start()  # type: ignore[union-attr]
            raise self._fault("this is not text. Save the file as UTF-8, or as UTF-16 with a byte-order mark")
        self._write(text, is_value=False)
        return text

    def finish(self) -> None:
        self._at = self._skipped(_SPACE)
        if self._at < len(self._text):
            raise self._fault(f"the input should end here, but goes on with {self._found()}")

    def _skipped(self, pattern: re.Pattern[str] | None = None) -> int:
        pattern = pattern or (_BLANKS if self._is_on_a_line else _SPACE)
        return pattern.match(self._text, self._at).end()  # type: ignore[union-attr]

    def _found(self) -> str:
        ahead = self._text[self._skipped() :][:60].partition("\n")[0].rstrip()
        alike = look_alike(ahead[:1])
        return f"{shorten(ahead)!r}{alike and f': {alike}'}" if ahead else "the end of the line"

    def _fault(self, cause: str) -> InputError:
        return InputError(f"line {self._text.count(chr(10), 0, self._skipped()) + 1}: {cause}")

    def _token(self, name: str) -> str:
        if not (match := _TOKEN.match(self._text, self._skipped())):
            raise self._fault(f"expected {name}, found {self._found()}")
        self._at, self._is_on_a_line = match.end(), True
        return match[0]

    def _digits(self, site: str, number: DeclaredNumber) -> str:
        token = self._token(number.field.name)
        if _CLEAN[type(number.field)].fullmatch(token):
            return token
        try:
            return str(read_cells(number.field, [token], ()).tokens.item())
        except CellError as error:
            raise self._fault(str(error)) from None

    def _word(self, site: str, name: str, choices: Sequence[str] | None) -> str:
        word = self._token(name)
        if choices and word not in choices:
            raise self._fault(f"{name}: {shorten(word)!r} is not one of {', '.join(choices)}")
        return word

    def _matched(self, text: str) -> re.Match[str] | None:
        return _pattern_of(text).match(self._text, self._skipped(_BLANKS if text == "\n" else None))

    def _is_there(self, site: str, text: str) -> bool:
        return self._is_next(text)

    def _is_next(self, text: str) -> bool:
        return bool(self._matched(text))

    def _expect(self, text: str) -> None:
        if not (match := self._matched(text)):
            wanted = "the end of the line" if text == "\n" else repr(text.strip())
            raise self._fault(f"expected {wanted}, found {self._found()}")
        if text.strip(" "):
            self._at, self._is_on_a_line = match.end(), not text.rstrip(" ").endswith("\n")

    def _counter(self, site: str, low: int, high: int, separator: str, closing: str) -> Callable[[int], bool]:
        def goes_on(count: int) -> bool:
            if self._skipped(_SPACE) == len(self._text) or (closing and self._is_next(closing)):
                return False
            if count and separator.strip(" "):
                return self._is_next(separator)
            return bool(closing) or (not count and low > 0) or not self._is_next("\n")

        return goes_on


@lru_cache(maxsize=256)
def _pattern_of(text: str) -> re.Pattern[str]:
    signs = (r"(\n|\Z)" if each == "\n" else re.escape(each) for each in re.findall(r"\w+|\n|\S", text))
    return re.compile(_BLANKS.pattern.join(signs) + (r"\b" if text[-1:].isalnum() else ""))


W = TypeVar("W", bound=Walker)


def walk(problem: Problem, walker: W) -> W:
    assert isinstance(problem.input, Parser)
    try:
        with blamed_on(problem.path, first_line(problem.input.function)):
            walker.result = problem.input.function(walker)
    except LocatedError as error:
        # A parser of one's own refuses an input with ValueError, as int() and json.loads do.
        if isinstance(error.__cause__, InputError | ValueError):
            raise InputError(str(error.__cause__)) from None
        raise
    walker.finish()
    return walker
