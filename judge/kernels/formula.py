"""Recording an operator's formula on a block of its arguments, with its forms and its mutants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from judge.errors import AuthorError
from judge.kernels.graph_mutants import GraphMutant
from judge.kernels.signature import Block, Extent, Signature, as_index
from judge.numerics import operations
from judge.numerics.array import Array, Size, as_node
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import Floats, Objects, Shape
from judge.numerics.functions import array, where
from judge.numerics.graph import Node, demand
from judge.numerics.infinity import without_infinity
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.primitives import INPUT
from judge.numerics.smooth_bounds import read_floats
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.problem import Mistake, Replacements
from judge.problems.trace import Named, look_up, replaced

_TENSOR = replace(INPUT, name="tensor", value=np.asarray, bound=read_floats)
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


def leaf(values: Objects) -> Node:
    """Numbers as a tensor holds them."""
    if values.dtype.kind in "biu":
        return as_node(values)
    values = np.asarray(values, np.float64)
    least, most = values.min(initial=0), values.max(initial=0)
    if not -inf < least <= most < inf and (is_infinite := np.isinf(values)).any():
        finite = Array(leaf(np.where(is_infinite, 0, values)))
        return where(is_infinite, where(values > 0, inf, -inf), finite).node
    return Node(_TENSOR, (), values.shape, "real", values, never_negative=bool(least >= 0))


class Outline(NamedTuple):
    """What a result is like."""

    shape: Shape
    is_real: bool


class Formula:
    noun = "formula"
    cost = 1  # of a cell, beside one of a ready operator

    def __init__(
        self,
        function: Callable[..., Any],
        signature: Signature,
        results: Sequence[str],
        forms: Sequence[Replacements] = (),
        mistakes: Sequence[Mistake] = (),
    ) -> None:
        self.function, self.signature, self.results = function, signature, results
        self.forms, self.mistakes = forms, mistakes
        self.path = Path(getattr(getattr(function, "__code__", None), "co_filename", "formula"))
        self._first_blocks: WeakKeyDictionary[Extent, Named] = WeakKeyDictionary()
        self._independent: set[Block] = set()

    def result_types(self, storage: FloatType) -> list[FloatType]:
        return [storage] * len(self.results)

    def own_run(self, extent: Extent, block: Block) -> list[Floats] | None:
        """What the reference gives in its own arithmetic, if it has any."""
        return None

    def trace(self, extent: Extent, block: Block | None = None) -> Named:
        """The formula on a block. The first is kept, since it also shows what the results are like."""
        if block is not None and block != extent.blocks[0]:
            return self._recorded(extent, block)
        if extent not in self._first_blocks:
            self._first_blocks[extent] = self._recorded(extent, extent.blocks[0])
        return self._first_blocks[extent]

    def _arguments(self, extent: Extent, block: Block) -> Named:
        inputs: Named = {}
        for each in self.signature.parameters:
            values, part = extent.spread[each.name], extent.part(each, block)
            if each.is_scalar and each.is_integer:
                inputs[each.name] = Size(values)
            else:
                inputs[each.name] = argument = _Argument(leaf(np.asarray(values[as_index(part)])))
                argument.part = part
        return inputs

    def _recorded(self, extent: Extent, block: Block) -> Named:
        inputs = self._arguments(extent, block)
        with blamed_on(self.path, first_line(self.function)):
            returned = self.function(**inputs)
            if not isinstance(returned, Mapping):
                arrays = returned if isinstance(returned, tuple) else (returned,)
                if len(arrays) != len(self.results):
                    raise AuthorError(f"the formula returns {len(arrays)} values: name each in results=[...]")
                return inputs | {
                    name: Array(as_node(a)) for name, a in zip(self.results, arrays, strict=True)
                }
        return inputs | {name: value for name, value in returned.items() if isinstance(value, Array | int)}

    def roots(self, named: Named, mutant: GraphMutant | None = None) -> list[Node]:
        named = mutant.apply(named) if mutant else named
        with blamed_on(self.path, first_line(self.function)):
            return [operations.number(as_node(look_up(named, name))) for name in self.results]

    def other_forms(self, named: Named) -> Iterator[list[Node]]:
        return (self.roots(replaced(self.path, named, each)) for each in self.forms)

    def outline(self, extent: Extent) -> list[Outline]:
        lead, roots = tuple(map(len, extent.blocks[0])), self.roots(self.trace(extent))
        for name, root in zip(self.results, roots, strict=True):
            if root.shape[: len(lead)] != lead:
                raise AuthorError(f"{name} must begin with the batch axes and the starred sizes. {_UNSTAR}")
        return [Outline(extent.independent + root.shape[len(lead) :], root.kind == "real") for root in roots]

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
        alone, together = (
            propagate(list(map(without_infinity, each)), FLOAT64)
            for each in (self.roots(self.trace(extent, row)), roots)
        )
        at = as_index(row)
        for a, b in zip(alone, together, strict=True):
            if a.mid.shape != b.mid[at].shape or ((a.high < b.low[at]) | (a.low > b.high[at])).any():
                raise AuthorError(f"the formula counts rows. {_UNSTAR}, or use kernels.positions")
        self._independent.add(pair)
