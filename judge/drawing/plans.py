"""An input as a list of draws, and the sources that print one: a generator or a parser."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from judge.problems.case import Case, TextCase
from judge.recording.recorder import Forced, Site

SMALL_SPREAD = 5


class Plan(NamedTuple):
    """What is not forced comes from the seed."""

    seed: int
    forced: Forced = {}  # noqa: RUF012  (it is never changed)
    spread: int = SMALL_SPREAD  # how far above its least a parser draws a size


class Drawn(TextCase):
    """An input with the draws that gave it. Those of a generator in another language are not known."""

    def __init__(self, text: str, fields: Case, plan: Plan, sites: Mapping[str, Site]) -> None:
        super().__init__(text, fields)
        self.plan, self.sites = plan, sites

    def changed(self, changes: Forced) -> Plan:
        """The same draws, but for these places."""
        kept: dict[str, Sequence[Any]] = {name: site.values for name, site in self.sites.items()}
        return self.plan._replace(forced={**self.plan.forced, **kept, **changes})


class Source(Protocol):
    def printed(self, plans: Sequence[Plan]) -> list[Drawn | None]:
        """None for a plan that gives no legal input."""

    def plain(self, seeds: Sequence[int]) -> list[Drawn]:
        """With nothing forced. Raises AuthorError."""

    def draws_of(self, case: TextCase) -> Drawn | None:
        """Of an input that came as text, if they can be told."""

    def sizes_of(self, drawn: Drawn) -> list[str]:
        """The places whose draws count something."""
