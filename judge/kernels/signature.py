"""What an operator's arguments are, and how their shapes fit together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import chain, islice, product
from math import inf, prod
from typing import Any, NamedTuple

import numpy as np

from judge.errors import AuthorError, UsageError
from judge.numerics.floats import Objects, Shape

# A case's arguments by name. A scalar has no axes.
Values = Mapping[str, Objects]
# Some indices along each independent axis. Only the last need not be a range.
Block = tuple[Sequence[int], ...]

_SHAPE = re.compile(r"(\.\.\. )?(\w+\* )*(\w+ )*")
# A block's arrays should stay in the processor's cache. It grows only to repay the work on a shared argument.
_BLOCK_CELLS, _MOST_BLOCK_CELLS = 1 << 17, 1 << 21
_FEWEST_ROWS = 4


@dataclass(frozen=True)
class Tensor:
    """Real numbers, drawn within these limits. The empty shape is a Python float.

    `masked` ones may hold -inf, and the type's least number. A `grouped` one may have fewer heads.
    """

    shape: str
    _: KW_ONLY
    low: float = -inf
    high: float = inf
    masked: bool = False
    grouped: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise AuthorError(f"a Tensor's low must be less than its high, not {self.low} and {self.high}")


@dataclass(frozen=True)
class Integers:
    """Indices `below` a size, or lengths `up_to` it. Both start at 0, and the size is a name or a number."""

    shape: str
    _: KW_ONLY
    below: str | int | None = None
    up_to: str | int | None = None
    ignored: int | None = None  # one more legal value

    def __post_init__(self) -> None:
        if (self.below is None) == (self.up_to is None):
            raise AuthorError('Integers need one limit, as in below="n" or up_to="n"')

    def _highest(self, sizes: Mapping[str, int]) -> int:
        limit = self.below or self.up_to or 0
        return (sizes[limit] if isinstance(limit, str) else limit) - (self.below is not None)


Declaration = str | Tensor | Integers | Sequence[float]


class Parameter(NamedTuple):
    name: str
    kind: Tensor | Integers | tuple[float, ...]  # the last lists a scalar's values
    is_batched: bool = False
    axes: tuple[str, ...] = ()  # those after the batch axes
    starred: int = 0  # so many of them are independent too
    dtype: Any = None  # the library's, where an example has shown it

    @property
    def is_integer(self) -> bool:
        if isinstance(self.kind, tuple):
            return all(isinstance(each, int) for each in self.kind)
        return isinstance(self.kind, Integers)

    @property
    def is_scalar(self) -> bool:
        return not (self.is_batched or self.axes) and self.dtype is None


def _parameter(name: str, declared: Declaration | Parameter) -> Parameter:
    if isinstance(declared, Parameter):
        return declared
    kind = Tensor(declared) if isinstance(declared, str) else declared
    if isinstance(kind, list | tuple) and kind and all(isinstance(each, int | float) for each in kind):
        return Parameter(name, tuple(kind))
    if not isinstance(kind, Tensor | Integers):
        raise AuthorError(f'{name} is a shape such as "... n", a Tensor, Integers or a list of numbers')
    words = str(kind.shape).split()
    if not _SHAPE.fullmatch("".join(f"{each} " for each in words)):
        raise AuthorError(
            f'the shape of {name} is like "... m* n": any batch axes, then starred sizes, then other sizes, '
            f"not {kind.shape!r}"
        )
    axes = tuple(each.rstrip("*") for each in words if each != "...")
    return Parameter(name, kind, "..." in words, axes, kind.shape.count("*"))


class Signature:
    def __init__(self, declared: Mapping[str, Declaration | Parameter]) -> None:
        self.parameters = [_parameter(*each) for each in declared.items()]
        axes = [axis for each in self.parameters for axis in each.axes]
        self.size_names = [each for each in dict.fromkeys(axes) if not each.isdecimal()]
        self.starred = max((each.axes[: each.starred] for each in self.parameters), key=len, default=())
        for each in self.parameters:
            if each.axes[: each.starred] != self.starred[: each.starred]:
                raise AuthorError(f"the starred sizes of {each.name} must be the first of {self.starred}")
            limit = isinstance(each.kind, Integers) and (each.kind.below or each.kind.up_to)
            if isinstance(limit, str) and limit not in axes:
                raise AuthorError(f"the limit of {each.name} is {limit!r}, but no shape has that size")

    def cells(self, sizes: Mapping[str, int]) -> tuple[int, int]:
        """About how many the formula works on for one row, and how many all the rows share."""
        own, shared = 1, 0
        for each in self.parameters:
            rest = [sizes[axis] if axis in sizes else int(axis) for axis in each.axes[each.starred :]]
            if each.starred == len(self.starred) and (each.is_batched or each.starred):
                own = max(own, prod(rest))
            else:
                own, shared = max([own, *rest]), max(shared, prod(rest))
        return own, shared


class Extent:
    """The sizes of one case, checked against the signature."""

    def __init__(self, signature: Signature, values: Values) -> None:
        self.signature, self.values = signature, values
        self.sizes: dict[str, int] = {}
        self.spread = self._with_all_heads()
        batches = [self._bind(each, self.spread[each.name].shape) for each in signature.parameters]
        try:
            self.batch = np.broadcast_shapes(*batches)
        except ValueError:
            shown = " and ".join(str(each) for each in batches if each)
            raise UsageError(f"the batch axes {shown} do not broadcast") from None
        self.independent = (*self.batch, *(self.sizes[name] for name in signature.starred))
        for each in signature.parameters:
            if isinstance(each.kind, Integers) and each.dtype is None:
                given, highest = values[each.name], each.kind._highest(self.sizes)
                if (((given < 0) | (given > highest)) & (given != each.kind.ignored)).any():
                    raise UsageError(f"{each.name} must lie between 0 and {highest}")

    def _with_all_heads(self) -> Values:
        """A grouped argument's last batch axis is repeated, up to the first argument's."""
        first, spread = self.signature.parameters[0], dict(self.values)
        for each in self.signature.parameters:
            if isinstance(each.kind, Tensor) and each.kind.grouped:
                axis = -len(each.axes) - 1
                heads, own = (spread[p.name].shape[: -len(p.axes)][-1:] for p in (first, each))
                if heads and own and 1 < own[0] < heads[0] and not heads[0] % own[0]:
                    spread[each.name] = np.repeat(spread[each.name], heads[0] // own[0], axis)
        return spread

    def _bind(self, parameter: Parameter, shape: Shape) -> Shape:
        """Note the named sizes, and return the batch axes."""
        spare = len(shape) - len(parameter.axes)
        if spare < 0 or (spare and not parameter.is_batched):
            wanted = " ".join(["..."] * parameter.is_batched + list(parameter.axes)) or "a single number"
            raise UsageError(f"{parameter.name} has the shape {shape}, where the operator takes: {wanted}")
        for axis, size in zip(parameter.axes, shape[spare:], strict=True):
            if size != (known := self.sizes.setdefault(axis, int(axis) if axis.isdecimal() else size)):
                raise UsageError(f"{parameter.name} has the shape {shape}, but its size {axis} is {known}")
        return shape[:spare]

    @property
    def cells(self) -> int:
        """A measure of what the case costs."""
        own, shared = self.signature.cells(self.sizes)
        return prod(self.independent) * own + shared

    @cached_property
    def blocks(self) -> list[Block]:
        """Cut the independent axes into pieces of a handy size."""
        own, shared = self.signature.cells(self.sizes)
        rows = min(max(_BLOCK_CELLS, shared), _MOST_BLOCK_CELLS) // own
        cuts = []
        for size in reversed(self.independent):
            step = max(rows, 1)
            cuts.append([range(start, min(start + step, size)) for start in range(0, size or 1, step)])
            rows //= max(size, 1)
        return list(product(*reversed(cuts)))

    def sampled_blocks(self, most_cells: int, suspects: Sequence[int] = ()) -> list[Block]:
        """Of a large case, only some rows of each batch, with the suspects among them."""
        if self.cells <= most_cells or not self.independent:
            return self.blocks
        *batch, rows = self.independent
        count = max(most_cells // (self.signature.cells(self.sizes)[0] * prod(batch)), _FEWEST_ROWS)
        chosen = sampled_rows(rows, count, suspects[:_FEWEST_ROWS])
        return [(*(range(at, at + 1) for at in lead), chosen) for lead in np.ndindex(*batch)]

    def part(self, parameter: Parameter, block: Block) -> Block:
        """The part of an argument that a block needs."""
        shape, first_starred = self.spread[parameter.name].shape, len(self.batch)
        spare = len(shape) - len(parameter.axes)
        own = block[first_starred - spare : first_starred + parameter.starred]
        return tuple(range(1) if size == 1 else indices for indices, size in zip(own, shape, strict=False))


def sampled_rows(rows: int, count: int, first: Sequence[int] = ()) -> list[int]:
    """In order. After these first ones come the ends, the edges of tiles, and any."""
    edges = [row for power in range(5, rows.bit_length()) for row in ((1 << power) - 1, 1 << power)]
    others = np.random.default_rng(rows).integers(0, rows, 2 * count).tolist()
    mixed = [row for pair in zip(others, chain(edges, reversed(others)), strict=False) for row in pair]
    wanted = dict.fromkeys(row for row in (*first, 0, rows - 1, *mixed) if 0 <= row < rows)
    return list(range(rows)) if rows <= count else sorted(islice(wanted, count))


def as_index(block: Block) -> tuple[Any, ...]:
    return tuple(slice(each.start, each.stop) if isinstance(each, range) else each for each in block)
