"""Running an author's code, so that a mistake in it is reported with its file and line."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import AuthorError, JudgeFault
from judge.files import label
from judge.numerics import functions

# The loader's name for the folder of an author's modules.
_PRIVATE_PACKAGE = re.compile(r"_judge_workspace_\w+\.")


class LocatedError(AuthorError):
    """Already names its place."""


@contextmanager
def blamed_on(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Turn whatever is raised into an AuthorError at the deepest line in `path`'s folder, or at `line`."""
    try:
        yield
    except (LocatedError, JudgeFault):
        raise
    except (Exception, SystemExit) as error:
        file = Path(path)
        frames = [
            each for each in traceback.extract_tb(error.__traceback__) if _is_authors(each.filename, path)
        ]
        code = None
        if frames:
            file, line, code = Path(frames[-1].filename), frames[-1].lineno, frames[-1].line
        cause = (
            str(error)
            if isinstance(error, AuthorError)
            else f"{type(error).__name__}: {_PRIVATE_PACKAGE.sub('', str(error))}{_fix(error)}"
        )
        if isinstance(error, SyntaxError) and error.filename and _is_authors(error.filename, path):
            file, line, code, cause = Path(error.filename), error.lineno, None, f"SyntaxError: {error.msg}"
        place = label(file) + (f", line {line}" if line else "")
        raise LocatedError(f"{place}: {cause}" + (f"\n    {code}" if code else "")) from error


def _is_authors(file: str, path: Path | str) -> bool:
    return file.endswith(".py") and Path(file).parent == Path(path).parent


def _fix(error: BaseException) -> str:
    """Advice for those of Python's own errors that have a usual cause here."""
    if isinstance(error, NameError) and error.name in functions.__all__:
        return f". Add `from judge import {error.name}`"
    if isinstance(error, AttributeError) and type(error.obj).__module__ == "judge.numerics.array":
        return ". Write it with the operations in docs/formulas.md"
    if isinstance(error, ValueError) and "truth value of an array" in str(error):
        return ". Join conditions on arrays with & and |"
    return ""


def first_line(function: object) -> int | None:
    return getattr(getattr(function, "__code__", None), "co_firstlineno", None)
