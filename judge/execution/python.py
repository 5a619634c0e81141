"""What a Python solution needs: the imports to load ahead of a warm start, and shared memory."""

import re
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.util import decode_source

from judge.imports import imports_in, top_level_names

# Loading one of these early has no effect that a script could tell from its own import of it.
# fmt: off
WELL_KNOWN = frozenset({
    "mpmath", "numpy", "pandas", "scipy", "sklearn", "sympy", "torch",
    "array", "bisect", "cmath", "collections", "copy", "dataclasses", "decimal", "enum", "fractions",
    "functools", "heapq", "itertools", "json", "math", "operator", "random", "re", "statistics", "string",
    "struct", "threading", "typing",
})
# fmt: on
USE_SHARED_MEMORY = frozenset({"multiprocessing", "concurrent", "joblib"})
# A script that does this may be setting a package up before it imports it.
_PREPARES_IMPORTS = re.compile(
    r"environ\s*(?:\[[^]]*(?<!THREADS.)\]\s*=[^=]|\.(?:setdefault|update|pop)\b|\|=)"
    r"|\bputenv\(|\bsys\.(?:path\.insert|meta_path|modules\[)"
)
# PyTorch imports its compiler, which takes as long again, when one of these is first used.
_NEEDS_TORCH_COMPILER = re.compile(
    r"\b(?:optim|compile|func|autograd|vmap|checkpoint|use_deterministic\w+)\b"
)


def preloads(files: Mapping[str, bytes]) -> tuple[tuple[str, ...], ...]:
    """Return lists of statements to run ahead of a warm start. The first that proves harmless is used."""
    try:
        text = "\n".join(data.decode() if data.isascii() else decode_source(data) for data in files.values())
    except (SyntaxError, UnicodeError):  # whether such bytes are an error depends on how Python meets them
        return ()
    names = _foreign_names(files, text)
    known = tuple(_statements(text, names & WELL_KNOWN))
    others = names - WELL_KNOWN - sys.stdlib_module_names
    if not others or _PREPARES_IMPORTS.search(text):
        return (known,)
    return tuple(_statements(text, (names & WELL_KNOWN) | (others & _surely_imported(files)))), known


def third_party_names(files: Mapping[str, bytes], text: str) -> set[str]:
    return _foreign_names(files, text) - sys.stdlib_module_names


def _foreign_names(files: Mapping[str, bytes], text: str) -> set[str]:
    own = {part.removesuffix(".py") for name in files for part in name.split("/")}
    return top_level_names(text) - own - {"judge", "__main__"}


def _surely_imported(files: Mapping[str, bytes]) -> set[str]:
    """The packages whose import stands under no condition. Another may have effects that a run never sees."""
    import ast

    names: set[str] = set()
    for data in files.values():
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes: list[ast.AST] = [ast.parse(data)]
        except (SyntaxError, ValueError, RecursionError):  # a newer Python's syntax
            names |= top_level_names(decode_source(data))
            continue
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                names |= top_level_names(ast.unparse(node))
            elif not isinstance(node, ast.If) or "__name__" in ast.unparse(node.test):
                nodes += (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr))
    return names


def _statements(text: str, packages: Collection[str]) -> Iterator[str]:
    for module, member, alias in dict.fromkeys(imports_in(text)):
        package = module.partition(".")[0]
        if package not in packages or "__main__" in (member, *module.split(".")):
            continue
        yield f"from {module} import {member}" if member else f"import {module}"
        if not member and package not in sys.stdlib_module_names:
            # Large packages load a part, such as scipy.stats, only when it is first named.
            parts = dict.fromkeys(re.findall(rf"\b{alias or package}\.(\w+)", text))
            yield from (f"{module if alias else package}.{part}" for part in parts)
    if "torch" in packages and _NEEDS_TORCH_COMPILER.search(text):
        yield "import torch._dynamo"


def shares_memory(texts: Iterable[str]) -> bool:
    return any(top_level_names(text) & USE_SHARED_MEMORY for text in texts)
