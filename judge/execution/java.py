"""Java ties a file's name to its content, and solutions ignore that. Read both names from the text."""

import re
from collections.abc import Iterator
from pathlib import Path

_COMMENTS_AND_LITERALS = r'(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"


def file_name(text: str, fallback: str) -> str:
    """Return the path that javac expects: the package's folder, and the name of the public class."""
    found = (re.search(r"(?s)\bpublic\b.*?" + _TYPE, header) for header, _ in _top_level_blocks(text))
    return "/".join([*_package(text), next((f"{match[1]}.java" for match in found if match), fallback)])


def main_class(text: str) -> str:
    """Return the qualified name of the class that has `main`, preferring a public one."""
    candidates = [
        (not re.search(r"\bvoid\s+main\s*\(", body), not re.search(r"\bpublic\b", header), position, match[1])
        for position, (header, body) in enumerate(_top_level_blocks(text))
        if (match := re.search(_TYPE, header))
    ]
    name = min(candidates)[-1] if candidates else "Main"
    return ".".join([*_package(text), name])


def used_files(text: str, file: Path, source: Path) -> Iterator[Path]:
    code = _code_of(text)
    for name in sorted(set(re.findall(r"\b[A-Z][\w$]+", code)) - set(re.findall(_TYPE, code))):
        yield file.parent / f"{name}.java"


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
