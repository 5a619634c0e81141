"""Loading the cases that are in force for a problem, or a bare folder of them."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.errors import JudgeFault, UsageError
from judge.files import checksum, label, read_text
from judge.folders import list_files
from judge.problems.workspace import BUILT_IN, Workspace
from judge.suites.family_names import ADDED, SAMPLE
from judge.suites.file_pairs import could_be_case, pair_files
from judge.suites.manifest import FILE_NAME, Entry, Manifest, read_manifest
from judge.suites.package import CaseSettings, Package, is_for_solutions, package_root, read_package
from judge.text import listed

if TYPE_CHECKING:
    from judge.statements.pasted import PastedStatement


@dataclass(frozen=True, eq=False)
class StoredCase:
    name: str
    family: str
    about: str
    path: Path
    input: str
    answer: str | None
    entry: Entry | None = None  # None for a file that the judge did not write
    damage: str | None = None
    answer_path: Path | None = None
    arguments: tuple[str, ...] = ()  # for a package's output validator


@dataclass(frozen=True)
class Suite:
    cases: tuple[StoredCase, ...]  # samples first, then by size; a package's by name
    origin: str
    folders: tuple[Path, ...]  # with whatever their links lead to
    bare: bool = False
    asked_for: Path | None = None  # the --cases folder
    package: Package | None = None
    notes: tuple[str, ...] = ()  # on files that were left out, or a faulty generator
    lender: str | None = None  # the problem whose inputs these are, where another reference answers them
    statement: "PastedStatement | None" = None  # whose samples these are

    def only(self, names: Sequence[str]) -> "Suite":
        """Keep the cases with these names, and those of these families or folders."""

        def is_named(case: StoredCase, name: str) -> bool:
            return name in (case.name, case.family) or case.name.startswith(f"{name.rstrip('/')}/")

        for name in names:
            if not any(is_named(case, name) for case in self.cases):
                raise UsageError(f"there is no case or family named {name!r} in {self.origin}")
        kept = (case for case in self.cases if not names or any(is_named(case, name) for name in names))
        return replace(self, cases=tuple(kept))

    def require_whole(self) -> None:
        if damaged := [case for case in self.cases if case.damage]:
            others = f" (and {len(damaged) - 1} more)" if len(damaged) > 1 else ""
            raise JudgeFault(
                f"a stored case is damaged: {damaged[0].damage}{others}. Restore it, or delete it and run "
                "`judge gen`. If you edited it on purpose, `judge gen` keeps it as your own."
            )


def suite_folder(cases: Path, name: str) -> Path:
    """Return cases/NAME, or the old suite if `gen` was killed in the moment of swapping it."""
    aside = set_aside(cases / name)
    return aside if not (cases / name).exists() and aside.is_dir() else cases / name


def set_aside(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.old")


def is_stored(folder: Path) -> bool:
    """Whether a folder was written by the judge: one suite, or a folder of them."""
    return (folder / FILE_NAME).is_file() or any(folder.glob(f"*/{FILE_NAME}"))


def load_suite(workspace: Workspace, name: str | None, cases: Path | None = None) -> Suite:
    """`cases` is a folder like cases/, one suite's folder, a bare folder or a statement. It may be empty."""
    if cases is not None:
        if cases.suffix.lower() in (".zip", ".kpp") and cases.is_file():
            from judge.suites.archives import unpacked  # few runs need it

            return replace(load_suite(workspace, name, unpacked(cases)), origin=label(cases), asked_for=cases)
        if cases.is_file():
            return _statement_suite(cases)
        if not cases.is_dir():
            raise UsageError(f"{label(cases)} is no folder, and no statement's file")
        if (root := package_root(cases)) and not is_stored(cases):
            return _package_suite(root, cases, with_rules=name is None)
        folder = suite_folder(cases, name) if name and suite_folder(cases, name).is_dir() else cases
        owner = folder.resolve().name
        if name not in (None, owner) and (folder / FILE_NAME).is_file() and owner in workspace.names():
            raise UsageError(f"{label(folder)} holds the cases of {owner}, not of {name}")
        return replace(read_folder(folder), bare=not is_stored(folder), asked_for=cases)
    assert name is not None
    local, built_in = suite_folder(workspace.root / "cases", name), BUILT_IN / "cases" / name
    own = read_folder(local)
    generated = any(case.entry and case.entry.seed is not None for case in own.cases)
    if generated or len(workspace.roots_for(name)) == 1 or not built_in.is_dir():
        return own
    stored = read_folder(built_in)
    taken = {case.name for case in stored.cases}
    added = [
        replace(case, name=f"{case.name} ({ADDED})") if case.name in taken else case for case in own.cases
    ]
    origin = "the built-in suite" + (f" and {label(local)}" if added else "")
    return Suite(_in_order([*stored.cases, *added]), origin, stored.folders + own.folders, notes=own.notes)


def require_cases(suite: Suite, name: str | None) -> Suite:
    if not suite.cases:
        advice = (
            "It needs files such as X.in with X.ans" if suite.bare else f"Make them with `judge gen {name}`"
        )
        raise UsageError(f"there are no cases{f' for {name}' if name else ''} in {suite.origin}. {advice}.")
    return suite


def _in_order(cases: list[StoredCase]) -> tuple[StoredCase, ...]:
    def order(case: StoredCase) -> tuple[int, str]:
        return 0 if case.family == SAMPLE else 1 + len(case.input), case.name

    return tuple(sorted(cases, key=order))


