"""Telling which cells hold the same float in every program.

The same steps on equal numbers give equal values, so such cells tie, and a choice goes the same way for each.
That holds only cell by cell: a library may sum two equal rows in different orders.
"""

from math import prod
from zlib import crc32

import numpy as np

from judge.numerics.bound import Bound
from judge.numerics.floats import Objects
from judge.numerics.graph import Node

_MULTIPLIER = 0x5851F42D4C957F2D


def _mixed(a: Objects, b: Objects | int) -> Objects:
    spread = np.asarray(a * _MULTIPLIER + b)
    return np.asarray((spread ^ (spread >> 29)) * _MULTIPLIER)


def twins_of(node: Node, args: list[Bound], bound: Bound) -> Objects:
    """Return a hash for each cell. Twins have the same."""
    by_value = _mixed(np.asarray(bound.mid + 0.0).view(np.int64), 0)
    if bound.as_read or bound.exact.all():
        return by_value
    theirs = [each.twins for each in args if each.twins is not None]
    is_known = node.op.layout.is_cell_by_cell and args and len(theirs) == len(args)
    hashes = _mixed(np.full(node.shape, crc32(node.op.name.encode())), 0 if is_known else node.serial)
    for each in theirs if is_known else [np.arange(prod(node.shape)).reshape(node.shape)]:
        hashes = _mixed(hashes, each)
    slopes = node.run(node.op.derivative, *args) if node.op.derivative and len(theirs) == len(args) else None
    if slopes is not None and all(np.asarray(each).dtype.kind in "bi" for each in slopes):
        # Whole slopes pick cells, and a cell that is one pick is a copy.
        carry = node.op.layout.carry
        picks = carry(
            node, list(map(np.abs, slopes)), [np.ones((*each.shape, 1), np.int64) for each in theirs]
        )
        copied = carry(node, slopes, [each[..., None] for each in theirs])
        hashes = np.where(picks[..., 0] == 1, copied[..., 0], hashes)
    return np.where(bound.exact, by_value, hashes)
