"""Writing suites and added cases. A suite is built beside the old one, and then swapped with it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count as count_from
from math import inf
from pathlib import Path

from judge.authoring.generator_version import generator_version
from judge.comparison.compare import compare
from judge.drawing.draw import Draw
from judge.drawing.fairness import Budget
from judge.drawing.family_inputs import MAX_FAMILY_CASES, families_of, generate, has_only_samples
from judge.drawing.generator_source import generator_of
from judge.drawing.hunt import WORK, hunt
from judge.drawing.plans import Drawn
from judge.drawing.sources import is_declared
from judge.drawing.strength import telling_first
from judge.drawing.tie_families import needless_families
from judge.errors import AuthorError, UsageError
from judge.files import checksum, label, read_text
from judge.mutants.runners import mutant_runner_for
from judge.problems.case import Case
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.workspace import NAME, Workspace
from judge.references.solved import Solved
from judge.references.solving import solve, solved_ahead
from judge.suites.family_names import ADDED, KILLERS, RANDOM, SAMPLE
from judge.suites.manifest import Entry, Manifest
from judge.suites.staging import staged
from judge.suites.suite import load_suite, read_folder
from judge.text import plural

Progress = Callable[[int, int, str], None]
_RANDOM_CASES = 20
# How long a reference program may run for each family, at an effort of 1.
_SECONDS, _OTHER_SECONDS = {RANDOM: 10, "large-random": 8, "structured": 4, "separable": 10}, 2


@dataclass
class Written:
    folder: Path
    generated: int = 0
    size: int = 0  # in bytes
    kept: list[str] = field(default_factory=list)  # the user's own cases
    edited: list[str] = field(default_factory=list)  # those of them that were once generated
    empty: list[str] = field(default_factory=list)  # families that gave no input
    notes: list[str] = field(default_factory=list)  # on where it stopped short
    untraced: str = ""


def _store(
    staging: Path, solved: Solved, name: str, family: str, seed: int | None, index: int, generator: str
) -> Entry:
    for suffix, content in ((".in", solved.text), (".ans", solved.answer)):
        (staging / f"{name}{suffix}").write_bytes(content.encode())
    notes = {str(each): solved.unjudged(each) for each in solved.precisions}
    advisory = {name: each.advisory for name, each in notes.items() if each.advisory}
    excused = {name: [n.excused, n.excuse] for name, n in notes.items() if n.excuse and not n.advisory}
    checksums = checksum(solved.text), checksum(solved.answer), solved.problem.checksum
    guess = (
        solved.problem.draft_checksum if solved.problem.has_draft and family not in (SAMPLE, ADDED) else ""
    )
    return Entry(name, family, seed, index, *checksums, advisory, generator, excused, guess)


def _is_free(folder: Path, name: str) -> bool:
    return not any(os.path.lexists(folder / f"{name}{suffix}") for suffix in (".in", ".ans", ".out"))


def check_sample(workspace: Workspace, solved: Solved, index: int) -> None:
    """A sample's stated output outranks the reference."""
    problem = solved.problem
    stated = statement_of(workspace, problem.name).samples[index].output
    if wrong := compare(solved.expected(), stated or solved.answer).mismatch:
        raise AuthorError(
            f"{label(problem.path)} disagrees with sample {index + 1} of its statement at {wrong.place}: "
            f"the sample has {wrong.got!r}, and the {solved.kind} gives {wrong.answer!r}"
        )


def having_families(
    workspace: Workspace, problems: Sequence[Problem], names: Sequence[str]
) -> list[tuple[Problem, list[str]]]:
    """Pair each problem with those of the families that it has. No names stand for all families."""
    known = {problem: families_of(workspace, problem) for problem in problems} if names else {}
    every = dict.fromkeys(name for families in known.values() for name in families)
    if unknown := set(names) - every.keys():
        raise UsageError(f"there is no family {min(unknown)!r}, only {', '.join(every)}")
    pairs = [(problem, [name for name in names if name in known[problem]]) for problem in problems]
    return [(problem, own) for problem, own in pairs if own or not names]


