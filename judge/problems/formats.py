"""How fields are laid out as text: in lines, as JSON, or as Python literals."""

import typing
from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.errors import AuthorError
from judge.problems.fields import Dimensions, InputField, Int, NumberField, Word, check_shape, dimensions

Field = InputField | NumberField
Nesting = typing.Literal["object", "list", "lines"]


def _check_words(fields: Sequence[Field], signs: str) -> None:
    for field in fields:
        if isinstance(field, Word) and (clash := set("".join(field.choices)) & set(signs)):
            raise AuthorError(f"the words of {field.name} cannot hold {min(clash)!r}, which this format uses")


class Line:
    """Fields side by side, each with all its cells. `repeat` makes many lines, and gives each field
    leading axes of those sizes. In an output, a plain string is printed as it is.
    """

    def __init__(
        self, *items: Field | str, repeat: Dimensions = (), separator: str = " ", row_separator: str = "\n"
    ) -> None:
        if not items:
            raise AuthorError('a Line needs a field; for a blank line in an output, write Line("")')
        for item in items:
            if not isinstance(item, Field | str) or (isinstance(item, str) and "\n" in item):
                raise AuthorError(
                    f"a Line holds Int, Real, Word, Fixed or Float fields, or text for one line, not {item!r}"
                )
        check_shape("repeat", repeat)
        for each in (separator, row_separator):
            if not each or len(each.strip()) > 1 or each.strip().isalnum() or each.strip() in (".", "-", "+"):
                raise AuthorError(f"{each!r} cannot separate numbers: use blanks or one sign, such as ', '")
        if "\n" in separator:
            raise AuthorError("a line break cannot be the separator: give the Line a repeat instead")
        if row_separator != "\n" and (
            "\n" in row_separator or row_separator.strip() in ("", separator.strip())
        ):
            raise AuthorError(
                "row_separator is a line break alone, or another sign than the separator, such as ';'"
            )
        self.items = items
        self.repeat = dimensions(repeat)
        self.separator = separator
        self.row_separator = row_separator

    @property
    def fields(self) -> list[Field]:
        """The fields, with the repeat's axes in their shapes."""
        return [
            item
            if isinstance(item, NumberField)
            else replace(item, shape=self.repeat + dimensions(item.shape))
            for item in self.items
            if not isinstance(item, str)
        ]


class Text:
    """Lines of numbers. `implied` are sizes that are not written, but follow from the lines' lengths."""

    def __init__(self, *lines: Line, implied: Sequence[Int] = ()) -> None:
        if not lines or not all(isinstance(line, Line) for line in lines):
            raise AuthorError("Text holds lines: write Text(Line(field, ...), ...)")
        self.lines = lines
        self.implied = tuple(implied)
        self.written = [field for line in lines for field in line.fields]
        _check_words(self.written, self.marks)

    @property
    def marks(self) -> str:
        """The signs that separate an output's words, as blanks do."""
        texts = [item for line in self.lines for item in line.items if isinstance(item, str)]
        texts += [line.separator + line.row_separator for line in self.lines]
        return "".join(sorted({c for c in "".join(texts) if not c.isalnum() and c not in ".-+_ \t\n"}))


class Nested:
    quote: str

    def __init__(self, *fields: Field, implied: Sequence[Int] = (), layout: Nesting = "object") -> None:
        if not fields or not all(isinstance(field, Field) for field in fields):
            raise AuthorError(f"{type(self).__name__} holds Int, Real, Word, Fixed or Float fields")
        if layout not in typing.get_args(Nesting):
            raise AuthorError(f"layout is 'object', 'list' or 'lines', not {layout!r}")
        self.written = list(fields)
        self.implied = tuple(implied)
        self.layout = layout
        _check_words(fields, self.marks + "\\")

    @property
    def marks(self) -> str:
        return "[]{},:" + self.quote

    def join(self, values: Sequence[str]) -> str:
        """Wrap the fields' spelled values into the whole text."""
        if self.layout == "lines":
            return "".join(f"{value}\n" for value in values)
        if self.layout == "list":
            return f"[{', '.join(values)}]\n"
        pairs = zip(self.written, values, strict=True)
        return (
            "{"
            + ", ".join(f"{self.quote}{field.name}{self.quote}: {value}" for field, value in pairs)
            + "}\n"
        )


class Json(Nested):
    """Arrays as nested lists: under their names in an object, in one list, or each on its own line."""

    quote = '"'


class Literal(Nested):
    """As `Json`, in Python's syntax."""

    quote = "'"


class Parser:
    """An input that a function walks through, value by value. `parser.py` has what it is given."""

    written: Sequence[Field] = ()
    implied: Sequence[Int] = ()

    def __init__(self, function: Callable[[typing.Any], typing.Any]) -> None:
        if not callable(function):
            raise AuthorError("Parser takes a function of one argument, as in `def layout(read):`")
        self.function = function


FREE_TEXT = Parser(lambda read: read.rest())
Layout = Text | Nested
Format = Layout | Parser
