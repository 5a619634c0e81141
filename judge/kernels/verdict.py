"""Holding a kernel's results against the ranges of their cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from judge.kernels.formula import Formula
from judge.kernels.graph_mutants import GraphMutant
from judge.kernels.narrowing import Policy, narrowed
from judge.kernels.ranges import CellRanges, ranges_of
from judge.kernels.signature import Block, Extent, as_index
from judge.numerics.floats import Bools, Floats, Objects, Shape
from judge.numerics.graph import Node
from judge.numerics.passes import simulate
from judge.numerics.precisions import FLOAT32, FLOAT64, FloatType
from judge.numerics.usual_forms import usual_form

# One row in so many gets its ranges even if it is plainly right, to show whether they are blunt.
_SAMPLED = 32
# Screening stops once this share of the rows differs anyway.
_MOSTLY = 0.75
# A value below this share of its reach is a zero, but for the noise of our own float64.
_NOISE = 1e-6
# Where the reference's own run is outside its range, a kernel may be this many times as far off.
_AS_BAD = 4
_FAR = 0.05  # of the largest result
# A block that fails takes every form, and later ones would only add to the count.
_MOST_FAILING_BLOCKS = 8


class WrongCell(NamedTuple):
    place: Shape
    got: float
    low: float
    high: float
    stored_as: FloatType | None


@dataclass
class Verdict:
    """Each part is by the name of a result."""

    wrong: dict[str, Bools] = field(default_factory=dict)
    first: dict[str, WrongCell] = field(default_factory=dict)
    blunt: Counter[str] = field(default_factory=Counter)  # cells that are not 0, though 0 would pass
    sharp: Counter[str] = field(default_factory=Counter)  # here it would not
    unbounded: int = 0
    trusts_own_run: bool = False
    is_unlike_own_run: bool = False  # by far more than any rounding
    is_cut_short: bool = False  # more cells may be wrong

    def judged_share(self, name: str) -> float:
        cells = self.blunt[name] + self.sharp[name]
        return self.sharp[name] / cells if cells else 1

    @property
    def is_blunt(self) -> bool:
        return any(self.blunt[name] > self.sharp[name] for name in self.blunt)


def _all_ranges(
    formula: Formula, extent: Extent, block: Block, policy: Policy, mutant: GraphMutant | None
) -> Iterator[list[CellRanges]]:
    """Lazily, since most kernels lie within the first."""
    named = formula.trace(extent, block)
    roots = formula.roots(named, mutant)
    for each in narrowed(roots, policy):
        yield ranges_of(each, policy, is_rewritten=False)
    for form in (roots, *(() if mutant else formula.other_forms(named))):
        for each in narrowed(usual_form(form, is_fused=True) or form, policy):
            yield ranges_of(each, policy, is_rewritten=True)


def _screened(
    formula: Formula, extent: Extent, results: Sequence[Objects], policy: Policy
) -> Iterator[Block]:
    """The blocks, without most of the rows that equal a plain program's: those are right, at less cost."""
    # In 16 bits nearly all rows of a right kernel do, and in more bits hardly any.
    repays = max(each.bits for each in policy.results) < policy.accumulation.bits
    for block in extent.blocks:
        if not repays:
            yield block
            continue
        differs, got = np.ones(len(block[-1]), bool), [each[as_index(block)] for each in results]
        for roots in narrowed(formula.roots(formula.trace(extent, block)), policy):
            differs &= _rows_that_differ(roots, got, len(block) - 1, policy)
            if repays := differs.mean() < _MOSTLY:
                break
        differs[::_SAMPLED] = True
        yield (*block[:-1], np.asarray(block[-1])[differs].tolist())


def _rows_that_differ(roots: Sequence[Node], got: Sequence[Objects], axis: int, policy: Policy) -> Bools:
    differs = np.zeros(got[0].shape[axis], bool)
    for root, plain, cells, stored_as in zip(roots, simulate(roots), got, policy.results, strict=True):
        unequal = (stored_as.store(plain) if root.kind == "real" else plain) != cells.astype(np.float64)
        differs |= unequal.any(tuple(each for each in range(unequal.ndim) if each != axis))
    return differs


