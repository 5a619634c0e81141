"""Recording an operator's formula on a block of its arguments, with its forms and its mutants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from judge.errors import AuthorError
from judge.kernels.graph_mutants import Mutant
from judge.kernels.signature import Block, Extent, Signature, as_index
from judge.numerics import operations
from judge.numerics.array import Array, Size, as_node
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import Objects, Shape
from judge.numerics.functions import array, where
from judge.numerics.graph import Node, demand
from judge.numerics.precisions import FLOAT64
from judge.numerics.primitives import INPUT
from judge.numerics.smooth_bounds import read_floats
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import Case
from judge.problems.fields import Real
from judge.problems.problem import Mistake, Problem, Replacements
from judge.problems.trace import Named, node_named, replace_values

_TENSOR = replace(INPUT, name="tensor", value=np.asarray, bound=read_floats)
# A problem's case is read only to vary the steps of a loop, which an operator's forms do not do.
_NO_CASE = cast(Case, None)
_UNSTAR = "Give an axis that the formula moves, counts or reduces a name with no star"


class _Argument(Array):
    """It knows which part of the whole tensor it is."""

    __slots__ = ("part",)
    part: Block


def positions(argument: Array, axis: int) -> Array:
    """The indices along an axis of an argument. Unlike `arange`, they are right in any block of it."""
    if not isinstance(argument, _Argument):
        raise AuthorError("positions takes one of the formula's own tensor arguments")
    (axis,) = operations.axes_of(argument.node.shape, axis)
    indices = argument.part[axis] if axis < len(argument.part) else range(argument.node.shape[axis])
    return array(np.array(indices, np.int64))


def _leaf(values: Objects) -> Node:
    if values.dtype.kind in "biu":
        return as_node(values)
    values = np.asarray(values, np.float64)
    least, most = values.min(initial=0), values.max(initial=0)
    if not -inf < least <= most < inf and (is_infinite := np.isinf(values)).any():
        finite = Array(_leaf(np.where(is_infinite, 0, values)))
        return where(is_infinite, where(values > 0, inf, -inf), finite).node
    return Node(_TENSOR, (), values.shape, "real", values, never_negative=bool(least >= 0))


class Formula:
    def __init__(
        self,
        function: Callable[..., Any],
        signature: Signature,
        results: Sequence[str],
        forms: Sequence[Replacements],
        mistakes: Sequence[Mistake],
    ) -> None:
        self.function, self.signature, self.results, self.forms = function, signature, results, forms
        path = Path(getattr(getattr(function, "__code__", None), "co_filename", "formula"))
        fields = [Real(each.name, -1, 1) for each in signature.parameters if not each.is_integer]
        # All that forms and mutants ask of a problem.
        parts = SimpleNamespace(path=path, formula=lambda case: {}, fields=fields, mistakes=mistakes)
        self.problem = cast(Problem, parts)
        self._first_blocks: WeakKeyDictionary[Extent, Named] = WeakKeyDictionary()
        self._independent: set[Block] = set()

    def trace(self, extent: Extent, block: Block | None = None) -> Named:
        """The formula on a block. The first is kept, since it also shows what the results are like."""
        if block is not None and block != extent.blocks[0]:
            return self._recorded(extent, block)
        if extent not in self._first_blocks:
            self._first_blocks[extent] = self._recorded(extent, extent.blocks[0])
        return self._first_blocks[extent]

    def _recorded(self, extent: Extent, block: Block) -> Named:
        inputs: Named = {}
        for each in self.signature.parameters:
            values, part = extent.values[each.name], extent.part(each, block)
            if each.is_scalar and each.is_integer:
                inputs[each.name] = Size(values)
            else:
                inputs[each.name] = argument = _Argument(_leaf(np.asarray(values[as_index(part)])))
                argument.part = part
        with blamed_on(self.problem.path, first_line(self.function)):
            returned = self.function(**inputs)
            if not isinstance(returned, Mapping):
                arrays = returned if isinstance(returned, tuple) else (returned,)
                if len(arrays) != len(self.results):
                    raise AuthorError(f"the formula returns {len(arrays)} values: name each in results=[...]")
                return inputs | {
                    name: Array(as_node(a)) for name, a in zip(self.results, arrays, strict=True)
                }
        return inputs | {name: value for name, value in returned.items() if isinstance(value, Array | int)}

    def roots(self, named: Named, mutant: Mutant | None = None) -> list[Node]:
        named = mutant.apply(self.problem, _NO_CASE, named) if mutant else named
        return [operations.number(node_named(self.problem, named, name)) for name in self.results]

    def other_forms(self, named: Named) -> Iterator[list[Node]]:
        return (self.roots(replace_values(self.problem, _NO_CASE, named, each)) for each in self.forms)

    def outline(self, extent: Extent) -> list[tuple[Shape, bool]]:
        """Each result's shape, and whether it is real."""
        lead, roots = tuple(map(len, extent.blocks[0])), self.roots(self.trace(extent))
        for name, root in zip(self.results, roots, strict=True):
            if root.shape[: len(lead)] != lead:
                raise AuthorError(f"{name} must begin with the batch axes and the starred sizes. {_UNSTAR}")
        return [(extent.independent + root.shape[len(lead) :], root.kind == "real") for root in roots]

    def check_independence(self, extent: Extent) -> None:
        """Blocks would give wrong answers if a row drew on another row, or on the number of rows."""
        pair = tuple(range(min(size, 2)) for size in extent.independent)
        if pair in self._independent:
            return
        named = self.trace(extent, pair)
        roots = self.roots(named)
        for corner in (slice(1), slice(-1, None)):
            row = tuple(indices[corner] for indices in pair)
            wanted = {root: np.zeros(root.shape, bool) for root in roots}
            for mask in wanted.values():
                mask[as_index(row)] = True
            needs = demand(wanted)
            for each in self.signature.parameters:
                need = needs.get(as_node(named[each.name]), np.zeros(0))
                if need.any() and need.sum() != need[as_index(extent.part(each, row))].sum():
                    raise AuthorError(f"the formula mixes the rows of {each.name}. {_UNSTAR}")
        alone, at = propagate(self.roots(self.trace(extent, row)), FLOAT64), as_index(row)
        for a, b in zip(alone, propagate(roots, FLOAT64), strict=True):
            if a.mid.shape != b.mid[at].shape or ((a.high < b.low[at]) | (a.low > b.high[at])).any():
                raise AuthorError(f"the formula counts rows. {_UNSTAR}, or use kernels.positions")
        self._independent.add(pair)
