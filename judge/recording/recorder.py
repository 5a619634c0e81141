"""The draws of one input, by the place that asks for them.

Each place has its own list, so a changed size leaves the other places their values.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

# A pick is the index of an option, so its size means nothing. Only a parser can say that a number is a size.
INTEGER, REAL, PICK, SIZE = "integer", "real", "pick", "size"
# The values that some places are to give first. An infinity stands for a bound, and None for a fresh draw.
Forced = Mapping[str, Sequence[Any]]


class Site(NamedTuple):
    """All draws at one place. Both bounds are legal values."""

    kind: str
    values: list[Any]
    lows: list[Any]
    highs: list[Any]
    rows: list[int]  # of the input, where that is known
    decimals: int | None = None


class Recorder:
    def __init__(self, forced: Forced | None = None) -> None:
        self.sites: dict[str, Site] = {}
        self._forced = forced or {}

    def wish(self, site: str, low: Any, high: Any) -> Any:
        """What the next draw there is forced to. Past a list's end all are fresh, so retries end."""
        forced = self._forced.get(site, ())
        at = len(self.sites[site].values) if site in self.sites else 0
        return None if at >= len(forced) or forced[at] is None else min(max(forced[at], low), high)

    def note(
        self, site: str, kind: str, value: Any, low: Any, high: Any, decimals: int | None = None
    ) -> Site:
        if site not in self.sites:
            self.sites[site] = Site(kind, [], [], [], [], decimals)
        record = self.sites[site]
        record.values.append(value)
        record.lows.append(low)
        record.highs.append(high)
        return record

    def draw(self, site: str, kind: str, fresh: Any, low: Any, high: Any) -> Any:
        wish = self.wish(site, low, high)
        value = fresh if wish is None else float(wish) if kind == REAL else int(wish)
        self.note(site, kind, value, low, high)
        return value

    def distinct(self, site: str, fresh: Sequence[int], count: int) -> list[int]:
        """Indices below `count`. One that is taken already gives way to the next free one."""
        picks, following = [], dict[int, int]()
        for index in fresh:
            wish = self.wish(site, 0, count - 1)
            pick, passed = index if wish is None else int(wish), []
            while pick in following:
                passed.append(pick)
                pick = following[pick]
            following.update(dict.fromkeys((*passed, pick), (pick + 1) % count))
            self.note(site, INTEGER, pick, 0, count - 1)
            picks.append(pick)
        return picks

    def weighted(self, site: str, fresh: int, weights: Sequence[Any] | None, count: int) -> int:
        """An option that has no chance is never forced."""
        wish = self.wish(site, 0, count - 1)
        is_possible = wish is not None and (weights is None or weights[int(wish)] > 0)
        pick = int(wish) if is_possible else fresh
        self.note(site, PICK, pick, 0, count - 1)
        return pick
