"""--reference: a program that stands in for a problem, with inputs from elsewhere."""

from dataclasses import replace
from pathlib import Path

from judge.cachedir import cache_directory, mark_used
from judge.errors import UsageError
from judge.files import checksum, label, write_text
from judge.grading.options import Options
from judge.problems.problem import Problem
from judge.problems.workspace import Workspace, ad_hoc_problem
from judge.suites.suite import Suite, is_stored, load_suite, require_cases

_SEEDS = 20


def given_problem(workspace: Workspace, options: Options) -> Problem:
    assert options.reference is not None
    tolerances = {"abs_tol": options.tolerance.absolute, "rel_tol": options.tolerance.relative}
    return ad_hoc_problem(workspace, options.reference, options.generator, **tolerances)


def borrowed_suite(workspace: Workspace, problem: Problem, lender: str | None, cases: Path | None) -> Suite:
    if problem.generator and (lender or cases):
        raise UsageError("--generator gives the inputs, and so do --cases and -p: give only one of them")
    if problem.generator:
        from judge.drawing.generator_source import generator_warning

        origin = f"{label(problem.generator_path)}, with the seeds 1 to {_SEEDS}"
        suite, warning = load_suite(workspace, problem.name, _generated(problem)), generator_warning(problem)
        return replace(suite, origin=origin, notes=(warning,) if warning else ())
    if not (lender or cases):
        raise UsageError("--reference needs inputs: give --cases DIR, --generator PROGRAM or -p PROBLEM")
    # A stored suite lends its inputs whoever it was made for.
    name = workspace.problem(lender).name if lender else None if cases and is_stored(cases) else problem.name
    suite = require_cases(load_suite(workspace, name, cases), lender)
    suite.require_whole()
    return replace(suite, cases=tuple(replace(each, entry=None) for each in suite.cases), lender=lender)


def _generated(problem: Problem) -> Path:
    """A folder in the cache, so that a command can run one of its cases again."""
    from judge.drawing.generator_source import generator_of

    source, texts = generator_of(problem), {}
    for drawn in source.plain(range(1, _SEEDS + 1)):
        source.remember(drawn)
        texts[drawn.plan.seed] = drawn.text
    folder = cache_directory() / "found" / checksum(*texts.values())[:10]
    for seed, text in texts.items():
        write_text(folder / f"seed-{seed}.in", text)
    mark_used(folder, is_new=True)
    return folder
