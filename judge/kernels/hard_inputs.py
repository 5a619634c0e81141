"""The cases of a check: which sizes, in which order, and which family for each argument."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from judge.errors import UsageError
from judge.kernels.families import FAMILIES
from judge.kernels.signature import Integers, Parameter, Signature, Tensor, Values
from judge.numerics.floats import Floats, Objects, Shape
from judge.numerics.precisions import FloatType

Sizes = Mapping[str, int | Sequence[int]]

# The batch axis that turns a row into a matrix.
ROWS = "rows"
# Below, at and past the usual widths of vectors and tiles.
_SMALL = (1, 2, 3, 7, 16, 33, 64, 67, 130)
_LONG = (513, 1024, 2500)  # the first leaves a last tile of one cell, whatever the tile's width
_ANY_SIZE = range(1, 4100)
# For the other sizes, while one is long.
_BESIDE_LONG, _BESIDE_MANY_ROWS = (70, 19, 12, 33), 5
# After the first shape, a costly one gets only the first few families.
_CELLS_PER_SHAPE, _FEWEST_MIXES = 1 << 21, 4


class Plan(NamedTuple):
    sizes: Mapping[str, int]
    families: Mapping[str, str]  # for each real argument


def _nearest(allowed: Sequence[int], wanted: int) -> int:
    return allowed[min(int(np.searchsorted(allowed, wanted)), len(allowed) - 1)]


def _choices(name: str, given: Any, kind: type, what: str) -> list[Any]:
    choices: list[Any] = list(given) if isinstance(given, Sequence) else [given]
    is_typed = choices and all(isinstance(each, kind) for each in choices)
    if not is_typed or (kind is Integral and min(choices) < 1):
        raise UsageError(f"{name} must be {what}, or a list of them, not {given!r}")
    return choices


def _check_names(option: str, given: Any, known: Sequence[str]) -> None:
    if not isinstance(given, Mapping) or set(given) - set(known):
        raise UsageError(f"{option} is a dict whose keys are among {list(known)}, not {given!r}")


class HardInputs:
    def __init__(
        self,
        signature: Signature,
        storage: FloatType,
        sizes: Sizes,
        scalars: Mapping[str, float | Sequence[float]],
        batch: Sequence[int],
        seed: int,
    ) -> None:
        self.signature, self.storage, self.seed = signature, storage, seed
        batched = [each for each in signature.parameters if each.is_batched]
        self.has_rows = bool(batched) and max(len(each.axes) for each in batched) < 2
        names = list(dict.fromkeys([*[ROWS] * self.has_rows, *signature.size_names]))
        _check_names("sizes", sizes, names)
        _check_names("scalars", scalars, [each.name for each in signature.parameters if each.is_scalar])
        self.allowed = {
            name: sorted(_choices(f"the size {name}", sizes.get(name, _ANY_SIZE), Integral, "at least 1"))
            for name in names
        }
        self.scalars = {name: _choices(name, given, Real, "a number") for name, given in scalars.items()}
        self.batch = tuple(_choices("batch", batch, Integral, "at least 1")) if batch else ()
        if batch and not batched:
            raise UsageError('batch= needs an operator whose shapes begin with "..."')
        if not isinstance(seed, Integral) or seed < 0:
            raise UsageError(f"seed is an integer of at least 0, not {seed!r}")
        shapes = dict.fromkeys(tuple(each.items()) for each in self._sizes())
        # With few shapes, as when sizes are pinned, each is drawn several times.
        turns = list(shapes) * max(1, 3 // len(shapes))
        self.plans: list[Plan] = []
        for turn, each in enumerate(map(dict, turns)):
            cells = signature.cells(each)[0] * prod(each.get(name, 1) for name in (ROWS, *signature.starred))
            count = max(_FEWEST_MIXES, _CELLS_PER_SHAPE // cells) if turn else None
            self.plans += [Plan(each, mix) for mix in islice(self._mixes(turn), count)]

    def _sizes(self) -> Iterator[dict[str, int]]:
        def snapped(wanted: Sequence[int]) -> dict[str, int]:
            return {name: _nearest(self.allowed[name], n) for name, n in zip(names, wanted, strict=True)}

        names = list(self.allowed)
        # Each size takes every small value, and the others differ from it, so that no two can be confused.
        turned = [
            [_SMALL[(at + 2 * k) % len(_SMALL)] for k in range(len(names))] for at in range(len(_SMALL))
        ]
        alike = [[size] * len(names) for size in (1, 32, 150) if size ** len(names) < 1 << 22]
        yield from map(snapped, sorted([*turned, *alike], key=prod))
        for long, beside in zip((*_LONG, None), _BESIDE_LONG, strict=True):
            for name in names:
                longest, others = self.allowed[name][-1], _BESIDE_MANY_ROWS if name == ROWS else beside
                if long is None or (long < longest and name != ROWS):
                    yield snapped([long or longest if each == name else others for each in names])

    def _mixes(self, turn: int) -> Iterator[dict[str, str]]:
        """The first real argument takes each family. The others are normal, alike, or of any family."""
        reals = [each.name for each in self.signature.parameters if isinstance(each.kind, Tensor)]
        random, families = np.random.default_rng([self.seed, turn]), list(FAMILIES)
        for at, family in enumerate(families):
            others = (["normal"] * len(reals), [family] * len(reals), random.choice(families, len(reals)))
            yield dict(zip(reals, [family, *map(str, others[(at + turn) % 3])], strict=False))
        for name in reals[1:]:
            yield dict.fromkeys(reals, "normal") | {name: ("positive", "huge", "tiny")[turn % 3]}

    def axes(self, parameter: Parameter) -> tuple[str, ...]:
        """The sizes of an argument's last axes."""
        return (ROWS,) * (self.has_rows and parameter.is_batched) + parameter.axes

    def draw(self, number: int) -> Values:
        (sizes, families), random = self.plans[number], np.random.default_rng([self.seed, number, 1])
        values: dict[str, Objects] = {}
        for each in self.signature.parameters:
            shape = self.batch * each.is_batched + tuple(sizes.get(n) or int(n) for n in self.axes(each))
            if each.name in self.scalars or isinstance(each.kind, tuple):
                chosen = random.choice(self.scalars.get(each.name) or list(each.kind))  # type: ignore[arg-type]
                values[each.name] = np.asarray(chosen, np.int64 if each.is_integer else np.float64)
            elif isinstance(each.kind, Integers):
                values[each.name] = _integers(random, shape, each.kind._highest(sizes))
            else:
                matrix = prod(shape[:-1]), prod(shape[-1:])
                drawn = FAMILIES[families[each.name]](random, matrix, self.storage).reshape(shape)
                values[each.name] = self.fitted(drawn, each.kind)
        return values

    def fitted(self, values: Floats, tensor: Tensor) -> Floats:
        """Reflect into the tensor's limits, and round to numbers that the storage type holds."""
        low, high = max(tensor.low, -self.storage.largest), min(tensor.high, self.storage.largest)
        values = np.where(values < tensor.low, low + np.abs(values) % (high - low), values)
        values = np.where(values > tensor.high, high - np.abs(values) % (high - low), values)
        stored = self.storage.store(np.asarray(values.clip(low, high)))
        middle = self.storage.store(np.asarray(low + min(high - low, 2) / 2))
        return np.where((stored < low) | (stored > high), middle, stored)


def _integers(random: Generator, shape: Shape, highest: int) -> Objects:
    """Half of them lie at the ends, and a quarter at the edge of a tile."""
    anywhere, ends = random.integers(0, highest + 1, shape), random.choice([0, highest, highest], shape)
    tile = 1 << random.integers(0, max(int(highest).bit_length(), 1), shape)
    edges = np.clip(anywhere // tile * tile + random.choice([-1, 0, 0, 1], shape), 0, highest)
    return np.asarray(np.choose(random.integers(0, 4, shape), [ends, ends, edges, anywhere]))
