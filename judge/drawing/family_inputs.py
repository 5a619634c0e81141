"""Running a problem's families."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import localcontext
from itertools import islice

from judge.drawing.derived_families import derived_families
from judge.drawing.draw import Draw, NoValidInput
from judge.drawing.drawn_families import DRAWN_FAMILIES, random_family
from judge.drawing.fairness import Budget
from judge.drawing.family import Family
from judge.drawing.fitting_families import corners, separable
from judge.drawing.sources import is_declared, source_of
from judge.drawing.spelled_families import spelled_families
from judge.drawing.structures import structured_family
from judge.errors import AuthorError, UsageError
from judge.files import label, read_text
from judge.problems.author_errors import blamed_on, first_line
from judge.problems.case import DECIMAL_DIGITS, Case, validate
from judge.problems.dependencies import dependencies_of
from judge.problems.input_reader import read_case
from judge.problems.loader import run_module
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.workspace import Workspace
from judge.suites.family_names import ADDED, KILLERS, RANDOM, SAMPLE

# Stops a family that would never end.
MAX_FAMILY_CASES = 1000


def families_of(workspace: Workspace, problem: Problem) -> dict[str, Family]:
    """The samples, the derived families and the author's. The author's replace those of the same name."""
    samples = statement_of(workspace, problem.name).samples
    origin = f"{label(problem.path.with_suffix('.md'))}, sample"

    def read_samples(draw: Draw) -> Iterator[Case]:
        return (
            read_case(problem, each.input, f"{origin} {number}") for number, each in enumerate(samples, 1)
        )

    if problem.has_fields:
        families = derived_families(problem)
        families += [random_family(problem)] if problem.generator else []
        families.append(structured_family(families[-1] if problem.generator else families[0]))
    elif source_of(problem):
        families = [random_family(problem), *DRAWN_FAMILIES, structured_family(None)]
    else:
        families = [Family(RANDOM, "Nothing says what else is legal.", lambda _: ())]
    families += [corners, separable] if problem.program and (problem.has_fields or source_of(problem)) else []
    if problem.program or problem.generator:
        families = [replace(each, is_regenerated=False) for each in families]
    families.insert(0, Family(SAMPLE, "The statement's own example.", read_samples))
    if path := workspace.find(f"generators/{problem.name}.py"):
        source = read_text(path)
        module = run_module(path, source, dependencies_of(path, source))
        own = [each for each in vars(module).values() if isinstance(each, Family)]
        if not own or {SAMPLE, ADDED} & {each.name for each in own}:
            raise AuthorError(f"{label(path)} needs functions marked @family, not named {SAMPLE} or {ADDED}")
        families += own
    named = {each.name: each for each in families}
    derived = [
        *spelled_families(problem, named[RANDOM]),
        # Its inputs depend on all the others, so the suite's writer searches for them.
        Family(
            KILLERS,
            "Found by search, to fail the reference with one small mistake in it.",
            lambda _: (),
            False,
        ),
    ]
    return named | {each.name: each for each in derived if each.name not in named}


def has_only_samples(workspace: Workspace, problem: Problem) -> bool:
    """As its source of inputs. Raises UsageError if it has none at all."""
    if problem.generator or is_declared(problem) or workspace.find(f"generators/{problem.name}.py"):
        return False
    if not statement_of(workspace, problem.name).samples:
        raise UsageError(
            f"{problem.name} has no source of inputs. Put a sample into its statement, "
            f"or a generator or a declaration into {label(problem.path)}"
        )
    return True


def generate(
    problem: Problem,
    family: Family,
    seed: int,
    count: int,
    *,
    tiny: bool = False,
    budget: Budget | None = None,
    notes: list[str] | None = None,
) -> Iterator[Case]:
    """Yield a family's inputs, of the random family `count`. Each family has its own stream."""
    draw = Draw(problem, f"{problem.name}/{family.name}/{seed}", tiny=tiny, budget=budget)
    draw._notes = draw._notes if notes is None else notes
    cases = _checked(problem, family, draw)
    return islice(cases, count) if family.name == RANDOM else cases


def _checked(problem: Problem, family: Family, draw: Draw) -> Iterator[Case]:
    path = getattr(getattr(family.function, "__code__", None), "co_filename", "")
    made, cases = 0, None
    while True:
        with localcontext(prec=DECIMAL_DIGITS):
            if not family.is_authors:
                cases = cases or iter(family.function(draw))
                try:
                    case = next(cases, None)
                except NoValidInput as error:
                    raise AuthorError(
                        f"{label(problem.path)}: random inputs keep breaking a constraint ({error}). "
                        f"Write a family named {RANDOM} in generators/{problem.name}.py"
                    ) from None
            else:
                with blamed_on(path, first_line(family.function)):
                    cases = cases or _own_cases(problem, family, draw)
                    case = next(cases, None)
                    if made == MAX_FAMILY_CASES and case is not None and family.name != RANDOM:
                        raise AuthorError(f"a family yields at most {MAX_FAMILY_CASES} inputs")
        if case is None:
            return
        made += 1
        yield case


def _own_cases(problem: Problem, family: Family, draw: Draw) -> Iterator[Case]:
    made = family.function(draw)
    if made is None or isinstance(made, dict | str):
        raise AuthorError("a family must yield its inputs: write `yield draw.case(...)`")
    for each in made:
        if isinstance(each, str):
            yield read_case(problem, each)
        elif isinstance(each, dict) and all(hasattr(each.get(f.name), "tokens") for f in problem.fields):
            validate(problem, each)
            yield each
        else:
            raise AuthorError(
                f"a family yields draw.case(...) or an input's text, not a {type(each).__name__}"
            )
