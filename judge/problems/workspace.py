"""Finding a problem's files: in the current folder first, then among the built-in ones."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from judge.errors import AuthorError, UsageError
from judge.files import label, read_text
from judge.problems.authoring import run_module
from judge.problems.problem import Problem

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the built-in workspace inside the package; in a clone it is the repository.
BUILT_IN = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def roots(self) -> tuple[Path, ...]:
        return (self.root,) if self.root.resolve() == BUILT_IN else (self.root, BUILT_IN)

    def find(self, relative: str) -> Path | None:
        return next((root / relative for root in self.roots if (root / relative).exists()), None)

    def own_names(self, root: Path | None = None) -> list[str]:
        # A folder called references may well hold something else.
        paths = sorted(((root or self.root) / "references").glob("*.py"))
        return [path.stem for path in paths if NAME.fullmatch(path.stem) and "Problem" in read_text(path)]

    def names(self) -> list[str]:
        return sorted({name for root in self.roots for name in self.own_names(root)})

    def problem(self, name: str) -> Problem:
        path = self.find(f"references/{name}.py") if NAME.fullmatch(name) else None
        if path is None:
            close = difflib.get_close_matches(name.lower(), self.names(), 1)
            hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(self.names())}."
            raise UsageError(f"no problem is named {name!r}. {hint}")
        return load_problem(path, read_text(path), self.root)

    def chosen(self, names: Sequence[str] | None) -> list[Problem]:
        """The named problems; by default the workspace's own, or else the built-in ones."""
        return [self.problem(name) for name in dict.fromkeys(names or self.own_names() or self.names())]

    def solutions(self, name: str, kind: str) -> list[Path]:
        """The programs kept as "accepted" or "wrong"."""
        folder = self.find(f"solutions/{name}/{kind}")
        paths = sorted(folder.iterdir()) if folder and folder.is_dir() else []
        return [path for path in paths if path.is_file() and not path.name.startswith(".")]


@lru_cache(maxsize=64)
def load_problem(path: Path, source: str, workspace: Path) -> Problem:
    problem = getattr(run_module(path, source), "problem", None)
    if not isinstance(problem, Problem):
        raise AuthorError(
            f"{label(path)} must assign `problem = Problem(input=..., formula=..., output=...)`"
        )
    vars(problem).update(path=path, source=source, workspace=workspace)
    return problem
