"""Judging outputs with an ICPC-style validator: a package's own, or one from --checker."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from judge.comparison.compare import Comparison, Mismatch, quoted
from judge.errors import JudgeFault, UsageError
from judge.execution import (
    BuildFailed,
    Language,
    Limits,
    Program,
    Runner,
    language_of,
    load_languages,
    sources_of,
)
from judge.execution.builder import BINARY, Data, Recipe
from judge.execution.command import locate_words, split_command
from judge.execution.folder_program import read_folder_program
from judge.execution.outside_files import outside_state
from judge.execution.program import Call
from judge.execution.snapshot import read_sources
from judge.files import checksum, label
from judge.grading.options import Options
from judge.suites.package import Package
from judge.suites.suite import StoredCase

ACCEPTED, REJECTED = 42, 43
_LIMITS = Limits(60, 2048)
_MESSAGE_LENGTH = 300


@dataclass(frozen=True, eq=False)
class Validator:
    """Plain data, so that it can travel to a cluster."""

    name: Path
    files: Mapping[str, bytes]  # the main source first
    language: Language
    origins: tuple[Path, ...]  # the files that it was read from


@dataclass(frozen=True)
class Checker:
    """An output must pass each of the validators."""

    validators: tuple[Validator, ...]
    limits: Limits
    confine: bool

    @property
    def checksum(self) -> str:
        parts = [(each.files, each.language, outside_state(each.language)) for each in self.validators]
        return checksum(ascii((parts, self.limits)))

    def build(self) -> list[Program]:
        return [_built(each, self.confine) for each in self.validators]

    def compare(
        self, runner: Runner, solution: Program, case: StoredCase, texts: tuple[bytes, str], output: bytes
    ) -> Comparison:
        """`texts` are the input and the answer. The validator runs among the submitted files."""
        files = (("case.in", texts[0]), ("case.ans", texts[1].encode()), ("feedback", None))
        submitted = tuple(
            each for each in _submitted(solution.folder) if each[0].split("/")[0] not in dict(files)
        )
        for program in self.build():
            outcome = runner.run(program, output, self.limits, Call(files, case.arguments, submitted))
            said = (outcome.feedback or outcome.stderr or outcome.stdout.decode(errors="replace")).strip()
            if outcome.status != "RE" or outcome.exit_code not in (ACCEPTED, REJECTED):
                ending = outcome.detail or "exit status 0"
                lines = [outcome.stderr.strip()[-1000:] or said[:1000], outcome.hint]
                raise JudgeFault(
                    f"the checker {program.source} gave no verdict on {label(case.path)}: {ending}. "
                    f"It must exit with {ACCEPTED} to accept or {REJECTED} to reject."
                    + "".join(f"\n{each}" for each in lines if each)
                )
            if outcome.exit_code == REJECTED:
                message = " ".join(said.split())[:_MESSAGE_LENGTH] or "rejected, with no message"
                got, answer = (
                    _start(each) for each in (output[:1000].decode(errors="replace"), texts[1][:1000])
                )
                return Comparison("WA", Mismatch("checker", message, 1, got=got, answer=answer))
        return Comparison("AC")


@lru_cache(maxsize=16)
def _submitted(build: Path) -> Data:
    paths = (each for each in sorted(build.rglob("*")) if each.is_file() and not each.is_symlink())
    return tuple((str(each.relative_to(build)), each.read_bytes()) for each in paths if each.name != BINARY)


def _start(text: str) -> str:
    first, *rest = text.strip().split("\n")
    return quoted(first.rstrip() + (" ..." if rest else ""))


@lru_cache(maxsize=16)
def _built(validator: Validator, confine: bool) -> Program:
    try:
        return Recipe(validator.name, validator.files, validator.language, confine=confine).build()
    except BuildFailed as failure:
        raise UsageError(f"the checker {validator.name} does not build:\n{failure.message[:2000]}") from None


def checker_for(package: Package | None, options: Options, workspace: Path) -> Checker | None:
    """The user's checker or tolerance outranks the package's validator."""
    languages = load_languages(workspace)  # --python is for solutions alone
    if options.checker is not None:
        return _command_checker(options.checker, languages, confine=options.confine)
    if package and package.validators and not options.tolerance:
        return _package_checker(package, languages, confine=options.confine)
    return None


def _command_checker(command: str, languages: Mapping[str, Language], *, confine: bool) -> Checker:
    """A command, or else a source file or a program's folder, which is built first."""
    words = [command] if os.path.exists(command) else split_command("--checker", command)
    first = Path(words[0])
    rest, readable = locate_words(["", *words[1:]], languages)
    if first.is_dir() or (first.exists() and language_of(first, languages)):
        own = _validator(first, languages)
        language = replace(
            own.language, run=(*own.language.run, *rest[1:]), readable=(*own.language.readable, *readable)
        )
        return Checker((replace(own, language=language),), _LIMITS, confine)
    if first.is_file() and "/" not in words[0]:
        words[0] = f"./{words[0]}"
    run, readable = locate_words(words, languages)
    language = Language("checker", (), tuple(run), readable=tuple(readable))
    validator = Validator(Path(command), {"command": b""}, language, tuple(map(Path, readable)))
    return Checker((validator,), _LIMITS, confine)


def _package_checker(package: Package, languages: Mapping[str, Language], *, confine: bool) -> Checker:
    read = (_validator(path, languages) for path in package.validators)
    validators = (replace(each, files=package.filled_in(each.files)) for each in read)
    return Checker(tuple(validators), Limits(package.validator_seconds, package.validator_memory), confine)


def _validator(path: Path, languages: Mapping[str, Language]) -> Validator:
    name = Path(label(path))
    if path.is_dir():
        files, language = read_folder_program(path, languages)
        return Validator(name, files, language, tuple(path / each for each in files))
    if (known := language_of(path, languages)) is None:
        raise UsageError(f"the checker {name} is in no known language. Declare its language in judge.toml.")
    return Validator(name, read_sources(path, languages, ()), known, sources_of(path, languages))