def _statement_suite(path: Path) -> Suite:
    from judge.statements.pasted import PastedStatement  # few runs need it

    statement = PastedStatement(path)
    cases = tuple(
        StoredCase(f"{SAMPLE}-{number}", SAMPLE, f"From line {each.line}.", path, each.input, each.output)
        for number, each in enumerate(statement.samples, 1)
    )
    return Suite(cases, label(path), (), bare=True, asked_for=path, statement=statement)


def _package_suite(root: Path, asked_for: Path, *, with_rules: bool) -> Suite:
    """Without its rules, a package only lends its cases to a problem."""
    package, data = read_package(root) if with_rules else None, root / "data"
    is_root = os.path.samefile(root, asked_for)
    folder = asked_for / "data" if is_root else asked_for
    ways = (Path(os.path.abspath(folder)), folder.resolve())
    group = next((way.relative_to(data) for way in ways if way.is_relative_to(data)), Path())
    is_whole = group == Path()
    suite = read_folder(folder, lambda path: not is_whole or is_for_solutions(path), plain_only=True)
    cases, notes = sorted(suite.cases, key=lambda case: case.path), list(suite.notes)
    if ignored := [case for case in cases if package and package.ignores(case.path.relative_to(folder))]:
        names = listed([str(case.path.relative_to(folder)) for case in ignored])
        notes.append(f"left out, as the format ignores a name with a space or a dash in front: {names}")
        cases = [case for case in cases if case not in ignored]
    if is_whole and all(case.family == SAMPLE for case in cases):
        if (root / "generators/generators.yaml").exists():
            raise UsageError(
                f"the package {label(root)} has no secret cases yet. Make them with `bt generate`."
            )
        notes.append("the package has no cases but its samples")
    if package:
        settings = CaseSettings(package)
        places = (group / case.path.relative_to(folder) for case in cases)
        cases = [
            replace(c, arguments=settings.validator_arguments(at))
            for c, at in zip(cases, places, strict=True)
        ]
    if is_root:
        cases = [replace(case, name=f"data/{case.name}", family=f"data/{case.family}") for case in cases]
    origin = f"the package {label(root)}" if is_whole else suite.origin
    return Suite(tuple(cases), origin, (root, *suite.folders), True, asked_for, package, tuple(notes))


def read_folder(
    folder: Path, is_wanted: Callable[[Path], bool] = lambda path: True, *, plain_only: bool = False
) -> Suite:
    """The cases that its manifest lists, and all others in or below it."""
    if not os.path.lexists(folder):
        return Suite((), label(folder), (folder.absolute(),))
    listing = list_files(folder)
    for path, cause in listing.unreadable.items():
        if path == folder or (
            is_wanted(path.relative_to(folder)) and (could_be_case(path) or os.path.isdir(path))
        ):
            raise UsageError(f"cannot read {label(path)}, which may hold cases: {cause}")
    manifest = read_manifest(folder) or Manifest()
    cases = [_listed(folder, entry, manifest.families.get(entry.family, "")) for entry in manifest.cases]
    ours = {path for case in cases for path in (case.path, case.answer_path)}
    files = [path.relative_to(folder) for path in listing.files if path not in ours]
    # A folder with its own manifest is another problem's suite.
    suites = {path.parent for path in files if path.name == FILE_NAME} - {Path()}
    files = [path for path in files if is_wanted(path) and (not suites or suites.isdisjoint(path.parents))]
    pairing = pair_files(files, plain_only=plain_only or bool(manifest.cases))
    names = {case.name for case in cases}
    for path, answer in pairing.answers.items():
        stem = str(path.with_suffix(""))
        name = str(path) if path.suffix[1:2].isdigit() or stem in names else stem
        names.add(name)
        is_loose = manifest.cases or path.parent == Path()
        cases.append(
            StoredCase(
                name=name,
                family=SAMPLE if name.startswith(SAMPLE) else ADDED if is_loose else str(path.parent),
                about="",
                path=folder / path,
                input=read_text(folder / path),
                answer=read_text(folder / answer) if answer else None,
                answer_path=answer and folder / answer,
            )
        )
    left_out = {"as part of no case": pairing.left_over, "as another problem's suite": sorted(suites)}
    notes = [
        f"left out, {why}: {listed([label(folder / path) for path in paths])}"
        for why, paths in left_out.items()
        if paths
    ]
    real = folder.resolve()
    elsewhere = {target for link in listing.links if not (target := link.resolve()).is_relative_to(real)}
    return Suite(_in_order(cases), label(folder), (folder.absolute(), *sorted(elsewhere)), notes=tuple(notes))


def _listed(folder: Path, entry: Entry, about: str) -> StoredCase:
    texts, damage = [], None
    for suffix, stored in ((".in", entry.input), (".ans", entry.answer)):
        path = folder / f"{entry.name}{suffix}"
        try:
            texts.append(read_text(path))
            if checksum(texts[-1]) != stored:
                damage = damage or f"{label(path)} does not match its checksum"
        except UsageError as error:
            texts.append("")
            damage = damage or str(error)
    path, answer_path = folder / f"{entry.name}.in", folder / f"{entry.name}.ans"
    return StoredCase(entry.name, entry.family, about, path, texts[0], texts[1], entry, damage, answer_path)
