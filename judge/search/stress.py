"""The search for a failing input."""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge.drawing.family import Family
from judge.drawing.generator_source import generator_warning
from judge.errors import UsageError
from judge.execution import Aborted, Program, build, load_languages, require_toolchain
from judge.files import label
from judge.grading.given_reference import given_problem
from judge.grading.grader import Grader, blank_grader
from judge.grading.options import Options
from judge.grading.submissions import choose_problems
from judge.problems.problem import Problem
from judge.problems.workspace import Workspace
from judge.search.background import repeated_ahead
from judge.search.input_sources import fresh_inputs
from judge.search.trials import Found, Prepared, Trials
from judge.suites.suite import Suite

SHRINK_SECONDS = 15
_SWITCH_SECONDS = 0.0005
# Inputs are made in batches, and the solution should not wait for each.
_LEAD = 128


@dataclass(frozen=True)
class Search:
    found: Found | None
    tried: int
    seconds: float


def prepare(
    workspace: Workspace, solution: Path, name: str | None, options: Options, say: Callable[[str], None]
) -> tuple[Grader, Program]:
    """Raises BuildFailed. The grader has no cases, and hides the stored ones."""
    if not solution.is_file():
        raise UsageError(f"{label(solution)} is no file: name one solution")
    languages = load_languages(workspace.root, options.python)
    require_toolchain(solution, languages, options.command, confine=options.confine)
    problem: Problem | None
    if options.reference:
        if name or not options.generator:
            raise UsageError("--reference takes its inputs from --generator, and no -p")
        problem = given_problem(workspace, options)
    else:
        name = name or choose_problems(workspace, [solution], languages, options, say)[0]
        problem = workspace.problem(name) if name else None
    if problem and (warning := generator_warning(problem)):
        say(f"Warning: {warning}.")
    folders = tuple(root / "cases" / name for root in workspace.roots) if name else ()
    grader = blank_grader(problem, options, Suite((), "", folders))
    program = build(
        solution, languages=languages, command=options.command, confine=options.confine, hidden=grader.hidden
    )
    return grader, program


@contextmanager
def stopped_by_signals(trials: Trials) -> Iterator[None]:
    """Turn the first Ctrl-C into a request to stop. A second one raises, as usual.

    An exception from the handler could be lost: Hypothesis has a garbage collector's callback, and Python
    ignores whatever is raised there.
    """

    def stop(number: int, frame: object) -> None:
        if trials.interrupted:
            raise KeyboardInterrupt
        trials.interrupt()

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def search(
    trials: Trials,
    families: Mapping[str, Family],
    seed: int,
    seconds: float,
    on_progress: Callable[[float, int], None] = lambda seconds, tried: None,
) -> Search:
    """The run under way when the time ends may finish, so that a short search still finds a TLE."""
    start, found, doubted = time.monotonic(), None, None
    inputs = fresh_inputs(trials.problem, families, seed)

    def prepare_next() -> tuple[str, Prepared | None]:
        family, case = next(inputs)
        return family, trials.prepared(case) if case else None

    # Or each answer of the solution would wait 5 ms for the thread that prepares the next input.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(Aborted), closing(repeated_ahead(prepare_next, _LEAD)) as upcoming:
        while found is None and (left := start + seconds - time.monotonic()) > 0:
            family, prepared = trials.awaited(next(upcoming), left)
            found = trials.judged(prepared, family) if prepared else None
            if found and found.verdict == "NV":
                found, doubted = None, doubted or found
            on_progress(time.monotonic() - start, trials.runs)
    return Search(found or doubted, trials.runs, time.monotonic() - start)
