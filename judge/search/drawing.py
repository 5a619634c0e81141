"""An endless, repeatable stream of the inputs that Hypothesis draws."""

import os
from collections.abc import Iterator
from itertools import count

from judge.cachedir import cache_directory
from judge.problems.case import Case
from judge.problems.problem import Problem

# Hypothesis begins each batch with simple inputs. The first is short, so that it delays no family.
_FIRST_BATCH, _BATCH = 20, 100


def drawn_inputs(problem: Problem, seed: int) -> Iterator[Case]:
    # Even without a database it keeps files, by default in the current folder.
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_directory() / "hypothesis"))
    for number in count():
        yield from _batch(problem, f"{seed}/{number}", _BATCH if number else _FIRST_BATCH)


def _batch(problem: Problem, seed: str, size: int) -> list[Case]:
    """Hypothesis only draws here. Programs run outside it, so their faults never become its errors."""
    import hypothesis

    from judge.search.strategies import input_cases

    drawn: list[Case] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        database=None,
        deadline=None,
        derandomize=False,
        max_examples=size,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(input_cases(problem))
    def collect(case: Case) -> None:
        drawn.append(case)

    collect()
    return drawn
