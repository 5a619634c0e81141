"""What a reference's source shows of its variables. A name counts as one variable in the whole file."""

import ast
from collections import defaultdict
from functools import cached_property
from typing import Any


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


class Variables:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = list(ast.walk(tree))
        self._assignments = [each for each in self._nodes if isinstance(each, ast.Assign)]
        self._store_lines: defaultdict[str, list[int]] = defaultdict(list)
        for each in self._nodes:
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                self._store_lines[each.id].append(each.lineno)

    @cached_property
    def assigned_once(self) -> dict[str, ast.expr]:
        """The expression that each such name stands for: its only assignment, or a parameter's default."""
        found = {
            target.id: each.value
            for each in self._assignments
            if isinstance(target := each.targets[0], ast.Name) and len(self._store_lines[target.id]) == 1
        }
        for each in (node for node in self._nodes if isinstance(node, ast.arguments)):
            pairs = zip(each.args[::-1], each.defaults[::-1], strict=False)
            found |= {name.arg: value for name, value in pairs if not self._store_lines[name.arg]}
        return found

    @cached_property
    def compared(self) -> set[str]:
        comparisons = (each for each in self._nodes if isinstance(each, ast.Compare))
        sides = (side for each in comparisons for side in (each.left, *each.comparators))
        return {each.id for each in sides if isinstance(each, ast.Name)}

    @cached_property
    def converted(self) -> set[str]:
        """Those that only ever hold what `int` or `float` gave, as a program's inputs do."""
        conversions = (each for each in self._assignments if _names_in(each.value) & {"int", "float"})
        names = {name for each in conversions for name in _names_in(each.targets[0])}
        parameters = {each.arg for each in self._nodes if isinstance(each, ast.arg)}
        return {name for name in names - parameters if len(self._store_lines[name]) == 1}

    def starts(self, target: Any) -> bool:
        """Whether this is the first of several assignments to a name."""
        lines = self._store_lines[getattr(target, "id", "")]
        return len(lines) > 1 and target.lineno == min(lines)

    def is_outdated(self, use: ast.Name) -> bool:
        """Whether something that the name was worked out from has changed by the time of this use."""
        value = self.assigned_once.get(use.id)
        return value is not None and any(
            value.lineno < line < use.lineno for name in _names_in(value) for line in self._store_lines[name]
        )
