"""Finding a problem's files: in the current folder first, then among the built-in ones."""

import difflib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from judge.errors import AuthorError, UsageError
from judge.files import label, read_text
from judge.imports import top_level_names
from judge.problems.dependencies import Dependencies, dependencies_of
from judge.problems.loader import run_module
from judge.problems.problem import Problem

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the built-in workspace inside the package; in a clone it is the repository.
BUILT_IN = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_COMMENTS = re.compile(r"#\s.*|^\s*//.*|(?<=[;{}])\s*//.*|/\*(?s:.*?)\*/", re.MULTILINE)
_ASSIGNS_PROBLEM = re.compile(r"^problem\b.*=", re.MULTILINE)


def is_example(name: str) -> bool:
    """Whether it names a built-in problem whose reference is a program. Users copy those, names and all."""
    return bool(NAME.fullmatch(name)) and (BUILT_IN / "references" / name).is_dir()


@dataclass(frozen=True)
class Workspace:
    root: Path
    python: str | None = None  # the user's choice, for references and generators

    @property
    def roots(self) -> tuple[Path, ...]:
        return (self.root,) if self.root.resolve() == BUILT_IN else (self.root, BUILT_IN)

    def roots_for(self, name: str) -> tuple[Path, ...]:
        """A built-in example lends nothing to a user's own problem that happens to have its name."""
        is_unrelated = is_example(name) and (self.root / f"references/{name}.py").exists()
        return (self.root,) if is_unrelated else self.roots

    def find(self, relative: str) -> Path | None:
        roots = self.roots_for(Path(relative.split("/")[1]).stem)
        return next((root / relative for root in roots if (root / relative).exists()), None)

    def own_names(self, root: Path | None = None) -> list[str]:
        paths = sorted(((root or self.root) / "references").glob("*.py"))
        texts = {path.stem: read_text(path) for path in paths if NAME.fullmatch(path.stem)}
        imported = {name: top_level_names(text) & texts.keys() - {name} for name, text in texts.items()}
        helpers = set[str]().union(*imported.values())

        def is_problem(name: str) -> bool:
            # A folder called references may well hold something else.
            builds_one = any("Problem" in texts[each] for each in (name, *imported[name]))
            is_plain = name not in helpers and "Problem" in texts[name]
            return is_plain or (builds_one and bool(_ASSIGNS_PROBLEM.search(texts[name])))

        return list(filter(is_problem, texts))

    def names(self) -> list[str]:
        return sorted({name for root in self.roots for name in self.own_names(root)})

    def problem(self, name: str) -> Problem:
        path = self.find(f"references/{name}.py") if NAME.fullmatch(name) else None
        if path is None:
            close = difflib.get_close_matches(name.lower(), self.names(), 1)
            hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(self.names())}."
            raise UsageError(f"no problem is named {name!r}, in ./references or built in. {hint}")
        source = read_text(path)
        return load_problem(path, source, self, dependencies_of(path, source))

    def chosen(self, names: Sequence[str] | None) -> list[Problem]:
        """The named problems; by default the workspace's own, or else the built-in ones."""
        return [self.problem(name) for name in dict.fromkeys(names or self.own_names() or self.names())]

    def solutions(self, name: str, kind: str) -> list[Path]:
        """The programs kept as "accepted" or "wrong"."""
        folder = self.find(f"solutions/{name}/{kind}")
        paths = sorted(folder.iterdir()) if folder and folder.is_dir() else []
        return [path for path in paths if path.is_file() and not path.name.startswith(".")]


def program_source(program: str, generator: str | None = None, /, **options: object) -> str:
    """The text of a problem whose reference is a program."""
    given = {"program": program, "generator": generator, **options}
    spelled = {
        name: json.dumps(v, ensure_ascii=False) if isinstance(v, str) else v
        for name, v in given.items()
        if v or v is False
    }
    lines = "".join(f"    {name}={value},\n" for name, value in spelled.items())
    return f"from judge import Problem\n\nproblem = Problem(\n{lines})\n"


def precision_of(program: Path) -> str | None:
    """A program that holds its numbers in float32 could not pass at float64 itself."""
    code = _COMMENTS.sub("", read_text(program))
    if program.suffix != ".py":
        return "float32" if re.search(r"\b(float|f32|float32|Float32Array)\b", code) else None
    has_default_tensors = "torch" in top_level_names(code) and not re.search("float64|double", code)
    return "float32" if has_default_tensors or re.search(r"\bfloat32\b", code) else None


def ad_hoc_problem(workspace: Workspace, program: Path, generator: Path | None, **options: object) -> Problem:
    """For --reference. It is named by the program's file, which no stored problem can be."""
    for path in filter(None, (program, generator)):
        read_text(path)
    whole = os.path.abspath(program)
    source = program_source(
        whole, os.path.abspath(generator) if generator else None, precision=precision_of(program), **options
    )
    path = Path(f"{whole}.py" if program.suffix else f"{whole}..py")
    return load_problem(path, source, workspace, dependencies_of(path, source))


@lru_cache(maxsize=64)
def load_problem(path: Path, source: str, workspace: Workspace, dependencies: Dependencies = ()) -> Problem:
    problem = getattr(run_module(path, source, dependencies), "problem", None)
    if not isinstance(problem, Problem):
        raise AuthorError(
            f"{label(path)} must assign `problem = Problem(input=..., formula=..., output=...)`"
        )
    vars(problem).update(path=path, source=source, dependencies=dependencies)
    vars(problem).update(workspace=workspace.root, chosen_python=workspace.python)
    return problem
