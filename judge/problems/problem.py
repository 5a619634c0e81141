"""A problem: its input, its formula and its output."""

import inspect
import math
import os
import re
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from judge.errors import AuthorError
from judge.files import checksum
from judge.numerics.precisions import PRECISIONS, Precision
from judge.problems.dependencies import Dependencies
from judge.problems.fields import InputField, Int, NumberField, OutputField, Real, Word, dimensions, names_in
from judge.problems.formats import FREE_TEXT, Format, Layout, Parser, Text

# Replaces named values of the formula. Each function's parameters name fields or other values.
Replacements = Mapping[str, Callable[..., Any]]


SPELLINGS = ("exponents", "negative-zero", "long-numbers", "layout", "order")
DRAFT_MARK = "# DRAFT:"
_DRAFT_LINE = re.compile(f"^{DRAFT_MARK}.*\n?", re.MULTILINE)
_UNSET: Any = None
# How a program prints is a habit and no rule, and tracing it takes far longer than a formula does.
_FORMULA_DEFAULTS = {"ties": "away", "negative_zero": "forbidden", "generate_up_to": 1 << 17}
_PROGRAM_DEFAULTS = {"ties": "either", "negative_zero": "allowed", "generate_up_to": 1 << 9}


class Mistake:
    """A known mistake: a stable ID, one sentence of advice, and the named values that it changes."""

    def __init__(self, id: str, advice: str, /, **changes: Callable[..., Any]) -> None:
        if not changes or not all(map(callable, changes.values())):
            raise AuthorError(f"the mistake {id!r} must change a named value, as in y=lambda x: 2 * x")
        self.id = id
        self.advice = advice
        self.changes: Replacements = changes


