"""Writing suites and added cases. A suite is built beside the old one, and then swapped with it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count as count_from
from pathlib import Path

from judge.cases.drafts import drafted
from judge.cases.family import ADDED, RANDOM, SAMPLE
from judge.cases.family_inputs import families_of, generate
from judge.cases.generator_version import generator_version
from judge.cases.manifest import Entry
from judge.cases.suite import load_suite, read_folder
from judge.cases.tie_families import needless_families
from judge.comparison.compare import compare
from judge.comparison.from_formula import expect
from judge.errors import AuthorError, UsageError
from judge.files import checksum, label, read_text
from judge.numerics.precisions import PRECISIONS
from judge.problems.case import Case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.statement import statement_of
from judge.problems.worked import Worked
from judge.problems.workspace import NAME, Workspace


@dataclass
class Written:
    folder: Path
    generated: int = 0
    size: int = 0  # in bytes
    kept: list[str] = field(default_factory=list)  # the user's own cases
    edited: list[str] = field(default_factory=list)  # those of them that were once generated
    empty: list[str] = field(default_factory=list)  # families that gave no input


def _store(
    draft: Path, worked: Worked, name: str, family: str, seed: int | None, index: int, generator: str
) -> Entry:
    text = write_case(worked.problem, worked.case)
    for suffix, content in ((".in", text), (".ans", worked.answer)):
        (draft / f"{name}{suffix}").write_bytes(content.encode())
    allowances = {str(each): worked.allowance(each) for each in PRECISIONS}
    advisory = {name: each.advisory for name, each in allowances.items() if each.advisory}
    excused = {name: [a.excused, a.excuse] for name, a in allowances.items() if a.excuse and not a.advisory}
    checksums = checksum(text), checksum(worked.answer), worked.problem.checksum
    return Entry(name, family, seed, index, *checksums, advisory, generator, excused)


def _is_free(folder: Path, name: str) -> bool:
    return not any(os.path.lexists(folder / f"{name}{suffix}") for suffix in (".in", ".ans", ".out"))


def check_sample(workspace: Workspace, worked: Worked, index: int) -> None:
    """A sample's stated output outranks the formula."""
    stated = statement_of(workspace, worked.problem.name).samples[index].output
    result = compare(expect(worked, worked.problem.precision), stated or worked.answer)
    if wrong := result.mismatch:
        raise AuthorError(
            f"{label(worked.problem.path)} disagrees with sample {index + 1} of its statement at "
            f"{wrong.place}: the sample has {wrong.got!r}, and the formula gives {wrong.answer!r}"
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
    count: int,
    only: Sequence[str] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Written:
    """Generate all families, or `only` some and keep the others as they are."""
    families = families_of(workspace, problem)
    chosen = [each for each in families.values() if not only or each.name in only]
    written, version = Written(folder), generator_version(workspace, problem)
    with drafted(folder) as (draft, manifest):
        old = [
            entry for entry in manifest.cases if entry.seed is not None and (not only or entry.family in only)
        ]
        written.edited = [entry.name for entry in old if not _remove_unless_edited(draft, entry)]
        # An added case that was changed or deleted by hand is the user's too, and needs no checksum.
        stale = [case.entry for case in read_folder(draft).cases if case.damage and case.family == ADDED]
        manifest.cases = [entry for entry in manifest.cases if entry not in old and entry not in stale]
        written.kept = [
            case.name for case in read_folder(draft).cases if not case.entry or case.entry.seed is None
        ]
        for done, family in enumerate(chosen):
            progress(done, len(chosen))
            manifest.families[family.name] = family.about
            for index, case in enumerate(generate(problem, family, seed, count)):
                worked, name = Worked(problem, case), f"{family.name}-{index + 1}"
                if family.name == SAMPLE:
                    check_sample(workspace, worked, index)
                while not _is_free(draft, name):
                    name += "-new"
                manifest.cases.append(_store(draft, worked, name, family.name, seed, index, version))
                written.generated += 1
        present = {entry.family for entry in manifest.cases}
        unasked = needless_families(problem) | ({SAMPLE} if count else {SAMPLE, RANDOM})
        written.empty = [family.name for family in chosen if family.name not in present | unasked]
        written.size = sum(path.stat().st_size for path in draft.iterdir() if path.is_file())
    return written


def _remove_unless_edited(draft: Path, entry: Entry) -> bool:
    files = {draft / f"{entry.name}.in": entry.input, draft / f"{entry.name}.ans": entry.answer}
    if any(path.exists() and checksum(read_text(path)) != stored for path, stored in files.items()):
        return False
    for path in files:
        path.unlink(missing_ok=True)
    return True


def add_case(workspace: Workspace, problem: Problem, case: Case, name: str | None) -> tuple[Path, Worked]:
    """Keep an input with its answer. Adding the same input again changes nothing."""
    if name is not None and not NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a case: use up to 64 letters, digits, - and _")
    folder = workspace.root / "cases" / problem.name
    worked, text = Worked(problem, case), write_case(problem, case)
    with drafted(folder) as (draft, manifest):
        present = {each.name: each for each in load_suite(workspace, problem.name).cases}
        for each in present.values():
            if each.family == ADDED and each.input == text and name in (None, each.name):
                return each.path, worked
        names = [name] if name else (f"{ADDED}-{number}" for number in count_from(1))
        free = next((each for each in names if each not in present and _is_free(draft, each)), None)
        if free is None:
            raise UsageError(f"{problem.name} already has a case named {name}. Choose another --name.")
        manifest.families[ADDED] = "An input that was kept with `judge add`."
        manifest.cases.append(
            _store(draft, worked, free, ADDED, None, 0, generator_version(workspace, problem))
        )
    return folder / f"{free}.in", worked