def write_suite(
    workspace: Workspace,
    problem: Problem,
    folder: Path,
    *,
    seed: int,
    count: int | None = None,
    only: Sequence[str] = (),
    effort: float = 1,
    progress: Progress = lambda done, total, note: None,
) -> Written:
    """Generate all families, or `only` some and keep the others as they are.

    Without a count, the random family keeps to a budget as the others do.
    """
    families = families_of(workspace, problem)
    chosen = [each for each in families.values() if not only or each.name in only]
    written, version = Written(folder), generator_version(workspace, problem)
    with staged(folder) as (staging, manifest):
        old = [
            entry for entry in manifest.cases if entry.seed is not None and (not only or entry.family in only)
        ]
        written.edited = [entry.name for entry in old if not _remove_unless_edited(staging, entry)]
        # An added case that was changed or deleted by hand is the user's too, and needs no checksum.
        stale = [case.entry for case in read_folder(staging).cases if case.damage and case.family == ADDED]
        manifest.cases = [entry for entry in manifest.cases if entry not in old and entry not in stale]
        written.kept = [
            case.name
            for case in read_folder(staging).cases
            if case.path.exists() and (not case.entry or case.entry.seed is None)
        ]
        for done, family in enumerate(sorted(chosen, key=lambda each: each.name == KILLERS)):
            progress(done, len(chosen), family.name)
            manifest.families[family.name] = family.about
            # What the author wrote or asked for is made whatever it costs.
            is_asked = (
                family.name == SAMPLE or family.is_authors or (family.name == RANDOM and count is not None)
            )
            seconds = _SECONDS.get(family.name, _OTHER_SECONDS) * max(effort, 1)
            budget = Budget(inf if is_asked or family.name == KILLERS else seconds)
            wanted = _RANDOM_CASES if count is None else count
            cases: Iterable[Case] = generate(
                problem, family, seed, wanted, budget=budget, notes=written.notes
            )
            if family.name == KILLERS:
                show = partial(_show_share, progress, done, len(chosen))
                ordinary = generate(problem, families[RANDOM], -1 - seed, MAX_FAMILY_CASES)
                cases = _killers(problem, _generated(staging, manifest), ordinary, seed, effort, show)
            for index, solved in enumerate(
                solved_ahead(problem, _within(budget, cases, family.name, written))
            ):
                budget.charge(solved.seconds)
                progress(done, len(chosen), f"{family.name}-{index + 1}")
                if problem.generator and isinstance(solved.case, Drawn) and not is_declared(problem):
                    generator_of(problem).remember(solved.case)
                written.untraced = written.untraced or solved.untraced
                name = f"{family.name}-{index + 1}"
                if family.name == SAMPLE:
                    check_sample(workspace, solved, index)
                while not _is_free(staging, name):
                    name += "-new"
                manifest.cases.append(_store(staging, solved, name, family.name, seed, index, version))
                written.generated += 1
        present = {entry.family for entry in manifest.cases}
        unasked = (
            needless_families(problem)
            | {SAMPLE, KILLERS, "structured", "corners", "separable", "long-extremes"}
            | ({RANDOM} if count == 0 or has_only_samples(workspace, problem) else set())
        )
        written.empty = [family.name for family in chosen if family.name not in present | unasked]
        written.size = sum(path.stat().st_size for path in staging.iterdir() if path.is_file())
    return written


def _within(budget: Budget, cases: Iterable[Case], family: str, written: Written) -> Iterator[Case]:
    for made, case in enumerate(cases):
        if budget.is_spent and family == RANDOM and made:
            written.notes.append(
                f"{family} ends after {plural(made, 'input')}, as the reference is slow. --count gives more"
            )
            return
        yield case


def _show_share(progress: Progress, done: int, total: int, share: float) -> None:
    progress(done, total, f"hunting mutants, {min(share, 1):.0%}")


def _generated(staging: Path, manifest: Manifest) -> Iterator[tuple[str, str]]:
    """Families and inputs. A user's own cases are left out, so that a seed always gives the same suite."""
    paths = (
        (entry.family, staging / f"{entry.name}.in") for entry in manifest.cases if entry.seed is not None
    )
    return ((family, read_text(path)) for family, path in paths if path.is_file())


def _killers(
    problem: Problem,
    suite: Iterable[tuple[str, str]],
    ordinary: Iterable[Case],
    seed: int,
    effort: float,
    show: Callable[[float], None],
) -> list[Case]:
    if not effort or (runner := mutant_runner_for(problem)) is None:
        return []
    draw = Draw(problem, f"{problem.name}/{KILLERS}/{seed}")
    return hunt(draw, runner, telling_first(problem, suite), ordinary, effort * WORK, show)


def _remove_unless_edited(staging: Path, entry: Entry) -> bool:
    files = {staging / f"{entry.name}.in": entry.input, staging / f"{entry.name}.ans": entry.answer}
    if any(path.exists() and checksum(read_text(path)) != stored for path, stored in files.items()):
        return False
    for path in files:
        path.unlink(missing_ok=True)
    return True


def add_case(workspace: Workspace, problem: Problem, case: Case, name: str | None) -> tuple[Path, Solved]:
    """Keep an input with its answer. Adding the same input again changes nothing."""
    if name is not None and not NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a case: use up to 64 letters, digits, - and _")
    folder = workspace.root / "cases" / problem.name
    solved = solve(problem, case)
    with staged(folder) as (staging, manifest):
        present = {each.name: each for each in load_suite(workspace, problem.name).cases}
        for each in present.values():
            if each.family == ADDED and each.input == solved.text and name in (None, each.name):
                return each.path, solved
        names = [name] if name else (f"{ADDED}-{number}" for number in count_from(1))
        free = next((each for each in names if each not in present and _is_free(staging, each)), None)
        if free is None:
            raise UsageError(f"{problem.name} already has a case named {name}. Choose another --name.")
        manifest.families[ADDED] = "An input that was kept with `judge add`."
        manifest.cases.append(
            _store(staging, solved, free, ADDED, None, 0, generator_version(workspace, problem))
        )
    return folder / f"{free}.in", solved
