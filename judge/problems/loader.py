"""Running an author's file as a module, which may import the modules beside it.

Those are loaded from the texts that were fingerprinted, into a package of their own. So an edit always takes
effect, two workspaces may both have a `helper`, and a cluster's workers need no files.
"""

import builtins
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from judge.files import checksum
from judge.problems.author_errors import blamed_on
from judge.problems.dependencies import STANDARD_MODULES, Dependencies

# What each dependency held when it was last loaded.
_loaded: dict[str, str] = {}


def run_module(path: Path, source: str, dependencies: Dependencies) -> ModuleType:
    _forget_edited_modules(dependencies)
    siblings = _Siblings(path, source, dependencies)
    if dependencies:
        sys.meta_path.insert(0, siblings)
    module = module_from_spec(ModuleSpec(f"{siblings.package}_main", siblings))  # type: ignore[arg-type]
    # dataclasses looks its class's module up by name.
    sys.modules[module.__name__] = module
    with blamed_on(path):
        siblings.execute(module, path, source)
    return module


def _forget_edited_modules(dependencies: Dependencies) -> None:
    """Modules from other folders are Python's to import, and it would keep them while the process lives."""
    texts = {str(file): text for file, text in dependencies}
    if any(_loaded.get(file, text) != text for file, text in texts.items()):
        for name, module in list(sys.modules.items()):
            if getattr(module, "__dict__", {}).get("__file__") in texts and not name.startswith("_judge_"):
                del sys.modules[name]
    _loaded.update(texts)


class _Siblings:
    """A finder and a loader. Their base classes in `importlib` take long to import."""

    def __init__(self, path: Path, source: str, dependencies: Dependencies) -> None:
        self._folder = path.parent
        self._texts = {file: text for file, text in dependencies if file.suffix == ".py"}
        self._builtins = vars(builtins) | {"__import__": self._import}
        self.package = f"_judge_workspace_{checksum(str(path), source, repr(dependencies))[:16]}"

    def execute(self, module: ModuleType, path: Path, source: str) -> None:
        vars(module).update(__file__=str(path), __builtins__=self._builtins)
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top in STANDARD_MODULES or not self.find_spec(f"{self.package}.{top}"):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self.package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self.package}.{top}"]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, *parts = name.split(".")
        if package != self.package:
            return None
        place = self._folder.joinpath(*parts)
        files = (place / "__init__.py", place.with_name(f"{place.name}.py")) if parts else ()
        file = next((each for each in files if each in self._texts), None)
        is_package = any(each.is_relative_to(place) for each in self._texts)
        if file is None and not is_package:
            return None
        return ModuleSpec(name, self, loader_state=file, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own kind will do."""

    def exec_module(self, module: ModuleType) -> None:
        if file := module.__spec__ and module.__spec__.loader_state:
            self.execute(module, file, self._texts[file])
