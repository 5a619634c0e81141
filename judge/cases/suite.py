"""Loading the cases that are in force for a problem, or a bare folder of them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.cases.family import ADDED, SAMPLE
from judge.cases.manifest import FILE_NAME, Entry, read_manifest
from judge.errors import JudgeFault, UsageError
from judge.files import checksum, label, read_text
from judge.problems.workspace import BUILT_IN, Workspace

ANSWER_SUFFIXES = (".ans", ".out")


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


@dataclass(frozen=True)
class Suite:
    cases: tuple[StoredCase, ...]  # samples first, then by size
    origin: str
    folders: tuple[Path, ...]
    bare: bool = False
    asked_for: Path | None = None  # the --cases folder

    def only(self, names: Sequence[str]) -> "Suite":
        """Keep the cases with these names, and those of these families."""
        for name in names:
            if not any(name in (case.name, case.family) for case in self.cases):
                raise UsageError(f"there is no case or family named {name!r} in {self.origin}")
        return replace(
            self, cases=tuple(c for c in self.cases if not names or c.name in names or c.family in names)
        )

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
    """`cases` is a folder like cases/, one suite's folder, or a bare folder. It may turn out empty."""
    if cases is not None:
        if not cases.is_dir():
            raise UsageError(f"{label(cases)} is no folder")
        folder = suite_folder(cases, name) if name and suite_folder(cases, name).is_dir() else cases
        owner = folder.resolve().name
        if name not in (None, owner) and (folder / FILE_NAME).is_file() and owner in workspace.names():
            raise UsageError(f"{label(folder)} holds the cases of {owner}, not of {name}")
        suite = _suite(list(read_folder(folder)), label(folder), [folder])
        return replace(suite, bare=not is_stored(folder), asked_for=cases)
    assert name is not None
    local, built_in = suite_folder(workspace.root / "cases", name), BUILT_IN / "cases" / name
    own = list(read_folder(local))
    generated = any(case.entry and case.entry.seed is not None for case in own)
    if generated or len(workspace.roots) == 1 or not built_in.is_dir():
        return _suite(own, label(local), [local])
    stored = list(read_folder(built_in))
    taken = {case.name for case in stored}
    own = [replace(case, name=f"{case.name} ({ADDED})") if case.name in taken else case for case in own]
    origin = "the built-in suite" + (f" and {label(local)}" if own else "")
    return _suite(stored + own, origin, [built_in, local])


def require_cases(suite: Suite, name: str | None) -> Suite:
    if not suite.cases:
        advice = "It needs files X.in" if suite.bare else f"Make them with `judge gen {name}`"
        raise UsageError(f"there are no cases{f' for {name}' if name else ''} in {suite.origin}. {advice}.")
    return suite


def _suite(cases: list[StoredCase], origin: str, folders: list[Path]) -> Suite:
    def order(case: StoredCase) -> tuple[int, str]:
        return 0 if case.family == SAMPLE else 1 + len(case.input), case.name

    return Suite(tuple(sorted(cases, key=order)), origin, tuple(each.absolute() for each in folders))


def read_folder(folder: Path) -> Iterator[StoredCase]:
    manifest = read_manifest(folder)
    listed = {entry.name: entry for entry in manifest.cases} if manifest else {}
    for entry in listed.values():
        yield _listed(folder, entry, manifest.families.get(entry.family, "") if manifest else "")
    for parent, folders, files in os.walk(folder):
        # A folder with its own manifest is another problem's suite.
        folders[:] = [f for f in folders if not f.startswith(".") and not Path(parent, f, FILE_NAME).exists()]
        present, prefix = set(files), os.path.relpath(parent, folder)
        for stem in (each[:-3] for each in files if each.endswith(".in") and not each.startswith(".")):
            name = stem if prefix == "." else f"{prefix}/{stem}"
            if name not in listed:
                answers = [Path(parent, stem + end) for end in ANSWER_SUFFIXES if stem + end in present]
                family = SAMPLE if name.startswith(SAMPLE) else ADDED if manifest or prefix == "." else prefix
                path = Path(parent, f"{stem}.in")
                yield StoredCase(
                    name, family, "", path, read_text(path), read_text(answers[0]) if answers else None
                )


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
    return StoredCase(
        entry.name, entry.family, about, folder / f"{entry.name}.in", texts[0], texts[1], entry, damage
    )
