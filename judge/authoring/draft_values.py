"""The code that draws values like those of a sample."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from judge.authoring.sample_layouts import is_integer
from judge.comparison.tolerance import is_number
from judge.numerics.decimals import plain
from judge.spelling import INNER

_MOST_DECIMALS, _DECIMALS_OF_WHOLE, _LABELS_SHOWN, _SORTED_SHOWN, _MOST_WORDS = 9, 2, 3, 5, 12
HELPERS = {
    "real(": """def real(low, high, decimals):
    return f"{round(random.uniform(low, high), decimals) + 0:.{decimals}f}"
""",
    "shares(": '''def shares(count, decimals):
    """They add up to 1."""
    whole = 10**decimals
    cuts = [0, *sorted(random.sample(range(1, whole), count - 1)), whole]
    return [f"{(high - low) / whole:.{decimals}f}" for low, high in zip(cuts, cuts[1:])]
''',
}


def quoted(word: str) -> str:
    return json.dumps(word, ensure_ascii=False)


def decimals_of(words: Sequence[str]) -> int:
    shown = max(-int(Decimal(each).as_tuple().exponent) for each in words)
    return min(shown, _MOST_DECIMALS) if shown > 0 else _DECIMALS_OF_WHOLE


def span_of(words: Sequence[str], step: Decimal, *, is_narrow: bool) -> str:
    """Out to a round number, but never across 0."""
    values = list(map(Decimal, words))
    low, high = min(values), max(values)
    if not is_narrow:
        size = max(-low, high)
        bound = (
            Decimal(1)
            if size <= 1 and step < 1
            else Decimal(10) ** (max(size - step, Decimal(1)).adjusted() + 1)
        )
        low, high = -bound if low < 0 else min(low, step), bound
    return f"{plain(low)}, {plain(high)}"


def is_label(words: Sequence[str]) -> bool:
    return len(words) >= _LABELS_SHOWN and (set(words) <= {"0", "1"} or set(words) == {"-1", "1"})


def value_code(words: Sequence[str], *, is_narrow: bool, is_real: bool = False) -> str:
    if is_label(words):
        return "random.choice([-1, 1])" if "-1" in words else "random.randint(0, 1)"
    if all(map(is_integer, words)) and not is_real:
        return f"random.randint({span_of(words, Decimal(1), is_narrow=is_narrow)})"
    if all(map(is_number, words)):
        decimals = decimals_of(words)
        return f"real({span_of(words, Decimal(1).scaleb(-decimals), is_narrow=is_narrow)}, {decimals})"
    numbers = list(filter(is_number, words))
    if 2 * len(numbers) > len(words):
        mark = next(each for each in words if not is_number(each))
        return f"({quoted(mark)} if random.random() < 0.2 else {value_code(numbers, is_narrow=is_narrow)})"
    pieces = [re.split(f"({INNER})", each) for each in words]
    has_signs = re.search(r"[^\w.-]", words[0]) and len(pieces[0]) > 1
    if has_signs and all(each[::2] == pieces[0][::2] for each in pieces):
        template = "{}".join(each.replace("{", "{{").replace("}", "}}") for each in pieces[0][::2])
        columns = zip(*(each[1::2] for each in pieces), strict=True)
        codes = ", ".join(value_code(each, is_narrow=is_narrow) for each in columns)
        return f"{quoted(template)}.format({codes})"
    options = list(map(quoted, dict.fromkeys(words)))[:_MOST_WORDS]
    return options[0] if len(options) == 1 else f"random.choice([{', '.join(options)}])"


def ruled_list_code(lists: Sequence[Sequence[str]], value: str, count: str) -> str | None:
    """For a list that adds up to 1, or is sorted, wherever the samples show it."""
    if not all(is_number(word) for each in lists for word in each):
        return None
    values = [list(map(Decimal, each)) for each in lists]
    if all(sum(each) == 1 and min(each) >= 0 for each in values) and any(value % 1 for value in values[0]):
        return f"shares({count}, {max(decimals_of(lists[0]), _DECIMALS_OF_WHOLE)})"
    steps = [high - low for each in values for low, high in pairwise(each)]
    # People count 1 2 3 4 5 in a sample, and mean nothing by it.
    if len(steps) >= _SORTED_SHOWN - 1 and min(steps) >= 0 and len(set(steps)) > 1:
        drawn = f"{value} for _ in range({count})"
        return f"sorted(({drawn}), key=float)"
    return None


def same_shape_code(line: str) -> str:
    """The line with other real numbers, and all else as it is."""
    pieces = re.split(r"(?<![\w.])(-?[0-9]+\.[0-9]+)(?![\w.])", line)
    template = "{}".join(each.replace("{", "{{").replace("}", "}}") for each in pieces[::2])
    codes = ", ".join(value_code([each], is_narrow=False) for each in pieces[1::2])
    return f"print({quoted(template)}.format({codes}))" if codes else f"print({quoted(line)})"
