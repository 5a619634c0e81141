"""Java ties a file's name to its content, and solutions ignore that. Read both names from the text."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.errors import UsageError
from judge.files import read_text

_COMMENTS_AND_LITERALS = r'(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
_MAIN = r"\bvoid\s+main\s*\((?:\s*\)|[^)]*\bString\b)"


def file_name(text: str, fallback: str) -> str:
    """Return the path that javac expects: the package's folder, and the name of the public class."""
    if _is_compact(text):
        return f"{main_class(text)}.java"
    found = (re.search(r"(?s)\bpublic\b.*?" + _TYPE, header) for header, _ in _top_level_blocks(text))
    return "/".join([*_package(text), next((f"{match[1]}.java" for match in found if match), fallback)])


def main_class(text: str) -> str:
    """Return the qualified name of the class that has `main`, preferring a public one."""
    if _is_compact(text):
        return "MainProgram" if "Main" in re.findall(_TYPE, _code_of(text)) else "Main"
    candidates = [
        (not re.search(_MAIN, body), not re.search(r"\bpublic\b", header), position, match[1])
        for position, (header, body) in enumerate(_top_level_blocks(text))
        if (match := re.search(_TYPE, header))
    ]
    name = min(candidates)[-1] if candidates else "Main"
    return ".".join([*_package(text), name])


def used_files(text: str, file: Path, source: Path) -> Iterator[Path]:
    """Classes that it names: in its own package, in one that it imports whole, or by their full names."""
    code, depth = _code_of(text), len(_package(text))
    is_in_place = depth and list(file.absolute().parent.parts[-depth:]) == _package(text)
    root = file.parent.joinpath(*[".."] * depth) if is_in_place else file.parent
    whole = [root.joinpath(*name.split(".")) for name in re.findall(r"\bimport\s+([\w.$]+)\.\*", code)]
    declared = set(re.findall(_TYPE, code))
    for name in sorted(set(re.findall(r"[\w$]+(?:\.[\w$]+)*", code))):
        first, *rest = name.split(".")
        if first not in declared:
            paths = (folder / f"{first}.java" for folder in (file.parent, *whole))
            yield from (path for path in paths if first[0].isupper() or _declares(path, first))
        folder = root / first
        for part in rest:
            yield folder / f"{part}.java"
            folder /= part


def _declares(path: Path, name: str) -> bool:
    """A class need not begin with a capital, but such a name is far more often a variable's."""
    try:
        return name in re.findall(_TYPE, read_text(path))
    except UsageError:
        return False


def _is_compact(text: str) -> bool:
    """From Java 25 `main` may stand outside any class. The file's name then gives the class its own."""
    return any(re.search(_MAIN, header) for header, _ in _top_level_blocks(text))


def _package(text: str) -> list[str]:
    package = re.search(r"\bpackage\s+([\w.$]+)\s*;", _code_of(text))
    return package[1].split(".") if package else []


def _code_of(text: str) -> str:
    return re.sub(_COMMENTS_AND_LITERALS, " ", text)


def _top_level_blocks(text: str) -> Iterator[tuple[str, str]]:
    """Yield what precedes each outermost pair of braces, and what lies within."""
    code = _code_of(text)
    depth = header_start = body_start = 0
    for brace in re.finditer(r"[{}]", code):
        if depth == 0:
            body_start = brace.start()
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            yield code[header_start:body_start], code[body_start : brace.end()]
            header_start = brace.end()
    if depth > 0:  # let javac report the missing brace, and not a wrong file name
        yield code[header_start:body_start], code[body_start:]
