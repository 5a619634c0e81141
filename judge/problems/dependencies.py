"""The other files that an author's code depends on, found by reading it.

Whatever is cached for a reference is keyed by these too. Finding too many only costs time.
"""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from judge.files import read_bytes, read_text
from judge.imports import imported_files, top_level_names

# Each file with what tells its content: the text of a module, or else a digest.
Dependencies = tuple[tuple[Path, str], ...]

# No answer depends on the version of these.
STANDARD_MODULES = sys.stdlib_module_names | {"judge", "numpy", "mpmath"}
# A reference program may be in any of these, and name further files.
_SOURCES = (".py", ".c", ".cc", ".cpp", ".h", ".hpp", ".js", ".mjs")
# Many programs read such a file in place of standard input, if it is there.
_LOCAL_TEST = re.compile(r"(?i)(in|input|out|output|stdin|test|sample)\d*(\.txt)?|.*\.(in|inp|out|ans)")
_PATH_LIKE = re.compile(r"""(["'])([^"'\n\0]{1,200})\1""")


def dependencies_of(path: Path, source: str) -> Dependencies:
    found = {path: source}
    modules = [path]
    roots = {path.parent, path.parent.parent, Path.cwd()}
    for module in modules:
        text = found[module]
        roots.add(module.parent)
        packages = top_level_names(text) - STANDARD_MODULES
        strings = {match[2] for match in _PATH_LIKE.finditer(text)}
        strings |= {each.rpartition("}")[2].lstrip("/") for each in strings}  # as in HERE + "/data/k.txt"
        # A string may name a folder that the code puts on sys.path, or reads from.
        roots |= {
            root / each for root in {*roots, module.parent} for each in strings if os.path.isdir(root / each)
        }
        for origin in _installed(packages):
            if origin.parent.name.endswith("-packages"):
                found[origin] = str(origin.stat().st_mtime_ns)
            else:
                roots.add(origin.parent)
        # A word without a dot is far more often a field's name, so it counts only below the module.
        files = [
            root / each
            for root in {*roots, module.parent}
            for each in strings
            if "." in each or root.is_relative_to(module.parent)
        ]
        for root in roots:
            standard = {root / name for name in top_level_names(text) - packages}
            files += [
                file
                for file in imported_files(text, module, root)
                if standard.isdisjoint([file.with_suffix(""), *file.parents])
            ]
        for file in (Path(os.path.normpath(each)) for each in files):
            if file in found or not os.path.isfile(file):
                continue
            if file.suffix in _SOURCES:
                found[file] = read_text(file)
                modules.append(file)
            else:
                found[file] = _digest(file)
    del found[path]
    return tuple(sorted(found.items()))


def data_beside(program: Path) -> tuple[tuple[str, bytes], ...]:
    """The files in or below a program's folder that it names, and that are no code."""
    whole = Path(os.path.abspath(program))
    return tuple(
        (str(file.relative_to(whole.parent)), read_bytes(file))
        for file, _ in dependencies_of(whole, read_text(whole))
        if file.is_relative_to(whole.parent) and file.suffix not in _SOURCES and file.is_file()
        if not _LOCAL_TEST.fullmatch(file.name)
    )


def _digest(file: Path) -> str:
    try:
        with file.open("rb") as data:
            return hashlib.file_digest(data, "sha256").hexdigest()
    except OSError:  # if the code does read it, that is where the error belongs
        return ""


def _installed(names: set[str]) -> Iterator[Path]:
    """Yield the file or the folder of each module that Python itself can find."""
    for name in names:
        try:
            spec = find_spec(name)
        except (ImportError, ValueError):
            continue
        if spec and spec.submodule_search_locations:
            yield from filter(os.path.exists, map(Path, spec.submodule_search_locations))
        elif spec and spec.origin and os.path.exists(spec.origin):
            yield Path(spec.origin)
