"""Cases for a reference that is known by its examples: which sizes may vary, and which values stay legal."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from math import inf, prod

import numpy as np

from judge.errors import UsageError
from judge.kernels.families import FAMILIES
from judge.kernels.hard_inputs import MODEL_SIZES, STRIDES, HardInputs, Recipe, Wishes
from judge.kernels.recorded import Recorded
from judge.kernels.signature import Extent, Integers, Parameter, Signature, Tensor, Values
from judge.numerics.floats import Objects
from judge.numerics.graph import ancestry
from judge.numerics.precisions import FloatType

# The steps of all cases, in cells. Each step counts for some more.
_WORK, _STEP_CELLS = 60_000_000, 4000
_LEAST_CASES = 6
_SQUARE_SIGN = 10  # cells of steps for each cell of the arguments
# Fewer cells may have one sign, or a pattern, by chance.
_TELLING_CELLS = 4
# Those that tell the most come first, since a costly reference gets only a few.
_FIRST_FAMILIES = ("normal", "small", "large", "offset", "integers", "positive", "constant", "huge", "tiny")


def has_structure(values: Objects) -> bool:
    """As a mask has, or a table of sines, or probabilities. Other values in its place may be illegal."""
    cells = np.asarray(values, float)
    if cells.size < _TELLING_CELLS:
        return False
    is_mask = (
        np.unique(cells).size == 2
        or not np.isfinite(cells).all()
        or (cells.min() < -1e4 and cells.max() == 0)
    )
    half = cells.shape[-1] // 2
    is_varied = np.unique(cells).size > 1
    is_doubled = np.array_equal(cells[..., :half], cells[..., half:]) or np.array_equal(
        cells[..., ::2], cells[..., 1::2]
    )
    is_square = cells.ndim > 1 and cells.shape[-1] == cells.shape[-2] > 1
    is_symmetric = is_square and np.allclose(cells, cells.swapaxes(-1, -2))
    is_triangular = is_square and not (np.triu(cells, 1).any() and np.tril(cells, -1).any())
    with np.errstate(all="ignore"):
        parts = (cells, cells**2, np.exp(cells))
        is_normalised = any(
            size > 1 and each.size > size and np.allclose(each.sum(axis), 1, atol=0.02)
            for each in parts
            for axis, size in enumerate(cells.shape)
        )
    is_sorted = cells.shape[-1] > 2 * _TELLING_CELLS and (np.diff(cells) >= 0).all()
    return bool(
        is_mask or (is_varied and (is_doubled or is_symmetric or is_triangular or is_normalised or is_sorted))
    )


def _kind(values: Objects) -> Tensor | Integers:
    if values.dtype.kind in "biu":
        return Integers("", below=0)
    if values.size and values.min() >= 0 and values.any():
        return Tensor("", low=0 if values.min() == 0 else 2.0**-14)
    return Tensor("", high=0) if values.size >= _TELLING_CELLS and values.max() < 0 else Tensor("")


def _resized(values: Values, old: int, new: int) -> Values:
    return {
        name: np.resize(each, [new if size == old else size for size in each.shape])
        for name, each in values.items()
    }


def _signature(formula: Recorded, varying: Mapping[int, str]) -> Signature:
    def parameter(name: str, values: Objects) -> Parameter:
        axes = tuple(varying.get(size, str(size)) for size in values.shape)
        return Parameter(name, _kind(values), axes=axes, dtype=formula.examples.arrays[name].dtype)

    return Signature({name: parameter(name, values) for name, values in formula.given.items()})


def fixed_signature(formula: Recorded) -> Signature:
    return _signature(formula, {})


class ExampleInputs(HardInputs):
    """Equal sizes vary together, if the reference runs with others. Integers and structures stay as given."""

    def __init__(self, formula: Recorded, storage: FloatType, sizes: object, wishes: Wishes) -> None:
        self._formula, given = formula, formula.given
        self._kept = {
            name: each for name, each in given.items() if each.dtype.kind in "biu" or has_structure(each)
        }
        self._is_finite = [np.isfinite(each).all() for each in formula.eager(given)]
        self._names = {} if sizes == "given" else self._varying()
        if sizes not in (None, "given") and not isinstance(sizes, Mapping):
            raise UsageError(f'sizes is "given", or a dict whose keys are among {list(self._names.values())}')
        formula.signature = _signature(formula, self._names)
        # Indices and lengths may count along any size that is above them.
        highest = [
            int(each.max()) + 1 for each in self._kept.values() if each.dtype.kind in "iu" and each.size
        ]
        least = {
            name: max([1, *(min(top, size) for top in highest if top <= size + 1)])
            for size, name in self._names.items()
        }
        allowed = {name: range(least[name], 1 << 13) for name in least} | dict(
            sizes if isinstance(sizes, Mapping) else {}
        )
        self._own_sizes = {name: size for size, name in self._names.items()}
        super().__init__(formula.signature, storage, replace(wishes, sizes=allowed))

    def _varying(self) -> dict[int, str]:
        """By the example's size, its name."""
        given, names = self._formula.given, dict[int, str]()
        fixed = {size for each in self._kept.values() for size in each.shape} | {0, 1}
        for name, each in given.items():
            for axis, size in enumerate(each.shape):
                if size not in fixed and size not in names and self._runs(_resized(given, size, 2 * size)):
                    names[size] = f"{name}.shape[{axis}]"
                fixed.add(size)
        return names

    def _runs(self, values: Values) -> bool:
        with suppress(Exception):
            return len(self._formula.eager(values)) == len(self._formula.results)
        return False

    def is_legal(self, values: Values) -> bool:
        """The reference takes them, and its results are finite if those of the examples are."""
        with suppress(Exception):
            results = zip(self._formula.eager(values), self._is_finite, strict=True)
            return all(each.size and (np.isfinite(each).all() or not must) for each, must in results)
        return False

    def _all_recipes(self) -> list[Recipe]:
        """As many as the work allows, taken from all kinds in turn."""
        self.redrawn = [name for name in self.redrawn if name not in self._kept]
        own = self.snapped(list(self._own_sizes.values()) or [1])
        extent = Extent(self.signature, self._formula.given)
        steps = ancestry(self._formula.roots(self._formula.trace(extent)))
        given_cells = sum(each.size for each in self._formula.given.values())
        per_cell = sum(prod(node.shape) for node in steps if node.inputs) / given_cells

        def work(recipe: Recipe) -> float:
            cells = sum(prod(self._shape(each, recipe)) for each in self.signature.parameters)
            growth = max((size / self._own_sizes[name] for name, size in recipe.sizes.items()), default=1)
            # Attention's steps grow with the square of a size.
            factor = max(growth, 1) if per_cell > _SQUARE_SIGN else 1
            return len(steps) * _STEP_CELLS + per_cell * cells * factor

        first = [Recipe(own, {})] if own == self._own_sizes else []
        queues = [self._at_one_shape(own), self._at_other_shapes(own)]
        chosen, left = first, float(_WORK)
        for recipe in (each for turn in zip_longest(*queues) for each in turn if each):
            if self.classes.issuperset(recipe.classes) and (
                work(recipe) <= left / 4 or (len(chosen) < _LEAST_CASES and recipe.sizes == own)
            ):
                chosen.append(recipe)
                left -= work(recipe)
        return sorted(chosen, key=lambda each: (bool(each.classes), each.sizes != own))

    def _at_one_shape(self, sizes: Mapping[str, int]) -> Iterator[Recipe]:
        families = [*_FIRST_FAMILIES, *(each for each in FAMILIES if each not in _FIRST_FAMILIES)]
        normal = dict.fromkeys(self.redrawn, "normal")
        for family in families:
            yield Recipe(sizes, normal | dict.fromkeys(self.redrawn[:1], family))
        for family in families[1:] if len(self.redrawn) > 1 else ():
            yield Recipe(sizes, dict.fromkeys(self.redrawn, family))
        for family in ("large", "small", "offset", "huge"):
            yield from (Recipe(sizes, normal | {name: family}) for name in self.redrawn[1:])

    def _at_other_shapes(self, own: Mapping[str, int]) -> Iterator[Recipe]:
        def with_one(wanted: int) -> Iterator[dict[str, int]]:
            for name in own:
                yield self.snapped([wanted if each == name else size for each, size in own.items()])

        def together(*wanted: int) -> list[dict[str, int]]:
            return [self.snapped(wanted)] if own else []

        ragged = [
            *together(7, 33, 3, 18),
            *with_one(67),
            *with_one(130),
            *with_one(1),
            *with_one(2),
            *together(6, 10, 4),
        ]
        ragged += [*with_one(514), *with_one(1025), *together(1), *together(33, 70, 12), *with_one(2500)]
        aligned = [
            *together(64),
            *together(128),
            *with_one(4096),
            *with_one(4097),
            *together(65),
            *with_one(256),
        ]
        for family in ("normal", "large", "integers", "positive", "small", "negative"):
            mix = dict.fromkeys(self.redrawn, "normal") | dict.fromkeys(self.redrawn[:1], family)
            yield Recipe(own, mix, (STRIDES,))
            yield from (Recipe(sizes, mix) for sizes in ragged if sizes != own)
            yield from (Recipe(sizes, mix, (MODEL_SIZES,)) for sizes in aligned if sizes != own)

    def draw(self, recipe: Recipe, number: int) -> Values:
        if not recipe.families:
            return self._formula.given
        random, values = np.random.default_rng([self.seed, number, 1]), dict(self._kept)
        drawn = [each for each in self.signature.parameters if each.name not in self._kept]
        for each in drawn:
            shape = self._shape(each, recipe)
            cells = FAMILIES[recipe.families[each.name]](
                random, (prod(shape[:-1]), prod(shape[-1:])), self.storage
            )
            values[each.name] = self.fitted(cells, each).reshape(shape)
        if self.is_legal(values):
            return values
        # Perhaps they are probabilities, say, so they go into the span of their examples.
        for each in drawn:
            low, high = (float(end(self._formula.given[each.name])) for end in (np.min, np.max))
            values[each.name] = self.fitted(
                values[each.name], each._replace(kind=Tensor("", low=low, high=np.nextafter(high, inf)))
            )
        return values
