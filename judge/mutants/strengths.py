"""The constants that people write into a mistake. Mutants of a source and of a graph both take them."""

from typing import Any, NamedTuple


class Strengths(NamedTuple):
    """Each list goes from the gross to the subtle."""

    hunted: tuple[Any, ...] = (None,)
    others: tuple[Any, ...] = ()  # they only serve a diagnosis

    @property
    def unhunted(self) -> "Strengths":
        return Strengths((), self.every)

    @property
    def every(self) -> tuple[Any, ...]:
        return (*self.hunted, *self.others)


EPSILONS = Strengths(
    (1e-3, 1e-6, 1e-9, 1e-12, 1e-16, 1e-30), (1e-2, 1e-4, 1e-5, 1e-7, 1e-8, 1e-10, 1e-14, 1e-15, 1e-18, 1e-20)
)
CEILINGS = Strengths(
    (10.0, 100.0, 1e3, 1e4, 1e6, 1e9, 1e12),
    (5.0, 6.0, 8.0, 20.0, 30.0, 50.0, 500.0, 700.0, 32767.0, 65504.0, 1e5, 1e7, 1e8, 1e15, 1e18),
)
CUT_OFFS = Strengths((5.0, 10.0, 16.0, 20.0, 25.0), (3.0, 4.0, 6.0, 7.0, 8.0, 9.0, 12.0, 15.0, 18.0, 30.0))
SNAPS = Strengths((1e-3, 1e-6, 1e-9), (1e-4, 1e-5, 1e-7, 1e-8, 1e-12))
SMALL = Strengths((1e-1, 1e-2, 1e-3, 1e-4), (0.05, 1e-5, 1e-6))
DECIMALS = Strengths((3, 6, 9, 12), (1, 2, 4, 5, 7, 8, 10))
SENTINELS = Strengths((100.0, 1e4, 1e6, 1e9, 1e18), (1e3, 1e5, 1e7, 1e8, 1e10, 1e12, 1e15))
INTEGER_LIMITS = Strengths((2**7 - 1, 2**15 - 1, 2**31 - 1))
