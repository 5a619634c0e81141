"""The search over the ways in which a reference's close choices can go, for formulas and programs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from judge.numerics.outcomes import MOST_PATHS

# A close choice, and one of its outcomes.
Turn = tuple[Any, int]

# A costly reference still gets so many.
_FEWEST_REPLAYS = 6
# So many paths in a row must bring no news, before the others are taken to bring none.
_QUIET_SAMPLES = 3


class Way(NamedTuple):
    """How a replay settles its close choices. By default each goes the true way."""

    turns: tuple[Turn, ...] = ()
    lean: int = 0  # make every close comparison true and round up, or with -1 the opposite
    chance: float = 0  # of turning each other choice
    seed: int = 0


class Path(Protocol):
    @property
    def held(self) -> tuple[Turn, ...]: ...

    @property
    def turns(self) -> Sequence[Turn]:
        """Those that it met, and did not take."""

    @property
    def outcome(self) -> Hashable: ...


P = TypeVar("P", bound=Path)


class Paths(ABC, Generic[P]):
    """The distinct outcomes of the close choices. If there are too many to follow, they are only samples."""

    def __init__(self, true: P, affordable: int) -> None:
        self.true, self._replays = true, min(max(affordable, _FEWEST_REPLAYS), MOST_PATHS)
        self._found = {true.outcome: true}
        self._samples = 0
        self.leaning: list[P] = []
        self.is_complete = not true.turns or self._follow()
        if not self.is_complete:
            self._try_telling_paths()

    @abstractmethod
    def replay(self, way: Way) -> P: ...

    @property
    def found(self) -> list[P]:
        """The true one first."""
        return list(self._found.values())

    @property
    def is_sampled(self) -> bool:
        return self._samples > 0

    def more_samples(self) -> list[P]:
        """A few, or none once the replays are spent."""
        if self._samples >= max(self._replays // 2, _FEWEST_REPLAYS):
            return []
        return [self._sample() for _ in range(_QUIET_SAMPLES)]

    def _turned(self, way: Way) -> P:
        path = self.replay(way)
        self._found.setdefault(path.outcome, path)
        return path

    def _sample(self) -> P:
        """Turn a random half or quarter of the choices."""
        self._samples += 1
        return self._turned(Way(chance=0.25 if self._samples % 3 == 2 else 0.5, seed=self._samples))

    def _try_telling_paths(self) -> None:
        if not self.leaning:
            self.leaning = [self._turned(Way(lean=side)) for side in (-1, 1)]
            self._turned(Way(chance=1))
            self._sample()
            if len(self._found) > 1:
                self.more_samples()

    def _follow(self) -> bool:
        """Breadth first. Whether every outcome was reached."""
        if len(self.true.turns) > _FEWEST_REPLAYS:
            self._try_telling_paths()
            # The printed digits have settled, as at the end of a bisection.
            if len(self._found) == 1:
                return True
            if len(self._found) >= _FEWEST_REPLAYS - 1 or len(self.true.turns) > self._replays // 2:
                return False
        queue, idle, seen = [self.true], set[Turn](), set[frozenset[Turn]]()
        for parent in queue:
            for turn in parent.turns:
                # A held choice comes up again where `==` went one way, and `<` then has two.
                turns = frozenset(dict([*parent.held, turn]).items())
                if turn in idle or turns in seen:
                    continue
                if len(seen) == self._replays:
                    return False
                seen.add(turns)
                child = self._turned(Way(tuple(sorted(turns))))
                if child.outcome == parent.outcome and set(child.turns) <= set(parent.turns):
                    idle.add(turn)
                else:
                    queue.append(child)
        # A choice that changes nothing alone may still matter together with others.
        outcomes = len(self._found)
        if idle and len(seen) > 1:
            self._try_telling_paths()
        return len(self._found) == outcomes
