"""--html: one page with no script and no request, whose size does not follow that of the outputs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from judge.files import label, replacing
from judge.grading.results import CaseResult, SolutionResult, Ungraded
from judge.reports.heat_map import heat_map
from judge.reports.overview import MOST_FAMILIES, overview_of
from judge.reports.result_text import VERDICTS, tally, undecided_note, untraced_note
from judge.reports.side_by_side import side_by_side
from judge.text import harmless, plural
from judge.version import VERSION

_EXCERPT_LINES, _LINE_LENGTH = 24, 200
_CASES_OF_ONE, _CASES_IN_A_BATCH = 2000, 200


def write_html(path: Path, results: Iterable[SolutionResult], ungraded: Sequence[Ungraded] = ()) -> None:
    """`results` is read three times, and one solution is held in memory at a time."""
    overview = overview_of(results, sum(1 for _ in results))
    pieces = _template().generate(
        overview=overview,
        ungraded=ungraded,
        detailed=((place, each) for place, each in enumerate(results) if place in overview.detailed),
        most_cases=_CASES_OF_ONE if overview.count == 1 else _CASES_IN_A_BATCH,
    )
    with replacing(path) as file:
        file.writelines(pieces)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else harmless(value),
    )
    filters = (
        label,
        plural,
        tally,
        undecided_note,
        untraced_note,
        heat_map,
        side_by_side,
        excerpt,
        most_telling,
    )
    environment.filters.update({each.__name__: each for each in filters})
    environment.globals.update(VERDICTS=VERDICTS, VERSION=VERSION, MOST_FAMILIES=MOST_FAMILIES)
    return environment.get_template("page.html")


def excerpt(text: str, most: int = _EXCERPT_LINES, *, from_end: bool = False) -> str:
    text = text.rstrip("\n")
    left_out = text.count("\n") + 1 - most
    lines = text.rsplit("\n", most) if from_end else text.split("\n", most)
    if left_out > 0:
        lines[0 if from_end else -1] = f"… {plural(left_out, 'more line')}"
    return "\n".join(line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]} …" for line in lines)


def most_telling(cases: Sequence[CaseResult], most: int) -> list[CaseResult]:
    """Of too many cases, keep the failing and then the slowest ones, in their order."""
    ranked = sorted(range(len(cases)), key=lambda at: (cases[at].verdict == "AC", -cases[at].cpu_seconds))
    return [cases[at] for at in sorted(ranked[:most])]
