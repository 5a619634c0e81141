"""Copy a solution's sources into the cache, and compile them there.

Everything runs from that copy. So a solution sees its imports and not their folder, an edit in mid-run
changes nothing, and a source that lies in a hidden folder still works. A build is made in a draft folder
and renamed into place, which needs no lock: of two equal builds, the second is dropped.
"""

import errno
import hashlib
import itertools
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.cachedir import cache_directory
from judge.errors import JudgeFault, UsageError
from judge.execution import java, python, toolchains
from judge.execution.command import language_for_command
from judge.execution.languages import Language, language_of
from judge.execution.outcome import Limits
from judge.execution.program import Program
from judge.execution.runner import Runner
from judge.execution.snapshot import read_sources, write_sources

BUILD_LIMITS = Limits(cpu_seconds=60, memory_mb=2048, output_bytes=16 << 20)
# Raise it when the same sources and language would give a different build or run.
FORMAT = 1
BINARY = "solution.bin"
MESSAGE_CHARACTERS = 8000
# Joins the compiler's stderr to its stdout, because the first errors matter and stderr keeps only its end.
MERGE_OUTPUT = ("/bin/sh", "-c", 'exec "$@" 2>&1', "sh")
ROOM_FOR_A_BUILD = 64 << 20
MOST_STAMPS = 10_000


class BuildFailed(Exception):
    """The solution does not compile."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


def require_toolchain(source: Path, languages: Mapping[str, Language], command: str | None = None) -> None:
    language = _language_for(source, languages, command)
    for name in tool_names(language):
        toolchains.require(name, language.install)


def build(
    source: Path,
    *,
    languages: Mapping[str, Language],
    command: str | None = None,
    confine: bool = True,
    hidden: Sequence[Path] = (),
) -> Program:
    language = _language_for(source, languages, command)
    tools = {name: toolchains.locate(name, language.install) for name in tool_names(language)}
    files = read_sources(source, language, languages, hidden)
    main = next(iter(files))
    identities = [tool.identity for tool in tools.values()]
    stamps = [_stamps(path, deep=command is not None) for path in language.readable]
    # A build that was not confined may hold what a confined one must not see.
    recipe = (FORMAT, language, identities, confine, files, stamps)
    fingerprint = hashlib.sha256(ascii(recipe).encode()).hexdigest()
    cache = cache_directory().resolve()
    folder = cache / "builds" / fingerprint[:32]

    texts = [data.decode("utf-8-sig", "replace") for data in files.values()] if language.imports else [""]
    is_python = language.imports == "python"
    values = {
        "{python}": sys.executable,
        "{main_class}": java.main_class(texts[0]) if language.imports == "java" else Path(main).stem,
        "{cache}": str(cache / "toolchains" / hashlib.sha256(ascii(identities).encode()).hexdigest()[:16]),
    }
    places = {"{source}": str(folder / main), "{binary}": str(folder / BINARY), "{folder}": str(folder)}
    program = Program(
        source=source,
        language=language.name,
        fingerprint=fingerprint,
        folder=folder,
        argv=_argv(language.run, tools, values | places),
        environment=_environment(language, tools, values | places),
        readable=(*language.readable, *(path for tool in tools.values() for path in tool.readable)),
        out_of_memory=language.out_of_memory,
        shares_memory=is_python and python.shares_memory(texts),
    )
    if is_python and program.argv == (sys.executable, str(folder / main)):
        program = replace(program, preload=python.modules_to_preload(texts))
    if not folder.is_dir():
        draft = folder.with_name(f"draft-{os.urandom(8).hex()}")
        try:
            write_sources(draft, files)
            if language.build:
                places = {"{source}": f"./{main}", "{binary}": BINARY, "{folder}": "."}
                compiler = _compiler(program, language, draft, tools, values | places)
                _compile(compiler, Runner(confine=confine, hidden=hidden))
            _publish(draft, folder)
        except OSError as error:
            raise JudgeFault(f"cannot build in {folder.parent}: {error.strerror}") from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return program


def _language_for(source: Path, languages: Mapping[str, Language], command: str | None) -> Language:
    if command is not None:
        return language_for_command(command, source, languages)
    if language := language_of(source, languages):
        return language
    known = " ".join(sorted({suffix for language in languages.values() for suffix in language.suffixes}))
    raise UsageError(
        f'{source}: no language has this suffix. Use one of {known}, or --command "PROGRAM {{}}".'
    )


def tool_names(language: Language) -> list[str]:
    first_words = [*language.build[:1], language.run[0]]
    return [word for word in first_words if word == "{python}" or "{" not in word]


def _stamps(path: str, *, deep: bool) -> list[tuple[int, int]]:
    """Return the size and time of a file outside the copy. A folder named in a command may hold its code."""
    inside = (
        itertools.islice(Path(path).rglob("*"), MOST_STAMPS) if deep and os.path.isdir(path) else iter(())
    )
    statuses = [os.stat(file) for file in [Path(path), *sorted(inside)] if os.path.exists(file)]
    return [(status.st_size, status.st_mtime_ns) for status in statuses]


def _fill(text: str, values: Mapping[str, str]) -> str:
    for placeholder, value in values.items():
        text = text.replace(placeholder, value)
    return text


def _argv(
    words: Sequence[str], tools: Mapping[str, toolchains.Tool], values: Mapping[str, str]
) -> tuple[str, ...]:
    first = tools[words[0]].path if words[0] in tools else _fill(words[0], values)
    return (first, *(_fill(word, values) for word in words[1:]))


def _environment(
    language: Language, tools: Mapping[str, toolchains.Tool], values: Mapping[str, str]
) -> tuple[tuple[str, str], ...]:
    folders = [*(os.path.dirname(tool.path) for tool in tools.values()), "/usr/local/bin", "/usr/bin", "/bin"]
    own = ((name, _fill(value, values)) for name, value in language.environment)
    return (("PATH", os.pathsep.join(dict.fromkeys(folders))), *own)


def _compiler(
    program: Program,
    language: Language,
    draft: Path,
    tools: Mapping[str, toolchains.Tool],
    values: Mapping[str, str],
) -> Program:
    writable = [str(draft)]
    if "{cache}" in repr((language.build, language.environment)):
        os.makedirs(values["{cache}"], exist_ok=True)
        writable.append(values["{cache}"])
    return replace(
        program,
        folder=draft,
        argv=(*MERGE_OUTPUT, *_argv(language.build, tools, values)),
        environment=_environment(language, tools, values),
        preload=None,
        writable=tuple(writable),
    )


def _compile(compiler: Program, runner: Runner) -> None:
    with runner:
        outcome = runner.run(compiler, b"", BUILD_LIMITS)
    if outcome.status == "OK":
        return
    output = outcome.stdout[: 4 * MESSAGE_CHARACTERS].decode(errors="replace")
    message = output.replace(f"{compiler.folder}/", "").strip()[:MESSAGE_CHARACTERS]
    if shutil.disk_usage(compiler.folder).free < ROOM_FOR_A_BUILD and "no space left" in output.lower():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    # The shell's statuses for a tool that cannot be started, and a kill that the helper did not send.
    if outcome.detail in ("exit status 126", "exit status 127", "killed by SIGKILL"):
        raise JudgeFault(f"the compiler could not run ({outcome.detail}): {message}")
    if outcome.status != "RE" or not message:
        message = f"{message}\nthe build ended with {outcome.detail}".strip()
    raise BuildFailed(message)


def _publish(draft: Path, folder: Path) -> None:
    try:
        draft.rename(folder)
    except OSError:
        if not folder.is_dir():
            raise
