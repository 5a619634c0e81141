"""Taking out the line numbers that were copied with a statement's samples."""

import re
from collections.abc import Callable, Sequence

Block = list[str]
# A block without its numbers, or None if it is not numbered in this way.
Style = Callable[[Block], Block | None]


def _counts(lines: Sequence[str]) -> bool:
    return [each.strip() for each in lines] == [str(number + 1) for number in range(len(lines))]


def _in_front(gap: str) -> Style:
    def without(block: Block) -> Block | None:
        matches = [re.match(rf"\s*0?{number}(?:{gap}|$)", each) for number, each in enumerate(block, 1)]
        rests = [each.string[each.end() :] for each in matches if each]
        return rests if len(rests) == len(block) and rests[0] else None

    return without


def _on_own_lines(numbers: Callable[[int], slice], data: Callable[[int], slice]) -> Style:
    def without(block: Block) -> Block | None:
        half, odd = divmod(len(block), 2)
        return block[data(half)] if not odd and _counts(block[numbers(half)]) else None

    return without


_MARKED, _SPACED = _in_front(r" *[|│:] ?|[.)] +| *\t|  +"), _in_front(" ")
_STYLES = (
    _MARKED,
    _on_own_lines(slice, lambda half: slice(half, None)),
    _on_own_lines(lambda half: slice(half, None), slice),
    _on_own_lines(lambda half: slice(0, None, 2), lambda half: slice(1, None, 2)),
    _SPACED,
)


class Doubtful(Exception):
    """The numbers may as well be data."""


def _may_be_ids(blocks: list[Block]) -> bool:
    """Rows with an id are all alike, and their gap is the one between any two numbers."""
    lines = [line for each in blocks for line in each]
    gaps = {gap for line in lines for gap in re.findall(r"(?<=\S)\s+", line)}
    is_table = all(len({len(line.split()) for line in each}) <= 1 for each in blocks)
    return is_table and len(gaps) == 1 and not any("|" in line or "│" in line for line in lines)


def without_line_numbers(blocks: list[Block]) -> list[Block] | None:
    """Inputs and outputs alternate. A page numbers all its blocks alike, though perhaps none of one line."""
    for style in _STYLES:
        bare = [style(each) if each else each for each in blocks]
        longest = max(len(each or ()) for each in bare)
        if None not in bare:
            has_ids = style in (_MARKED, _SPACED) and _may_be_ids(blocks)
            # One short input may well begin with the counts 1 and 2.
            is_telling = longest > (1 if style is _SPACED or len(blocks) > 2 else 2)
            if not has_ids and (style is _MARKED or is_telling):
                return [each or [] for each in bare]
            if longest > 1 or len(blocks) > 2:
                raise Doubtful
        elif style is not _SPACED and any(len(each or ()) > 1 for each in bare[::2]):
            pairs = list(zip(bare, blocks, strict=True))
            if all(new is not None or len(old) == 1 for new, old in pairs):
                if style is not _MARKED or any(
                    re.search(r"\t|  ", line) for each in bare for line in each or ()
                ):
                    raise Doubtful
                return [new or old for new, old in pairs]
    return None
