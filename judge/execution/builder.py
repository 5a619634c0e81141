"""Copy a solution's sources into the cache, and compile them there.

Everything runs from that copy. So a solution sees its imports and not their folder, an edit in mid-run
changes nothing, and a source that lies in a hidden folder still works.
"""

import errno
import hashlib
import os
import re
import shutil
import signal
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from judge.cachedir import cache_directory, mark_used
from judge.errors import JudgeFault, UsageError
from judge.execution import java, python
from judge.execution.build_store import FILES, is_whole, new_draft, publish
from judge.execution.command import language_for
from judge.execution.languages import PLACEHOLDER, Language
from judge.execution.outcome import Limits
from judge.execution.outside_files import outside_state
from judge.execution.program import MEMORY_MB, Program, loader_environment
from judge.execution.runner import Runner
from judge.execution.snapshot import read_sources, renamed, write_sources
from judge.execution.toolchains import editable_packages, tools_of
from judge.folders import remove_tree
from judge.waits import waiting_for

BUILD_LIMITS = Limits(cpu_seconds=60, memory_mb=2048, output_bytes=16 << 20)
# Raise it when the same sources and language would give a different build or run.
FORMAT = 2
BINARY = "solution.bin"
MESSAGE_CHARACTERS = 8000
# Joins the compiler's stderr to its stdout, because the first errors matter and stderr keeps only its end.
MERGE_OUTPUT = ("/bin/sh", "-c", 'exec "$@" 2>&1', "sh")
# A class path cannot hold a colon, so such a folder is reached through a link in the scratch folder.
LINK_FOLDER = ("/bin/sh", "-c", 'ln -s "$0" .classes && exec "$@"')
ROOM_FOR_A_BUILD = 64 << 20
# The shell's statuses for a tool that cannot be started, and a kill that the helper did not send.
_COULD_NOT_RUN = (126, 127, -signal.SIGKILL)
_USES_TMP = re.compile(r"""\btmpfile(?:64)?\s*\(|["']/tmp/""")


# Files that are no sources, by their paths from the main source's folder.
Data = tuple[tuple[str, bytes], ...]


