"""The sound rewrites of softmax, log-sum-exp, variance and normalisation, wherever a graph spells them out.

Each has the same value as the steps that it stands for, and a few more roundings.
"""

from collections.abc import Sequence

from judge.compositions.reductions import WELFORDS_ROUNDINGS
from judge.numerics.graph import Node, ancestry, rewrite
from judge.numerics.operations import whole
from judge.numerics.primitives import ADD, DIV, EXP, MAX, MOVE, MUL, NEG, SUM, WHERE, WITH_ROUNDINGS

# Scores may be scaled by log2(e) first. The maximum is too, and joins the logarithm in exp(x - logsumexp).
_SCORE_ROUNDINGS, _PEAK_ROUNDINGS = 1, 3
# A running maximum rescales its sum with one exp and one product. Past the first few rises, these errors
# are within those of the sum's own additions.
_RESCALING, _MOST_RISES = 10, 8
# In x * scale - mean * scale, each term is rounded at its own size.
_FUSED_ROUNDINGS = 2


def origin(node: Node) -> Node:
    """What a value is a copy of."""
    while node.args and node.known is None:
        if node.op is WHERE and sum(each.known is None and bool(each.args) for each in node.args[1:]) == 1:
            node = next(each for each in node.args[1:] if each.known is None and each.args)
        elif (node.op is MOVE and len(node.args) == 1) or node.op.is_identity:
            node = node.args[0]
        else:
            break
    return node


def _subtrahend(node: Node) -> Node | None:
    is_difference = node.op is ADD and node.kind == "real" and node.args[1].op is NEG
    return origin(node.args[1].args[0]) if is_difference else None


def _sum_in(mean: Node | None) -> Node | None:
    """A mean is a sum that is scaled by a constant."""
    if mean is None or mean.op not in (DIV, MUL) or origin(mean.args[1]).inputs:
        return None
    total = origin(mean.args[0])
    return total if total.op is SUM else None


def _is_shift(node: Node) -> bool:
    peak = _subtrahend(node)
    return peak is not None and peak.op is MAX


def _adds_exponentials(node: Node) -> bool:
    return node.op is SUM and node.args[0].shape[-1] > 1 and origin(node.args[0]).op is EXP


def _rounded(node: Node, count: int) -> Node:
    return WITH_ROUNDINGS(node, whole(count))


def usual_form(roots: Sequence[Node], *, is_fused: bool = False) -> list[Node] | None:
    """The graph with all its usual rewrites, or None if it has none.

    Only a kernel `is_fused`: that form does not leave a constant row exactly 0, on which a program may rely.
    """
    nodes = ancestry(roots)
    sums_of_means = {node: total for node in nodes if (total := _sum_in(_subtrahend(node)))}
    if not is_fused:
        sums_of_means = {node: total for node, total in sums_of_means.items() if total.args[0].shape[-1] > 1}
    running = set(sums_of_means.values()) if is_fused else set()
    has_softmax = any(map(_adds_exponentials, nodes))

    def replacement(node: Node, args: list[Node]) -> Node | None:
        if has_softmax and _is_shift(node):
            return ADD(_rounded(args[0], _SCORE_ROUNDINGS), _rounded(args[1], _PEAK_ROUNDINGS))
        if _adds_exponentials(node):
            return _rounded(SUM(*args), _RESCALING * min(args[0].shape[-1] - 1, _MOST_RISES))
        if node in running:
            return SUM(_rounded(args[0], WELFORDS_ROUNDINGS))
        if node in sums_of_means and is_fused:
            return ADD(*(_rounded(each, _FUSED_ROUNDINGS) for each in args))
        return _rounded(ADD(*args), WELFORDS_ROUNDINGS) if node in sums_of_means else None

    return rewrite(roots, replacement) if has_softmax or sums_of_means else None
