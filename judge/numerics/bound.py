"""A float64 estimate of an array, with a bound on any sound program's error in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from judge.numerics.floats import Bools, Floats, Objects, quantum

# `mid` is itself a sound program's value, so all the others lie within two radii of it. The rest covers
# rounding in the radius.
REACH = 2.001
TWO_ROUNDINGS = 2.001  # as a * (1 / b) has, with their product
UNMARKED = 1 << 62


class Terms(NamedTuple):
    """What is known of the terms of a sum, so that a later addition can join it in any order."""

    carried: Floats  # the errors that the terms brought
    size: Floats  # at least the sum of their absolute values
    step: Floats  # a power of two that divides them all; 0 if one is inexact
    number: Floats  # of those that are not exactly zero


class Choice(NamedTuple):
    """Where rounding error could turn a comparison, a floor or an order."""

    cells: Bools
    # The outcomes of one such cell, given those that others are held to.
    ways: Callable[[int, Mapping[int, float]], list[float]]


@dataclass
class Bound:
    """|computed - true| <= radius, for `mid` and for every sound program. Infinite where nothing is known."""

    mid: Floats
    radius: Floats
    as_read: bool = False  # only copied from short input numbers, so equal values are equal floats
    summed: Terms | None = None
    never_negative: bool = False  # these two are the node's
    is_truth: bool = False
    choice: Choice | None = None
    marks: Objects | None = None  # for each cell, the first close choice or possible crash that it depends on
    twins: Objects | None = None  # a hash that is equal for cells which are equal in every program
    noise: Floats | None = None  # on one more axis, for the bound of the whole computation

    @cached_property
    def exact(self) -> Bools:
        return np.asarray(self.radius == 0)

    @cached_property
    def is_all_exact(self) -> bool:
        return bool(self.exact.all())

    @cached_property
    def size(self) -> Floats:
        return np.abs(self.mid)

    @cached_property
    def zero(self) -> Bools:
        return np.asarray(self.exact & (self.mid == 0))

    @cached_property
    def step(self) -> Floats:
        """The lowest set bit of an exact value, and 0 for an inexact one."""
        exact_cells = np.count_nonzero(self.exact)
        if exact_cells == self.exact.size:
            return quantum(self.mid)
        step = np.zeros(self.exact.shape)
        if exact_cells:
            step[self.exact] = quantum(self.mid[self.exact])
        return step

    @property
    def spread(self) -> Floats:
        """How far from `mid` a program's value may be."""
        return REACH * self.radius

    @property
    def low(self) -> Floats:
        return self.mid - self.spread

    @property
    def high(self) -> Floats:
        return self.mid + self.spread

    @cached_property
    def most(self) -> Floats:
        """The largest absolute value that a program could hold."""
        return self.size if self.is_all_exact else self.spread + self.size

    @cached_property
    def least(self) -> Floats:
        """The smallest absolute value that a program could hold."""
        return np.maximum(self.size - self.spread, 0)

    @property
    def terms(self) -> Terms:
        return self.summed or Terms(self.radius, self.most, self.step, (~self.zero).astype(np.float64))
