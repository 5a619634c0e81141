"""Those of numpy's functions whose arguments take some work to turn into primitives."""

import functools
import re
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from judge.errors import AuthorError
from judge.numerics.graph import Node, check_size
from judge.numerics.layouts import common_shape
from judge.numerics.operations import broadcast, index, join, move, number, reduce, reshape, truth
from judge.numerics.primitives import MUL, SOLVE, SUM
from judge.text import plural

_PAD_MODES = ("constant", "edge", "reflect", "symmetric", "wrap")
_SUBSCRIPTS = re.compile(r"[a-zA-Z.,]*(->[a-zA-Z.]*)?")


def solve(matrix: Node, right: Node) -> Node:
    """As in numpy 2: `right` is one vector if it has one axis, and otherwise a stack of matrices."""
    columns = index(right, ..., None) if len(right.shape) == 1 else right
    if not right.shape or matrix.shape[-2:] != (columns.shape[-2],) * 2:
        raise AuthorError(
            f"solve needs a square matrix and a right side with as many rows, not the shapes {matrix.shape} "
            f"and {right.shape}. For a stack of vectors, write b[..., None]"
        )
    lead = common_shape(matrix.shape[:-2], columns.shape[:-2])
    stacks = [broadcast(number(each), lead + each.shape[-2:]) for each in (matrix, columns)]
    rows = [reshape(each, (*lead, prod(each.shape[-2:]))) for each in stacks]
    solved = SOLVE(*rows) if prod(rows[1].shape) else rows[1]
    return reshape(solved, lead + right.shape[-2:])


def pad(node: Node, widths: Any, mode: str, fill: Node) -> Node:
    """numpy pads the cells' numbers, and those of the fill come after them."""
    if mode not in _PAD_MODES:
        raise AuthorError(f"pad has the modes {', '.join(_PAD_MODES)}, not {mode!r}")
    try:
        pairs = np.broadcast_to(np.asarray(widths).astype(np.intp, casting="safe"), (len(node.shape), 2))
    except (AuthorError, TypeError, ValueError):
        raise AuthorError(
            f"pad needs one width, a pair (before, after), or a pair for each axis, not {widths!r}. "
            "A width is a plain integer: divide with //, and take one from an array with int()"
        ) from None
    count = prod(node.shape)
    check_size(tuple(np.add(node.shape, pairs.sum(1)).tolist()))
    fills = count + np.arange(prod(fill.shape)).reshape(fill.shape)
    options: dict[str, Any] = {"mode": mode} if mode != "constant" else {"constant_values": fills}
    cells = join(np.concatenate, [node, truth(fill) if node.kind == "bool" else fill], None)
    return index(cells, np.pad(np.arange(count).reshape(node.shape), pairs, **options))


def einsum(subscripts: object, nodes: Sequence[Node]) -> Node:
    """Give all operands the same axes, multiply them, and sum over the letters that the result lacks."""
    terms, wanted = _parsed(subscripts, nodes)
    letters = sorted(set("".join(terms)) - {"."})
    kept = [each for each in wanted if each != "."]
    order = [".", *kept, *(each for each in letters if each not in kept)]

    def arranged(node: Node, old: Sequence[str], new: Sequence[str]) -> Node:
        # Where einsum sums nothing, it only moves cells.
        labels = ([... if each == "." else letters.index(each) for each in axes] for axes in (old, new))
        return move(node, np.einsum, *labels)

    factors = []
    for term, node in zip(terms, nodes, strict=True):
        own = arranged(number(node), term, [each for each in order if each in f".{term}"])
        factors.append(index(own, ..., *(slice(None) if each in term else None for each in order[1:])))
    summed = tuple(range(len(kept) - len(letters), 0))
    return arranged(reduce(SUM, functools.reduce(MUL, factors), summed, False), [".", *kept], wanted)


def _parsed(subscripts: object, nodes: Sequence[Node]) -> tuple[list[str], str]:
    """Each operand's letters, and the result's. One dot stands for three."""
    if not isinstance(subscripts, str) or not _SUBSCRIPTS.fullmatch(text := subscripts.replace(" ", "")):
        raise AuthorError(f"einsum needs letters first, as in 'ij,jk->ik', not {subscripts!r}")
    given, arrow, wanted = text.replace("...", ".").partition("->")
    terms, letters = given.split(","), sorted(set(given) - set(".,"))
    if len(terms) != len(nodes):
        raise AuthorError(f"the subscripts {subscripts!r} do not fit {plural(len(nodes), 'operand')}")
    if len(set(wanted)) < len(wanted) or set(wanted) - {".", *letters}:
        raise AuthorError(
            f"after the arrow in {subscripts!r}, each letter must be an operand's, and come once"
        )
    sizes: dict[str, int] = {}
    for term, node in zip(terms, nodes, strict=True):
        before, _, after = term.partition(".")
        for letter, size in (
            *zip(before, node.shape, strict=False),
            *zip(after[::-1], node.shape[::-1], strict=False),
        ):
            if size != 1 and sizes.setdefault(letter, size) != size:
                raise AuthorError(f"in {subscripts!r}, {letter} has the sizes {sizes[letter]} and {size}")
    return terms, wanted if arrow else "." + "".join(each for each in letters if given.count(each) == 1)
