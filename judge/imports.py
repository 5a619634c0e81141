"""Read what a Python source imports. Patterns, unlike `ast`, also work on another version's syntax."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_IMPORTS = re.compile(
    r"""
    (?:^|[;:]) [ \t\f]* (?:lazy[ \t]+)?
    (?: import[ \t]+ (?P<modules>[^#;\n]+)
      | from\b[ \t]* (?P<package>[\w.]+) [ \t]*\bimport\b[ \t]* (?P<names>\([^)]*\)|[^#;\n]+) )
    | \b(?:import_module|__import__)\(\s*["'] (?P<named>[\w.]+) ["']
    """,
    re.MULTILINE | re.VERBOSE,
)


class Import(NamedTuple):
    module: str  # that of a relative import starts with dots
    member: str = ""  # what `from` takes out of it
    alias: str = ""


def imports_in(text: str) -> Iterator[Import]:
    """In the order of the text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\\\n", " ")
    for match in _IMPORTS.finditer(text):
        listed = match["modules"] or match["named"] or re.sub(r"#.*|[()]", "", match["names"])
        for item in listed.split(","):
            if words := re.match(r"\s*([\w.]+|\*)(?:\s+as\s+(\w+))?", item):
                name, alias = words[1], words[2] or ""
                yield Import(match["package"], name, alias) if match["package"] else Import(name, "", alias)


def top_level_names(text: str) -> set[str]:
    return {each.module.partition(".")[0] for each in imports_in(text)} - {""}


def imported_files(text: str, file: Path, root: Path) -> Iterator[Path]:
    """Yield the paths that the imports may stand for, with `root` on the search path."""
    for module, member, _ in imports_in(text):
        dots = len(module) - len(module.lstrip("."))
        folder = file.parent.joinpath(*[".."] * (dots - 1)) if dots else root
        for part in filter(None, [*module.split("."), member]):
            if part == "*":  # a package's __all__ may name any of its modules
                yield from sorted(folder.glob("*.py")) if (folder / "__init__.py").is_file() else ()
                break
            yield folder / f"{part}.py"
            folder /= part
            yield folder / "__init__.py"
