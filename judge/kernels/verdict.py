"""Holding a kernel's results against the ranges of their cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from judge.kernels.formula import Formula
from judge.kernels.graph_mutants import Mutant
from judge.kernels.narrowing import Policy, narrowed, on_tensor_cores
from judge.kernels.signature import Block, Extent, as_index
from judge.numerics.bound_pass import propagate
from judge.numerics.floats import Bools, Floats, Objects, Shape
from judge.numerics.graph import Node
from judge.numerics.passes import simulate
from judge.numerics.precisions import FLOAT64, FloatType
from judge.numerics.ranges import SAFETY
from judge.numerics.whole_bound import is_worth_it

# With a radius of this share of the values, the slow bound of the whole computation may well repay.
_WIDE = 1e-3
# One row in so many gets its ranges even if it is plainly right, to show whether they are blunt.
_SAMPLED = 32


class Range(NamedTuple):
    """Of one result, in one form of the formula. A cell passes if a number this near rounds to it."""

    mid: Floats
    reach: Floats
    stored_as: FloatType | None  # None for integers

    def nearest(self, got: Floats) -> Floats:
        """The accepted value that is nearest to each cell."""
        inside = np.asarray(np.minimum(np.maximum(got, self.mid - self.reach), self.mid + self.reach))
        return self.stored_as.store(inside) if self.stored_as else inside

    def rejects(self, got: Floats) -> Bools:
        return np.asarray((self.nearest(got) != got) & (self.reach < np.inf))


class WrongCell(NamedTuple):
    place: Shape
    got: float
    low: float
    high: float
    stored_as: FloatType | None


@dataclass
class Verdict:
    wrong: dict[str, Bools] = field(default_factory=dict)  # for each result that has wrong cells
    first: dict[str, WrongCell] = field(default_factory=dict)
    excused: int = 0  # nothing bounds these cells
    blunt: int = 0  # these are not 0, but 0 would pass
    sharp: int = 0  # here it would not

    @property
    def is_blunt(self) -> bool:
        return self.blunt > self.sharp


def _ranges(roots: Sequence[Node], policy: Policy) -> list[Range]:
    bounds = propagate(roots, policy.accumulation)
    if is_worth_it(roots) and any(each.radius.sum() > _WIDE * np.abs(each.mid).sum() for each in bounds):
        bounds = propagate(roots, policy.accumulation, whole=True)
    # `mid` errs too, by float64's share of the radius. An integer's radius spans all its outcomes already.
    factor = SAFETY + FLOAT64.unit / policy.accumulation.unit
    return [
        Range(bound.mid, factor * bound.radius, policy.result)
        if root.kind == "real"
        else Range(bound.mid, np.floor(bound.radius), None)
        for root, bound in zip(roots, bounds, strict=True)
    ]


def _all_ranges(
    formula: Formula, extent: Extent, block: Block, policy: Policy, mutant: Mutant | None
) -> Iterator[list[Range]]:
    """Lazily, since most kernels lie within the first."""
    named = formula.trace(extent, block)
    for form in chain([formula.roots(named, mutant)], () if mutant else formula.other_forms(named)):
        for roots in narrowed(form, policy):
            yield _ranges(roots, policy)
            if on_a_gpu := on_tensor_cores(roots, policy):
                yield _ranges(on_a_gpu, policy)


def _screened(
    formula: Formula, extent: Extent, results: Sequence[Objects], policy: Policy
) -> Iterator[Block]:
    """The blocks, without most of the rows that equal a plain program's: those are right, at less cost."""
    formula.check_independence(extent)
    # In 16 bits nearly all rows of a right kernel do, and in more bits hardly any.
    repays = policy.result.bits < policy.accumulation.bits
    for block in extent.blocks:
        if not repays:
            yield block
            continue
        differs = np.ones(len(block[-1]), bool)
        for roots in narrowed(formula.roots(formula.trace(extent, block)), policy):
            differs &= _rows_that_differ(roots, [each[as_index(block)] for each in results], block, policy)
            if repays := differs.mean() < 0.75:
                break
        differs[::_SAMPLED] = True
        yield (*block[:-1], np.asarray(block[-1])[differs].tolist())


def _rows_that_differ(roots: Sequence[Node], got: Sequence[Objects], block: Block, policy: Policy) -> Bools:
    differs, axis = np.zeros(len(block[-1]), bool), len(block) - 1
    for root, plain, cells in zip(roots, simulate(roots), got, strict=True):
        unequal = (policy.result.store(plain) if root.kind == "real" else plain) != cells.astype(np.float64)
        differs |= unequal.any(tuple(each for each in range(unequal.ndim) if each != axis))
    return differs


def verdict_on(
    formula: Formula,
    extent: Extent,
    results: Sequence[Objects],
    policy: Policy,
    *,
    mutant: Mutant | None = None,
    only: Block | None = None,
) -> Verdict:
    """A cell passes if it lies in the range of any form."""
    verdict = Verdict()
    blocks: Iterable[Block] = extent.blocks if only is None else [only]
    if only is None and len(extent.blocks) > 1:
        blocks = _screened(formula, extent, results, policy)
    with np.errstate(all="ignore"):
        for block in blocks:
            got = [np.asarray(each[as_index(block)], np.float64) for each in results]
            wrong, tried = _wrong_cells(got, _all_ranges(formula, extent, block, policy, mutant))
            for at, name in enumerate(formula.results):
                _count(verdict, tried[-1][at])
                if wrong[at].any() and name not in verdict.wrong:
                    verdict.wrong[name] = np.zeros(results[at].shape, bool)
                    verdict.first[name] = _first(block, got[at], wrong[at], [each[at] for each in tried])
                if name in verdict.wrong:
                    verdict.wrong[name][as_index(block)] = wrong[at]
    return verdict


def _wrong_cells(got: list[Floats], forms: Iterator[list[Range]]) -> tuple[list[Bools], list[list[Range]]]:
    """Those of each result, and the ranges that it took to tell."""
    wrong, tried = [np.ones(each.shape, bool) for each in got], []
    for ranges in forms:
        tried.append(ranges)
        for mask, accepted, cells in zip(wrong, ranges, got, strict=True):
            mask &= accepted.rejects(cells)
        if not any(mask.any() for mask in wrong):
            break
    return wrong, tried


def _count(verdict: Verdict, accepted: Range) -> None:
    size, is_excused = np.abs(accepted.mid), np.isinf(accepted.reach)
    matters = (size >= (accepted.stored_as or FLOAT64).tiny) | is_excused
    sharp = int(np.count_nonzero(matters & (size > accepted.reach)))
    verdict.excused += int(np.count_nonzero(is_excused))
    verdict.blunt += int(np.count_nonzero(matters)) - sharp
    verdict.sharp += sharp


def _first(block: Block, got: Floats, wrong: Bools, forms: list[Range]) -> WrongCell:
    """With the range that it comes nearest to."""
    cell = np.unravel_index(wrong.argmax(), wrong.shape)
    ranges = [Range(each.mid[cell], each.reach[cell], each.stored_as) for each in forms]
    closest = min(ranges, key=lambda each: float(abs(each.nearest(got[cell]) - got[cell])))
    low, high = closest.nearest(np.array([-np.inf, np.inf])).tolist()
    index = tuple(block[axis][int(at)] if axis < len(block) else int(at) for axis, at in enumerate(cell))
    return WrongCell(index, float(got[cell]), low, high, closest.stored_as)