def verdict_on(
    formula: Formula,
    extent: Extent,
    results: Sequence[Objects],
    policy: Policy,
    *,
    mutant: GraphMutant | None = None,
    only: Sequence[Block] | None = None,
) -> Verdict:
    """A cell passes if it lies in the range of any form."""
    verdict, failing = Verdict(), 0
    blocks: Iterable[Block] = only or extent.blocks
    if len(extent.blocks) > 1:
        formula.check_independence(extent)
        blocks = only or _screened(formula, extent, results, policy)
    with np.errstate(all="ignore"):
        for block in blocks:
            if failing == _MOST_FAILING_BLOCKS:
                verdict.is_cut_short = True
                break
            got = [np.asarray(each[as_index(block)], np.float64) for each in results]
            wrong, tried = _wrong_cells(got, _all_ranges(formula, extent, block, policy, mutant))
            if any(each.any() for each in wrong) and not mutant and (own := formula.own_run(extent, block)):
                tried.append([_holding(cells, forms) for cells, *forms in zip(own, *tried, strict=True)])
                verdict.trusts_own_run |= any(a is not b for a, b in zip(*tried[-2:], strict=True))
                verdict.is_unlike_own_run |= policy.storage.bits >= FLOAT32.bits and any(
                    map(_is_far, own, tried[-2])
                )
                wrong = [
                    mask & each.rejects(cells)
                    for mask, each, cells in zip(wrong, tried[-1], got, strict=True)
                ]
            failing += any(each.any() for each in wrong)
            for at, name in enumerate(formula.results):
                _count(verdict, name, tried[-1][at])
                if wrong[at].any() and name not in verdict.wrong:
                    verdict.wrong[name] = np.zeros(results[at].shape, bool)
                    verdict.first[name] = _first(block, got[at], wrong[at], [each[at] for each in tried])
                if name in verdict.wrong:
                    verdict.wrong[name][as_index(block)] = wrong[at]
    return verdict


def _wrong_cells(
    got: list[Floats], forms: Iterator[list[CellRanges]]
) -> tuple[list[Bools], list[list[CellRanges]]]:
    """Those of each result, and the ranges that it took to tell."""
    wrong, tried = [np.ones(each.shape, bool) for each in got], []
    for ranges in forms:
        tried.append(ranges)
        for mask, accepted, cells in zip(wrong, ranges, got, strict=True):
            mask &= accepted.rejects(cells)
        if not any(mask.any() for mask in wrong):
            break
    return wrong, tried


def _is_far(own: Floats, ranges: CellRanges) -> bool:
    is_known = np.isfinite(own + ranges.mid)
    size = np.abs(ranges.mid).max(initial=0, where=is_known)
    return bool((is_known & ranges.rejects(own) & (np.abs(own - ranges.mid) > _FAR * size)).any())


def _holding(own: Floats, forms: list[CellRanges]) -> CellRanges:
    """No kernel is blamed for what the reference itself does, where its library takes a less stable way."""
    widest, is_outside = forms[-1], np.all([each.rejects(own) for each in forms], axis=0)
    if not is_outside.any():
        return widest
    errors = np.abs(own - widest.mid)
    reach = widest.reach + _AS_BAD * errors.max(initial=0, where=is_outside & np.isfinite(errors))
    has_broken = is_outside & ~np.isfinite(errors)
    return replace(
        widest, reach=np.where(has_broken, np.inf, reach), may_break=lambda: has_broken, misplaced=None
    )


def _count(verdict: Verdict, name: str, accepted: CellRanges) -> None:
    if accepted.misplaced:
        return
    size, is_unbounded = np.abs(accepted.mid), ~(accepted.reach < np.inf)
    is_sharp = size > accepted.reach
    matters = (
        (size >= (accepted.stored_as or FLOAT64).tiny) & (size > _NOISE * accepted.reach)
    ) | is_unbounded
    verdict.unbounded += int(np.count_nonzero(is_unbounded))
    verdict.blunt[name] += int(np.count_nonzero(matters & ~is_sharp))
    verdict.sharp[name] += int(np.count_nonzero(matters & is_sharp))


def _first(block: Block, got: Floats, wrong: Bools, forms: list[CellRanges]) -> WrongCell:
    """With the range that it comes nearest to."""
    cell = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
    closest = min(
        (each.at(cell) for each in forms), key=lambda each: float(abs(each.nearest(got[cell]) - got[cell]))
    )
    if closest.misplaced:
        closest = replace(closest, reach=np.zeros(()))
    low, high = closest.nearest(np.array([-np.inf, np.inf])).tolist()
    index = tuple(block[axis][at] if axis < len(block) else at for axis, at in enumerate(cell))
    return WrongCell(index, float(got[cell]), low, high, closest.stored_as)
