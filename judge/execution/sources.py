"""Find the sibling files that a source imports, by reading its text.

Whatever is found here becomes readable to the solution. So only source files count, never data: an
`#include "1.ans"` finds nothing.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from pathlib import Path

from judge.errors import UsageError
from judge.execution import java
from judge.execution.languages import Language, language_of
from judge.files import read_bytes
from judge.imports import imported_files

C_UNITS = (".c", ".cc", ".cpp", ".cxx")
C_SUFFIXES = (*C_UNITS, ".h", ".hh", ".hpp", ".hxx", ".def", ".inc", ".inl", ".ipp", ".tpp", ".tcc")
JAVASCRIPT_SUFFIXES = (".js", ".mjs", ".cjs")

#: Given a file's text, its path and the main source, yield the paths that it may import.
Finder = Callable[[str, Path, Path], Iterator[Path]]


def _python_imports(text: str, file: Path, source: Path) -> Iterator[Path]:
    return imported_files(text, file, source.parent)


def _c_includes(text: str, file: Path, source: Path) -> Iterator[Path]:
    for name in re.findall(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', text, re.MULTILINE):
        if not os.path.isabs(name):
            yield file.parent / name


def _javascript_imports(text: str, file: Path, source: Path) -> Iterator[Path]:
    for name in re.findall(r"""\b(?:require|import|from)\s*\(?\s*["'`](\.\.?/[^"'`\n]*)["'`]""", text):
        for ending in ("", ".js", "/index.js"):
            yield file.parent / (name + ending)


def _rust_modules(text: str, file: Path, source: Path) -> Iterator[Path]:
    folder = file.parent if file == source or file.name == "mod.rs" else file.with_suffix("")
    # A module may be declared inside one that is written out in braces.
    parents = [folder, *(folder / name for name in re.findall(r"\bmod\s+(\w+)\s*\{", text))]
    for parent, name in product(parents, re.findall(r"\bmod\s+(\w+)\s*;", text)):
        yield parent / f"{name}.rs"
        yield parent / name / "mod.rs"
    for name in re.findall(r'(?:#\[path\s*=|\binclude!\s*\()\s*"([^"/\n][^"\n]*)"', text):
        yield file.parent / name


FINDERS: dict[str, tuple[Finder, tuple[str, ...]]] = {
    "python": (_python_imports, (".py",)),
    "c": (_c_includes, C_SUFFIXES),
    "java": (java.used_files, (".java",)),
    "javascript": (_javascript_imports, JAVASCRIPT_SUFFIXES),
    "rust": (_rust_modules, (".rs",)),
}


def sources_of(source: Path, languages: Mapping[str, Language]) -> tuple[Path, ...]:
    """Return the source, then every sibling that it imports, directly or not."""
    language = language_of(source, languages)
    if language is None or not language.imports:
        return (source,)
    if language.imports in ("python", "javascript") and source.is_symlink():
        source = Path(os.path.realpath(source))  # these two look beside a link's target
    finder, suffixes = FINDERS[language.imports]
    found = [source]
    seen = {os.path.abspath(source)}
    for file in found:
        for candidate in finder(_text_of(file), file, source):
            path = os.path.abspath(candidate)
            if path not in seen and os.path.isfile(path) and os.path.realpath(path).endswith(suffixes):
                seen.add(path)
                found.append(Path(os.path.normpath(candidate)))
    return tuple(found)


def _text_of(file: Path) -> str:
    try:
        return read_bytes(file).decode("utf-8-sig", "replace")
    except UsageError:  # the build reports it
        return ""
