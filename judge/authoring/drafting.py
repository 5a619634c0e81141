"""Drafting a generator from samples. Of the layouts that fit them, the reference shows which it can read."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice, product
from random import Random

from judge.authoring.draft_bounds import cited
from judge.authoring.draft_of_lines import DraftOfLines, LaidSample
from judge.authoring.draft_of_literals import literal_drafts
from judge.authoring.draft_values import HELPERS, quoted, same_shape_code
from judge.authoring.sample_layouts import Spot, layouts_of
from judge.drawing.fairness import Budget
from judge.execution import Limits
from judge.problems.case import NUMBER
from judge.problems.problem import DRAFT_MARK, Problem
from judge.references.running import LIMITS, run_reference
from judge.statements.limits import Bound

_MARK = f"{DRAFT_MARK} guessed from the samples. Check it against the statement, and then delete this line.\n"
_SEEDS, _MOST_DRAFTS, _SECONDS = 8, 60, 5
# Some draws may be too small for the problem, so a draft need not serve for every seed.
_GOOD_ENOUGH, _BETTER_THAN_ONE_SHAPE = 0.7, 0.3
_LONGEST_SAMPLE = 20_000
_LIMITS = Limits(2, LIMITS.memory_mb)


def drafted_generator(problem: Problem, samples: Sequence[str], bounds: Sequence[Bound]) -> str:
    samples = sorted(samples, key=lambda each: (len(each) > _LONGEST_SAMPLE, -len(each)))
    trial, budget = _Trial(problem, samples[0]), Budget(_SECONDS)
    lines = samples[0].rstrip().split("\n")
    # If no layout serves, the sample keeps its shape. If not even that does, it stays as it is.
    best, best_share = list(map(same_shape_code, lines)), _BETTER_THAN_ONE_SHAPE
    if not trial.share_read(best):
        best, best_share = [f"print({quoted(each)})" for each in lines], 0
    for statements in islice(_drafts(trial, samples, bounds), _MOST_DRAFTS):
        if (share := trial.share_read(statements)) > best_share:
            best, best_share = statements, share
        if best_share >= _GOOD_ENOUGH or budget.is_spent:
            break
    body = _with_helpers(best)
    imports = "import json\n" if "json.dumps" in body else ""
    gap = "\n\n" if body.startswith("def") else ""
    sentences = "".join(map(cited, sorted({each.sentence for each in bounds})))
    return f"{_MARK}{sentences}{imports}import random\nimport sys\n\nrandom.seed(sys.argv[1])\n{gap}{body}"


def _with_helpers(statements: Sequence[str]) -> str:
    body = "".join(f"{each}\n" for each in statements)
    return "".join(f"{code}\n\n" for call, code in HELPERS.items() if call in body) + body


def _separator(sample: str) -> str:
    comma = re.search(", ?", sample)
    return comma[0] if comma and " " not in sample.replace(comma[0], "").strip() else " "


def _words(line: str, separator: str) -> list[str]:
    return [word.strip() for word in line.split(separator.strip() or None) if word.strip()]


def _drafts(trial: "_Trial", samples: Sequence[str], bounds: Sequence[Bound]) -> Iterator[list[str]]:
    yield from literal_drafts(samples[0])
    separator = _separator(samples[0])
    tables = [[_words(line, separator) for line in each.strip().split("\n")] for each in samples]
    layouts = [layouts_of(each) for each in tables]
    by_shape = [{layout.shape: layout for layout in reversed(each)} for each in layouts]
    groups = [
        [
            LaidSample(tables[0], layout),
            *(
                LaidSample(table, known[layout.shape])
                for table, known in zip(tables[1:], by_shape[1:], strict=True)
                if layout.shape in known
            ),
        ]
        for layout in layouts[0]
    ]

    @cache
    def takes_reals(spot: Spot) -> bool:
        lines = [list(each) for each in tables[0]]
        lines[spot[0]][spot[1]] += ".5"
        return (
            trial.is_python
            and trial.output("".join(separator.join(each) + "\n" for each in lines)) is not None
        )

    # A layout that fits more of the samples goes first.
    for readings in sorted(groups, key=lambda each: -len(each)):
        drafts = (
            DraftOfLines(readings, separator, takes_reals, is_narrow=is_narrow, bounds=kept).statements()
            for kept, is_narrow in product((bounds, ()), (False, True))
        )
        yield from map(list, dict.fromkeys(map(tuple, drafts)))


class _Trial:
    def __init__(self, problem: Problem, sample: str) -> None:
        self._problem, self.is_python = problem, problem.program_path.suffix.lower() == ".py"
        self._minds_the_end = self._is_read_to_the_end(sample, self.output(sample))

    def output(self, text: str) -> bytes | None:
        outcome = run_reference(self._problem, text, _LIMITS)
        is_sound = outcome.status == "OK" and not re.search(rb"(?i)\bnan\b", outcome.stdout)
        return outcome.stdout if is_sound and outcome.stdout.strip() else None

    def _is_read_to_the_end(self, text: str, output: bytes | None) -> bool:
        """Whether the last number makes a difference. Python refuses a word, and C takes any size."""
        last = max(NUMBER.finditer(text), key=lambda match: match.start(), default=None)
        others = ("x", "98765", "-98765") if last else ()
        return any(
            last and self.output(text[: last.start()] + each + text[last.end() :]) != output
            for each in others
        )

    def share_read(self, statements: Sequence[str]) -> float:
        """Of a few of the draft's inputs. A reference that leaves lines unread expects another layout."""
        code, failures = compile(_with_helpers(statements), "<draft>", "exec"), 0
        for seed in range(_SEEDS):
            printed = io.StringIO()
            try:
                exec(code, {"random": Random(seed), "json": json, "print": partial(print, file=printed)})
            except (ValueError, IndexError):  # more shares than steps, say
                return 0
            output = self.output(text := printed.getvalue())
            failures += output is None or (self._minds_the_end and not self._is_read_to_the_end(text, output))
            if failures > _SEEDS // 2:
                return (seed + 1 - failures) / _SEEDS / 2
        return 1 - failures / _SEEDS
