"""The catalogue: every rule at every place of a reference that was seen to run."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from judge.mutants import logic_rules, numeric_rules
from judge.mutants.mutant import FIXES, Change, Mutant
from judge.mutants.places import Edit, Place, Source
from judge.mutants.probe import Seen
from judge.mutants.syntax import numbered
from judge.mutants.variables import Variables
from judge.problems.author_errors import first_line
from judge.problems.problem import Mistake, Problem


def known_mistakes(problem: Problem, *mistakes: Mistake) -> Mutant:
    line = first_line(next(iter(mistakes[0].changes.values()))) or 1
    return Mutant(mistakes[0].id, problem.path.name, line, mistakes=mistakes)


def mutants_of(sources: Mapping[str, str], seen: Mapping[int, Seen], parameter: str = "") -> list[Mutant]:
    """The likelier first, and each change from its gross strength to its subtle one.

    `parameter` is a formula's name for its input.
    """
    found: dict[object, Mutant] = {}
    for number, (file, source) in enumerate(sources.items()):
        tree, nodes = numbered(source, number)
        uses: dict[str, list[int]] = {}
        for site, node in nodes.items():
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                uses.setdefault(ast.unparse(node), []).append(site)
        for at in _places(tree, seen, parameter):
            for edit in (each for rule in (*logic_rules.RULES, *numeric_rules.RULES) for each in rule(at)):
                for mutant in _at_each_strength(file, at, edit, uses):
                    found.setdefault((mutant.change, mutant.strength), mutant)
    return sorted(found.values(), key=lambda each: list(FIXES).index(each.id))


def _places(tree: ast.Module, seen: Mapping[int, Seen], parameter: str) -> Iterator[Place]:
    source = Source(seen, Variables(tree), parameter)

    def has_run(node: ast.AST) -> bool:
        return any(each.site in seen for each in ast.walk(node) if isinstance(each, ast.expr | ast.While))  # type: ignore[union-attr]

    pending: list[tuple[ast.AST, ast.AST]] = [(tree, tree)]
    while pending:
        node, parent = pending.pop()
        # These leave no record when they run. At the top of a formula's file they only declare the problem.
        is_silent = isinstance(node, ast.Constant | ast.Break | ast.Continue | ast.Assign)
        if has_run(node) or (is_silent and not (parameter and isinstance(parent, ast.Module))):
            yield Place(node, parent, source)
            pending += [(child, node) for child in ast.iter_child_nodes(node)][::-1]


def _at_each_strength(file: str, at: Place, edit: Edit, uses: Mapping[str, list[int]]) -> Iterator[Mutant]:
    target: Any = edit.target or at.node
    watched: Any = edit.watched or at.node
    old, (hunted, others) = ast.unparse(target), edit.strengths
    # A mistake in an input is made wherever that is used.
    change = Change(tuple(uses[old] if at.is_input or edit.is_everywhere else [target.site]), edit.code)
    if edit.is_everywhere and not hunted and len(change.sites) == 1:
        return  # a diagnosis has the same mutant for that one place already
    for strength in sorted({*hunted, *others}, reverse=len(hunted) > 1 and hunted[0] > hunted[1]):
        yield Mutant(
            edit.id,
            file,
            target.lineno,
            old,
            change,
            strength,
            edit.trigger,
            watched.site,
            (),
            strength in hunted,
        )