class BuildFailed(Exception):
    """The solution does not compile."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


def build(
    source: Path,
    *,
    languages: Mapping[str, Language],
    command: str | None = None,
    confine: bool = True,
    hidden: Sequence[Path] = (),
    data: Data = (),
    files: Mapping[str, bytes] | None = None,
) -> Program:
    """`files` take the place of the sources as they are on disk."""
    language = language_for(source, languages, command)
    recipe = Recipe(
        source, files or read_sources(source, languages, hidden), language, confine=confine, data=data
    )
    try:
        return recipe.build(hidden)
    except BuildFailed as failure:
        is_trial = recipe.files[recipe.main] == language.trial.encode()
        if (
            language.trial
            and not is_trial
            and failure.message == _trial_message(recipe.main, language, confine)
        ):
            raise UsageError(
                f"the command that builds {language.name} fails even for an empty program:\n"
                f"{failure.message[:400]}"
            ) from None
        raise


@lru_cache(maxsize=64)
def _trial_message(main: str, language: Language, confine: bool) -> str | None:
    """What the compiler says of a program that does nothing, in a file of this name."""
    try:
        Recipe(Path(main), {main: language.trial.encode()}, language, confine=confine).build(afresh=True)
    except BuildFailed as failure:
        return failure.message
    return None


class Recipe:
    """Sources with their language and its tools. The first file is the main one."""

    def __init__(
        self, source: Path, files: Mapping[str, bytes], language: Language, *, confine: bool, data: Data = ()
    ) -> None:
        self._source, self._confine = source, confine
        self._tools = tools_of(language)
        self.files = renamed(files, language)
        self.main = next(iter(self.files))
        self._data = {os.path.join(os.path.dirname(self.main), name): content for name, content in data}
        self._texts = [
            each.decode("utf-8-sig", "replace") for each in self.files.values() if language.imports
        ]
        self._editable: tuple[str, ...] = ()
        if language.python and language.imports == "python" and "{python}" in self._tools:
            names = python.third_party_names(self.files, "\n".join(self._texts))
            self._editable = editable_packages(self._tools["{python}"], names) if names else ()
            language = replace(language, readable=(*language.readable, *self._editable))
        self._language = language
        identities = [tool.identity for tool in self._tools.values()]
        contents = {name: hashlib.sha256(each).digest() for name, each in (self._data | self.files).items()}
        # A build that was not confined may hold what a confined one must not see.
        parts = (FORMAT, language, identities, confine, contents, outside_state(language, self._texts))
        self.fingerprint = _digest((parts, loader_environment()))
        cache = cache_directory().resolve()
        self._folder = cache / "builds" / self.fingerprint[:32]
        self._shared = cache / "toolchains" / _digest(identities)[:16]

    def build(
        self, hidden: Sequence[Path] = (), *, afresh: bool = False, limits: Limits = BUILD_LIMITS
    ) -> Program:
        """Raises BuildFailed."""
        program = self._program()
        mark_used(self._folder)
        if is_whole(self._folder) and not afresh:
            return program
        draft = new_draft(self._folder.parent)
        try:
            write_sources(draft / FILES, self._data | self.files)
            if self._language.build:
                with waiting_for(f"the build of {self._source}", after_seconds=15):
                    _compile(
                        self._compiler(program, draft / FILES),
                        Runner(confine=self._confine, hidden=hidden),
                        limits,
                    )
            if "{binary}" in self._language.run and not (draft / FILES / BINARY).exists():
                raise UsageError(f"the command that builds {self._language.name} wrote nothing to {{binary}}")
            publish(draft, self._folder)
        except OSError as error:
            raise JudgeFault(f"cannot build in {self._folder.parent}: {error.strerror}") from error
        finally:
            remove_tree(draft)
        return program

    def _program(self) -> Program:
        language, folder = self._language, self._folder / FILES
        places = {
            "{source}": str(folder / self.main),
            "{binary}": str(folder / BINARY),
            "{folder}": str(folder),
        }
        argv = self._argv(language.run, places)
        if language.imports == "java" and ":" in str(folder):
            argv = (*LINK_FOLDER, str(folder), *self._argv(language.run, places | {"{folder}": ".classes"}))
        runner = self._tools.get(language.run[0])
        interpreter = runner.path if runner and runner.is_python else ""
        is_plain_python = language.imports == "python" and argv == (interpreter, places["{source}"])
        return Program(
            source=self._source,
            language=language.name,
            fingerprint=self.fingerprint,
            folder=folder,
            argv=argv,
            environment=self._environment(places),
            readable=(*language.readable, *(path for tool in self._tools.values() for path in tool.readable)),
            listable=tuple(map(os.path.dirname, self._editable)),
            out_of_memory=language.out_of_memory,
            python=interpreter,
            preloads=python.preloads(self.files) if is_plain_python else (),
            uses_tmp=any(map(_USES_TMP.search, self._texts)),
            shares_memory=language.imports == "python" and python.shares_memory(self._texts),
        )

    def _compiler(self, program: Program, draft: Path) -> Program:
        language, writable = self._language, [str(draft)]
        if "{cache}" in repr((language.build, language.environment)):
            self._shared.mkdir(parents=True, exist_ok=True)
            mark_used(self._shared)
            writable.append(str(self._shared))
        places = {"{source}": f"./{self.main}", "{binary}": BINARY, "{folder}": "."}
        return replace(
            program,
            folder=draft,
            argv=(*MERGE_OUTPUT, *self._argv(language.build, places)),
            environment=self._environment(places),
            preloads=(),
            writable=tuple(writable),
        )

    def _fill(self, text: str, places: Mapping[str, str]) -> str:
        """In one pass, since a file's name may itself look like a placeholder."""

        def value(match: re.Match[str]) -> str:
            if match[0] == "{main_class}":
                is_java = self._language.imports == "java"
                return java.main_class(self._texts[0]) if is_java else Path(self.main).stem
            others = {
                "{python}": self._language.python or sys.executable,
                "{cache}": str(self._shared),
                "{memory_mb}": MEMORY_MB,
            }
            return {**others, **places}[match[0]]

        return PLACEHOLDER.sub(value, text)

    def _argv(self, words: Sequence[str], places: Mapping[str, str]) -> tuple[str, ...]:
        first = self._tools[words[0]].path if words[0] in self._tools else self._fill(words[0], places)
        return (first, *(self._fill(word, places) for word in words[1:]))

    def _environment(self, places: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
        tools = self._tools.values()
        folders = [*(os.path.dirname(tool.path) for tool in tools), "/usr/local/bin", "/usr/bin", "/bin"]
        return (
            ("PATH", os.pathsep.join(dict.fromkeys(folders))),
            *(pair for tool in tools for pair in tool.environment),
            *((name, self._fill(value, places)) for name, value in self._language.environment),
        )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _compile(compiler: Program, runner: Runner, limits: Limits) -> None:
    with runner:
        outcome = runner.run(compiler, b"", limits)
    if outcome.status == "OK":
        return
    output = outcome.stdout[: 4 * MESSAGE_CHARACTERS].decode(errors="replace")
    message = output.replace(f"{compiler.folder}/", "").strip()[:MESSAGE_CHARACTERS]
    if shutil.disk_usage(compiler.folder).free < ROOM_FOR_A_BUILD and "no space left" in output.lower():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if outcome.status == "RE" and outcome.exit_code in _COULD_NOT_RUN:
        raise JudgeFault(f"the compiler could not run ({outcome.detail}): {message}")
    if outcome.status != "RE" or not message:
        message = f"{message}\nthe build ended with {outcome.detail}".strip()
    raise BuildFailed(message)
