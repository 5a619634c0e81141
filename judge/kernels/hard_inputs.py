"""The cases of a check: which sizes, in which order, and which family for each argument."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import prod
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from judge.errors import UsageError
from judge.kernels.families import FAMILIES, with_masks
from judge.kernels.libraries import float_type_of
from judge.kernels.signature import Integers, Parameter, Signature, Tensor, Values
from judge.numerics.floats import Floats, Objects, Shape
from judge.numerics.precisions import FloatType

# A size is one number or several. An operator's own may also follow another by default, which it names.
Sizes = Mapping[str, int | Sequence[int] | str]
Batch = Sequence[int] | Mapping[str, Sequence[int]]

# The batch axis that turns a row into a matrix.
ROWS = "rows"
MODEL_SIZES, MASKS, RANKS, STRIDES, REUSE = "model-sizes", "masks", "ranks", "strides", "reuse"
IGNORED, HUGE = "ignored-targets", "huge"
# The classes of inputs that can be left out or added, with what a failure calls each.
CLASSES = {
    MODEL_SIZES: "a model's sizes",
    MASKS: "masks of -inf and of the least number",
    RANKS: "other ranks",
    STRIDES: "strided rows",
    REUSE: "a result that is read again after the next call",
    IGNORED: "ignored targets",
    HUGE: "a tensor of over 2^31 cells",
}
# Below, at and past the usual widths of vectors and tiles.
_SMALL = (1, 2, 3, 7, 16, 33, 64, 67, 130)
_LONG = (513, 1024, 2500, 4099)  # the first leaves a last tile of one cell, whatever the tile's width
_ANY_SIZE = range(1, 1 << 18)
# For the other sizes, while one is long.
_BESIDE_LONG, _BESIDE_MANY_ROWS = (70, 19, 12, 33), 5
_ALIGNED = ((64,), (128,), (256, 128, 64), (128, 256), (256,), (192, 64), (640, 64, 384))
_MODEL_ROWS, _VOCABULARIES = (4096, 8192), (32_000, 128_256)
# After the first shape, a costly one gets only the first few families.
_CELLS_PER_SHAPE, _FEWEST_MIXES = 1 << 20, 4
# Their ranges stay narrow at any size, and ramps move a running maximum.
_MODEL_FAMILIES = ("integers", "sparse", "normal", "ramps", "positive", "large")
# A path for long rows may be unstable in its own way.
_UNSTABLE_FAMILIES = ("offset", "constant", "negative", "large")
_CELLS_PER_MODEL_SHAPE, _COSTLY = 1 << 18, 1 << 23


@dataclass(frozen=True)
class Wishes:
    """The options of a check that decide its inputs."""

    sizes: Sizes = field(default_factory=dict)
    scalars: Mapping[str, float | Sequence[float]] = field(default_factory=dict)
    batch: Batch | None = None
    strided: bool | str | None = None
    include: Collection[str] = ()
    exclude: Collection[str] = ()
    seed: int = 0

    @property
    def classes(self) -> set[str]:
        for option in ("include", "exclude"):
            if isinstance(given := getattr(self, option), str) or not set(given) <= CLASSES.keys():
                raise UsageError(f"{option} lists some of {list(CLASSES)}, not {given!r}")
        pinned = {RANKS: self.batch, STRIDES: self.strided}
        chosen = {MODEL_SIZES, MASKS, RANKS, STRIDES, REUSE, *self.include} - set(self.exclude)
        return {each for each in chosen if pinned.get(each) is None}


class Recipe(NamedTuple):
    """How one case is drawn."""

    sizes: Mapping[str, int]
    families: Mapping[str, str]  # for each real argument
    classes: tuple[str, ...] = ()
    batch: Shape | None = ()  # None drops even the axis of the rows


def _nearest(allowed: Sequence[int], wanted: int) -> int:
    return allowed[min(bisect_left(allowed, wanted), len(allowed) - 1)]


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
    redrawn: list[str]  # the real arguments
    recipes: list[Recipe]

    def __init__(self, signature: Signature, storage: FloatType, wishes: Wishes) -> None:
        self.signature, self.storage, self.seed, self.classes = (
            signature,
            storage,
            wishes.seed,
            wishes.classes,
        )
        batched = [each for each in signature.parameters if each.is_batched]
        self.has_rows = bool(batched) and max(len(each.axes) for each in batched) < 2
        names = [ROWS, *signature.size_names] if self.has_rows else signature.size_names
        _check_names("sizes", wishes.sizes, names)
        _check_names(
            "scalars", wishes.scalars, [each.name for each in signature.parameters if each.is_scalar]
        )
        self.followers = {
            name: each for name, each in wishes.sizes.items() if isinstance(each, str) and each in names
        }
        self.allowed = {
            name: _sizes(name, wishes.sizes.get(name, _ANY_SIZE))
            for name in names
            if name not in self.followers
        }
        self.scalars = {
            name: _choices(name, given, Real, "a number") for name, given in wishes.scalars.items()
        }
        if wishes.batch and not batched:
            raise UsageError('batch= needs an operator whose shapes begin with "..."')
        batches = (
            wishes.batch
            if isinstance(wishes.batch, Mapping)
            else dict.fromkeys((p.name for p in batched), wishes.batch)
        )
        _check_names("batch", batches, [each.name for each in batched])
        self._batches = {
            name: tuple(_choices("batch", each, Integral, "at least 1"))
            for name, each in batches.items()
            if each
        }
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise UsageError(f"seed is an integer of at least 0, not {self.seed!r}")
        self.redrawn = [each.name for each in signature.parameters if isinstance(each.kind, Tensor)]
        self.recipes = self._all_recipes()

    def _all_recipes(self) -> list[Recipe]:
        """A failure in a later class shows that the earlier ones passed."""
        is_batched = any(each.is_batched for each in self.signature.parameters)
        recipes = [*self._ordinary(), *self._of_models(), *self._of_other_classes(is_batched)]
        return [each for each in recipes if self.classes.issuperset(each.classes)]

    def snapped(self, wanted: Sequence[int]) -> dict[str, int]:
        """The wishes repeat, if there are more sizes."""
        sizes = {
            name: _nearest(each, wanted[at % len(wanted)])
            for at, (name, each) in enumerate(self.allowed.items())
        }
        return sizes | {name: sizes[other] for name, other in self.followers.items()}

    def _cells(self, sizes: Mapping[str, int]) -> int:
        own, shared = self.signature.cells(sizes)
        return shared + own * prod(sizes.get(name, 1) for name in (ROWS, *self.signature.starred))

    def _with_one_long(self, long: int, beside: int) -> Iterator[dict[str, int]]:
        for name in self.allowed:
            others = _BESIDE_MANY_ROWS if name == ROWS else beside
            yield self.snapped([long if each == name else others for each in self.allowed])

    def _ordinary_shapes(self) -> Iterator[dict[str, int]]:
        count = len(self.allowed)
        # Each size takes every small value, and the others differ from it, so that no two can be confused.
        turned = [
            [_SMALL[(at + 2 * k) % len(_SMALL)] for k in range(count or 1)] for at in range(len(_SMALL))
        ]
        alike = [[size] * (count or 1) for size in (1, 32, 150) if size**count < 1 << 22]
        yield from map(self.snapped, sorted([*turned, *alike], key=prod))
        for long, beside in zip(_LONG, _BESIDE_LONG, strict=True):
            shapes = self._with_one_long(long, beside)
            yield from (each for each in shapes if each.get(ROWS) != long or long == _LONG[-1])
        # Sizes that were asked for all come up.
        for name, allowed in self.allowed.items():
            for size in allowed if not isinstance(allowed, range) else ():
                yield self.snapped([size if each == name else _BESIDE_LONG[1] for each in self.allowed])

    def _ordinary(self) -> Iterator[Recipe]:
        shapes = _distinct(self._ordinary_shapes())
        # With few shapes, as when sizes are pinned, each is drawn several times.
        for turn, sizes in enumerate(shapes * max(1, 3 // len(shapes))):
            cells = self._cells(sizes)
            count = max(1 if cells > _COSTLY // 2 else _FEWEST_MIXES, _CELLS_PER_SHAPE // cells)
            yield from (Recipe(sizes, mix) for mix in islice(self._mixes(turn), count if turn else None))

    def _mixes(self, turn: int) -> Iterator[dict[str, str]]:
        """The first real argument takes each family. The others are normal, alike, or of any family."""
        reals, random, families = self.redrawn, np.random.default_rng([self.seed, turn]), list(FAMILIES)
        for at, family in enumerate(families):
            others = (["normal"] * len(reals), [family] * len(reals), random.choice(families, len(reals)))
            yield dict(zip(reals, [family, *map(str, others[(at + turn) % 3])], strict=False))
        for name in reals[1:]:
            yield dict.fromkeys(reals, "normal") | {name: ("positive", "huge", "tiny")[turn % 3]}

    def _model_mixes(
        self, sizes: Mapping[str, int], most: int = len(_MODEL_FAMILIES)
    ) -> Iterator[dict[str, str]]:
        cells = self._cells(sizes)
        count = 1 if cells > _COSTLY else max(3, _CELLS_PER_MODEL_SHAPE // cells)
        for family in _MODEL_FAMILIES[: min(count, most)]:
            others = "integers" if family in ("integers", "sparse") else "normal"
            yield dict.fromkeys(self.redrawn, others) | dict.fromkeys(self.redrawn[:1], family)

    def _of_models(self) -> Iterator[Recipe]:
        """Aligned on all axes at once, since only that takes a fast path. Then one cell past that."""
        shapes = []
        for past in (0, 1):
            shapes += [self.snapped([size + past for size in each]) for each in _ALIGNED]
            for long in _MODEL_ROWS:
                shapes += self._with_one_long(long + past, 64 + past)
        if self.has_rows:
            shapes += [self.snapped([2, long]) for long in _VOCABULARIES]
        known = _distinct(self._ordinary_shapes())
        for sizes in _distinct(each for each in shapes if each not in known):
            yield from (Recipe(sizes, mix, (MODEL_SIZES,)) for mix in self._model_mixes(sizes))
        for wanted in ((8, _MODEL_ROWS[0]), (1, _VOCABULARIES[-1])) if self.has_rows else ():
            yield from (Recipe(self.snapped(wanted), mix, (MODEL_SIZES,)) for mix in self._unstable_mixes())

    def _unstable_mixes(self) -> Iterator[dict[str, str]]:
        for family in _UNSTABLE_FAMILIES:
            yield dict.fromkeys(self.redrawn, "normal") | dict.fromkeys(self.redrawn[:1], family)

    def _of_other_classes(self, is_batched: bool) -> Iterator[Recipe]:
        kinds = [each.kind for each in self.signature.parameters]
        small, aligned = [(7, 33), (3, 130)], [(64,), (128,), (128, 64), (128, 128, 64)]
        variants: list[tuple[str, Shape | None, Sequence[Sequence[int]]]] = [
            (STRIDES, (), [*small, *aligned[:2]])
        ]
        if any(isinstance(each, Tensor) and each.masked for each in kinds):
            variants.insert(0, (MASKS, (), [(12, size) for size in (2, 33, 256, 1024, 2500, 4096, 16_384)]))
        if any(isinstance(each, Integers) and each.ignored is not None for each in kinds):
            variants.append((IGNORED, (), small))
        if is_batched:
            batches: list[Shape | None] = [(3,), (2, 3), *([None] if self.has_rows else [])]
            variants += [(RANKS, batch, small + aligned) for batch in batches]
        for kind, batch, wishes in variants:
            for sizes in _distinct(map(self.snapped, wishes)):
                mixes = [dict.fromkeys(self.redrawn, "normal"), *self._model_mixes(sizes, 1)]
                mixes += (
                    self._unstable_mixes()
                    if kind == MASKS and self._cells(sizes) < _CELLS_PER_MODEL_SHAPE >> 4
                    else ()
                )
                yield from (Recipe(sizes, mix, (kind,), batch) for mix in mixes)

    def axes(self, parameter: Parameter) -> tuple[str, ...]:
        """The sizes of an argument's last axes."""
        return (ROWS, *parameter.axes) if self.has_rows and parameter.is_batched else parameter.axes

    def _shape(self, parameter: Parameter, recipe: Recipe) -> Shape:
        axes = parameter.axes if recipe.batch is None else self.axes(parameter)
        batch = self._batches.get(parameter.name) or recipe.batch or ()
        own = tuple(recipe.sizes.get(name) or int(name) for name in axes)
        return batch + own if parameter.is_batched else own

    def draw(self, recipe: Recipe, number: int) -> Values:
        random, values = np.random.default_rng([self.seed, number, 1]), {}
        for each in self.signature.parameters:
            shape = self._shape(each, recipe)
            if each.name in self.scalars or isinstance(each.kind, tuple):
                chosen = random.choice(self.scalars.get(each.name) or list(each.kind))  # type: ignore[arg-type]
                values[each.name] = np.asarray(chosen, np.int64 if each.is_integer else np.float64)
            elif isinstance(each.kind, Integers):
                values[each.name] = _integers(random, shape, each.kind._highest(recipe.sizes))
                if IGNORED in recipe.classes and each.kind.ignored is not None:
                    values[each.name].flat[::2] = each.kind.ignored
            else:
                matrix = prod(shape[:-1]), prod(shape[-1:])
                drawn = self.fitted(FAMILIES[recipe.families[each.name]](random, matrix, self.storage), each)
                if MASKS in recipe.classes and each.kind.masked:
                    drawn = with_masks(random, drawn, self.storage)
                values[each.name] = drawn.reshape(shape)
        return values

    def is_legal(self, values: Values) -> bool:
        """Any values that fit the declaration are."""
        return True

    def fitted(self, values: Floats, parameter: Parameter) -> Floats:
        """Reflect into the tensor's limits, and round to numbers that its type holds."""
        tensor = parameter.kind
        assert isinstance(tensor, Tensor)
        storage = self.storage if parameter.dtype is None else float_type_of(parameter.dtype, parameter.name)
        low, high = max(tensor.low, -storage.largest), min(tensor.high, storage.largest)
        if not tensor.low <= values.min(initial=np.inf) or not values.max(initial=-np.inf) <= tensor.high:
            values = np.where(values < tensor.low, low + np.abs(values) % (high - low), values)
            values = np.where(values > tensor.high, high - np.abs(values) % (high - low), values)
        stored = storage.store(np.asarray(values, np.float64).clip(low, high))
        middle = storage.store(np.asarray(low + min(high - low, 2) / 2))
        return np.where((stored < low) | (stored > high), middle, stored)


def _sizes(name: str, given: Any) -> Sequence[int]:
    is_rising = isinstance(given, range) and given and given.start > 0 and given.step > 0
    return given if is_rising else sorted(_choices(f"the size {name}", given, Integral, "at least 1"))


def _distinct(shapes: Iterable[dict[str, int]]) -> list[dict[str, int]]:
    return list(map(dict, dict.fromkeys(tuple(each.items()) for each in shapes)))


def _integers(random: Generator, shape: Shape, highest: int) -> Objects:
    """Half of them lie at the ends, and a quarter at the edge of a tile."""
    anywhere, ends = random.integers(0, highest + 1, shape), random.choice([0, highest, highest], shape)
    tile = 1 << random.integers(0, max(int(highest).bit_length(), 1), shape)
    edges = np.clip(anywhere // tile * tile + random.choice([-1, 0, 0, 1], shape), 0, highest)
    return np.asarray(np.choose(random.integers(0, 4, shape), [ends, ends, edges, anywhere]))
