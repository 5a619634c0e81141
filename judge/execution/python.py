"""Read what a Python source imports. Patterns, unlike `ast`, also work on a file with a syntax error."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

# Importing these has no effect that a script could tell from its own import of them.
# fmt: off
SAFE_TO_PRELOAD = frozenset({
    "numpy", "numpy.linalg", "numpy.random", "numpy.typing", "scipy", "scipy.linalg", "scipy.special",
    "mpmath", "array", "bisect", "cmath", "collections", "copy", "dataclasses", "decimal", "enum",
    "fractions", "functools", "heapq", "itertools", "json", "math", "operator", "random", "re",
    "statistics", "string", "struct", "threading", "typing",
})
# fmt: on
USE_SHARED_MEMORY = frozenset({"multiprocessing", "concurrent", "joblib"})

_START = r"(?:^|[;:])[ \t]*"
_IMPORT = _START + r"import[ \t]+([^#;\n]+)"
_FROM = _START + r"from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]*\)|[^#;\n]+)"
_BY_NAME = r"""\b(?:import_module|__import__)\(\s*["']([\w.]+)["']"""


def imported_names(text: str) -> Iterator[str]:
    """Yield dotted names that may be modules. Those of relative imports start with dots."""
    text = text.replace("\r\n", "\n").replace("\\\n", " ")
    for names in re.findall(_IMPORT, text, re.MULTILINE):
        yield from _first_words(names)
    for module, names in re.findall(_FROM, text, re.MULTILINE):
        yield module
        prefix = module if module.endswith(".") else module + "."
        yield from (prefix + name for name in _first_words(re.sub(r"#.*|[()]", "", names)))
    yield from re.findall(_BY_NAME, text)


def imported_files(text: str, file: Path, source: Path) -> Iterator[Path]:
    for name in imported_names(text):
        dots = len(name) - len(name.lstrip("."))
        folder = file.parent.joinpath(*[".."] * (dots - 1)) if dots else source.parent
        for part in filter(None, name.split(".")):
            if part == "*":  # a package's __all__ may name any of its modules
                yield from sorted(folder.glob("*.py")) if (folder / "__init__.py").is_file() else ()
                break
            yield folder / f"{part}.py"
            folder /= part
            yield folder / "__init__.py"


def modules_to_preload(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({name for text in texts for name in imported_names(text)} & SAFE_TO_PRELOAD))


def shares_memory(texts: Iterable[str]) -> bool:
    return any(name.split(".")[0] in USE_SHARED_MEMORY for text in texts for name in imported_names(text))


def _first_words(names: str) -> Iterator[str]:
    for name in names.split(","):
        if word := re.match(r"\s*([\w.]+|\*)", name):
            yield word[1]