def _holds_functions(value: object) -> bool:
    return isinstance(value, Mapping) and all(map(callable, value.values()))


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """What `references/NAME.py` assigns to `problem`. docs/problems.md describes each option."""

    input: Format = FREE_TEXT
    formula: Callable[[Any], Mapping[str, Any]] = _UNSET
    output: Layout = _UNSET
    # In place of those two: a file, from the reference's folder. docs/programs.md describes these.
    program: str | None = None
    generator: str | None = None
    python: str | None = None
    traced: bool = True
    equal_sums_tie: bool = False
    abs_tol: float = 0
    rel_tol: float = 0
    constraints: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    spellings: Sequence[str] = ()
    ties: typing.Literal["away", "even", "either"] = _UNSET
    negative_zero: typing.Literal["forbidden", "allowed"] = _UNSET
    precision: Precision = "float64"
    forms: Sequence[Replacements] = ()
    mistakes: Sequence[Mistake] = ()
    advisory: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    generate_up_to: int = _UNSET
    time_limit: float = 2.0
    memory_limit: int = 512
    # Set when the problem is loaded from a workspace.
    path: Path = field(default=Path("problem.py"), init=False)
    workspace: Path = field(default=Path(), init=False)
    chosen_python: str | None = field(default=None, init=False)  # by --python
    source: str = field(default="", init=False, repr=False)
    dependencies: Dependencies = field(default=(), init=False, repr=False)

    def __post_init__(self) -> None:
        for option, default in (_PROGRAM_DEFAULTS if self.program else _FORMULA_DEFAULTS).items():
            vars(self)[option] = default if getattr(self, option) is _UNSET else getattr(self, option)
        choices = {"ties": ("away", "even", "either"), "negative_zero": ("forbidden", "allowed")}
        for option, allowed in {**choices, "precision": PRECISIONS}.items():
            if getattr(self, option) not in allowed:
                raise AuthorError(f"{option} is one of {', '.join(allowed)}, not {getattr(self, option)!r}")
        if not isinstance(self.input, Format):
            raise AuthorError("the input is a Text(Line(...)), a Json(...), a Literal(...) or a Parser(...)")
        if not all(isinstance(each, str | None) for each in (self.program, self.generator)):
            raise AuthorError('program and generator each name a file, as in program="kmeans/brute.py"')
        if not isinstance(self.python, str | None):
            raise AuthorError('python names an interpreter, as in python=".venv/bin/python"')
        if self.program:
            self._check_program()
        else:
            self._check_formula()
        lines = self.input.lines if isinstance(self.input, Text) else ()
        items = [*self.input.written, *(item for line in lines for item in line.items)]
        if not all(isinstance(each, Int | Real | Word) for each in items):
            raise AuthorError("an input holds Int, Real and Word fields")
        if not all(isinstance(each, Int) for each in self.input.implied):
            raise AuthorError("implied sizes are Int fields")
        self._check_spellings()
        self._check_functions()
        self._check_limits()
        self._check_names()

    def _check_program(self) -> None:
        if (self.formula, self.output) != (_UNSET, _UNSET) or self.forms or self.mistakes or self.advisory:
            raise AuthorError("a program takes the place of formula, output, forms, mistakes and advisory")
        for tolerance in (self.abs_tol, self.rel_tol):
            if not isinstance(tolerance, int | float) or not 0 <= tolerance < 1e300:
                raise AuthorError(f"a tolerance is a number, 0 or more, not {tolerance!r}")

    def _check_formula(self) -> None:
        if self.input is FREE_TEXT or self.formula is _UNSET:
            raise AuthorError("a problem needs input, formula and output, or else a program")
        if not self.traced or self.equal_sums_tie or self.abs_tol or self.rel_tol:
            raise AuthorError(
                "traced, equal_sums_tie and tolerances are for a program. A Float field has its own"
            )
        if not isinstance(self.output, Layout):
            raise AuthorError("input and output are each a Text(Line(...)), a Json(...) or a Literal(...)")
        if not all(isinstance(each, OutputField) for each in self.output.written):
            raise AuthorError(
                "an output holds Fixed, Float and Word fields; Fixed(name, 0) prints an integer"
            )
        if not self.printed:
            raise AuthorError("an output needs at least one field")
        try:
            inspect.signature(self.formula).bind("case")
        except TypeError:
            raise AuthorError("the formula is a function of the whole input: `def formula(case):`") from None

    def _check_spellings(self) -> None:
        if not isinstance(self.spellings, list | tuple) or not all(
            each in SPELLINGS for each in self.spellings
        ):
            raise AuthorError(f"spellings lists some of {', '.join(SPELLINGS)}, not {self.spellings!r}")
        if "order" in self.spellings and getattr(self.input, "layout", None) != "object":
            raise AuthorError("only the keys of a Json or a Literal object can come in another order")

    def _check_functions(self) -> None:
        for option in ("constraints", "advisory"):
            if not _holds_functions(getattr(self, option)):
                raise AuthorError(
                    f'{option} maps sentences to functions: {{"n is even": lambda n: n % 2 == 0}}'
                )
        if not isinstance(self.forms, Sequence) or not all(map(_holds_functions, self.forms)):
            raise AuthorError('forms is a list of replacements: [{"y": lambda x, n: x * (1 / n)}]')
        if not isinstance(self.mistakes, Sequence) or not all(isinstance(m, Mistake) for m in self.mistakes):
            raise AuthorError("mistakes is a list of Mistake(id, advice, name=function)")

    def _check_limits(self) -> None:
        for option, kind in (("time_limit", int | float), ("memory_limit", int), ("generate_up_to", int)):
            value = getattr(self, option)
            if not isinstance(value, kind) or not 0 < value < math.inf:
                raise AuthorError(
                    f"{option} is a {'whole number' if kind is int else 'number'} above 0, not {value!r}"
                )

    def _check_names(self) -> None:
        earlier: dict[str, InputField] = {}
        for each in self.fields:
            sizes = [name for size in dimensions(each.shape) for name in names_in(size)]
            for name in (*sizes, *names_in(each.low), *names_in(each.high)):
                if name not in earlier:
                    raise AuthorError(
                        f"{each.name} refers to {name!r}, which is no earlier field. Declare it first; for "
                        "arithmetic, write a function such as `lambda n: n + 1`"
                    )
            for name in sizes:
                if not isinstance(earlier[name], Int) or dimensions(earlier[name].shape):
                    raise AuthorError(f"{name} is in the shape of {each.name}, so it must be a single Int")
            if earlier.setdefault(each.name, each) is not each:
                raise AuthorError(f"two fields are named {each.name}")
        axes = [size for each in self.input.written for size in dimensions(getattr(each, "shape", ()))]
        for each in self.input.implied:
            if each.name not in axes:
                raise AuthorError(f"{each.name} is implied, so some shape or repeat must name it")
        for rule, test in self.constraints.items():
            if not set(names_in(test)) <= earlier.keys():
                raise AuthorError(f"the constraint {rule!r} must be a function whose parameters name fields")

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def program_path(self) -> Path:
        return self.path.parent / (self.program or "")

    @property
    def generator_path(self) -> Path:
        return self.path.parent / (self.generator or "")

    @cached_property
    def _generator_text(self) -> str:
        path = Path(os.path.normpath(self.generator_path))
        return dict(self.dependencies).get(path, "") if self.generator else ""

    @cached_property
    def has_draft(self) -> bool:
        """Whether its generator is still marked as one, so that its inputs may be illegal."""
        return bool(_DRAFT_LINE.search(self._generator_text))

    @cached_property
    def draft_checksum(self) -> str:
        return checksum(_DRAFT_LINE.sub("", self._generator_text).strip())

    @property
    def is_traced(self) -> bool:
        return self.traced and self.program_path.suffix.lower() == ".py"

    @property
    def has_fields(self) -> bool:
        """Or else its inputs are known only as text."""
        return not isinstance(self.input, Parser)

    @cached_property
    def checksum(self) -> str:
        """Of the reference, with the modules and the data that it uses."""
        return checksum(self.source, *(text for _, text in self.dependencies))

    @cached_property
    def fields(self) -> list[InputField]:
        """The input's fields, each after those that its shape and bounds depend on."""
        return [
            each for each in (*self.input.implied, *self.input.written) if not isinstance(each, NumberField)
        ]

    @cached_property
    def printed(self) -> list[OutputField]:
        return [] if self.program else [each for each in self.output.written if isinstance(each, OutputField)]

    @cached_property
    def sizes(self) -> list[Int]:
        """The fields that shapes depend on."""
        used = {name for each in self.fields for size in dimensions(each.shape) for name in names_in(size)}
        return [each for each in self.fields if isinstance(each, Int) and each.name in used]
