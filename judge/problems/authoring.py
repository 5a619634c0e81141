"""Running an author's code, so that a mistake in it is reported with its file and line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from judge.errors import AuthorError, JudgeFault
from judge.files import checksum, label
from judge.numerics import functions


class LocatedError(AuthorError):
    """Already names its place."""


@contextmanager
def blamed_on(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Turn whatever is raised into an AuthorError at the deepest line of `path`, or else at `line`."""
    try:
        yield
    except (LocatedError, JudgeFault):
        raise
    except (Exception, SystemExit) as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)]
        line, code = (frames[-1].lineno, frames[-1].line) if frames else (line, None)
        cause = (
            str(error) if isinstance(error, AuthorError) else f"{type(error).__name__}: {error}{_fix(error)}"
        )
        if isinstance(error, SyntaxError) and error.filename == str(path):
            line, cause = error.lineno, f"SyntaxError: {error.msg}"
        place = label(Path(path)) + (f", line {line}" if line else "")
        raise LocatedError(f"{place}: {cause}" + (f"\n    {code}" if code else "")) from error


def _fix(error: BaseException) -> str:
    """Advice for those of Python's own errors that have a usual cause here."""
    if isinstance(error, NameError) and error.name in functions.__all__:
        return f". Add `from judge import {error.name}`"
    if isinstance(error, AttributeError) and type(error.obj).__name__ == "Array":
        return ". Write it with the operations in docs/formulas.md"
    if isinstance(error, ValueError) and "truth value of an array" in str(error):
        return ". Join conditions on arrays with & and |"
    return ""


def first_line(function: object) -> int | None:
    return getattr(getattr(function, "__code__", None), "co_firstlineno", None)


def run_module(path: Path, source: str) -> ModuleType:
    module = ModuleType(f"_judge_workspace_{checksum(str(path), source)[:16]}")
    module.__file__ = str(path)
    # dataclasses looks its class's module up by name.
    sys.modules[module.__name__] = module
    with blamed_on(path):
        exec(compile(source, path, "exec"), vars(module))
    return module
