"""A batch at a glance: its verdicts, and which families catch which solutions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.files import label
from judge.grading.results import SolutionResult
from judge.reports.result_text import VERDICTS

# A larger batch gets details on only so many solutions, and one row for all that fare alike.
MOST_DETAILED = 100
# A bare folder has a family for each of its subfolders, which may be thousands.
MOST_FAMILIES = 40
_ORDER = [*list(VERDICTS)[1:], None, "AC"]


class Member(NamedTuple):
    place: int  # in the batch
    name: str


@dataclass
class Group:
    """Solutions with the same verdict and diagnoses, which the same families catch."""

    verdict: str | None
    diagnoses: tuple[str, ...]
    failed: dict[str, int]  # cases of the first member, for each family that ran
    members: list[Member] = field(default_factory=list)


@dataclass
class Matrix:
    """The solutions of one problem."""

    groups: list[Group] = field(default_factory=list)
    caught: Counter[str] = field(default_factory=Counter)  # solutions, for each family
    caught_alone: Counter[str] = field(default_factory=Counter)  # those that no other family catches

    @property
    def families(self) -> list[str]:
        return [name for name, _ in self.caught.most_common(MOST_FAMILIES)]


@dataclass
class Overview:
    count: int
    verdicts: dict[str | None, int]
    matrices: dict[str | None, Matrix]
    detailed: set[int]


def overview_of(results: Iterable[SolutionResult], count: int) -> Overview:
    verdicts: Counter[str | None] = Counter()
    matrices: dict[str | None, Matrix] = {}
    groups: dict[object, Group] = {}
    for place, result in enumerate(results):
        verdicts[result.verdict] += 1
        matrix = matrices.setdefault(result.problem, Matrix())
        failed = {family: failed for family, (failed, _) in result.failed_by_family().items()}
        caught = {family: int(number > 0) for family, number in failed.items()}
        matrix.caught.update(caught)
        if sum(caught.values()) == 1 and len(result.cases) == result.total:
            matrix.caught_alone.update(caught)
        diagnoses = tuple(each.id for each in result.diagnoses)
        alike = (result.problem, result.verdict, diagnoses, tuple(caught.items()))
        key = alike if count > MOST_DETAILED else place
        if key not in groups:
            groups[key] = Group(result.verdict, diagnoses, failed)
            matrix.groups.append(groups[key])
        groups[key].members.append(Member(place, label(result.path)))
    for matrix in matrices.values():
        matrix.groups.sort(key=lambda group: (_ORDER.index(group.verdict), -len(group.members)))
    in_order = {verdict: verdicts[verdict] for verdict in ("AC", *_ORDER) if verdict in verdicts}
    return Overview(count, in_order, matrices, _most_telling(groups.values()))


def _most_telling(groups: Iterable[Group]) -> set[int]:
    """Failures before passes, and one of each kind of failure before a second of any."""
    ranked = sorted(
        (group.verdict == "AC", rank, -len(group.members), member.place)
        for group in groups
        for rank, member in enumerate(group.members[:MOST_DETAILED])
    )
    return {place for *_, place in ranked[:MOST_DETAILED]}
