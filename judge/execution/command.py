"""Turn the user's --command into a language for one solution."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from judge.errors import UsageError
from judge.execution.languages import Language, language_of
from judge.execution.sources import sources_of

# Naming one of these in a command does not open it to the solution.
TOO_WIDE = ("/", "/tmp", "/dev", "/proc")


def language_for(source: Path, languages: Mapping[str, Language], command: str | None) -> Language:
    if command is not None:
        return language_for_command(command, source, languages)
    if language := language_of(source, languages):
        return language
    known = " ".join(sorted({suffix for language in languages.values() for suffix in language.suffixes}))
    raise UsageError(
        f'{source}: no language has this suffix. Use one of {known}, or --command "PROGRAM {{}}".'
    )


def language_for_command(command: str, source: Path, languages: Mapping[str, Language]) -> Language:
    words = [word.replace("{}", "{source}") for word in split_command("--command", command)]
    run, readable = locate_words(words, languages, source)
    if not readable and not any("{source}" in word for word in run):
        run.append("{source}")
    known = language_of(source, languages) or Language("", (), ())
    return Language(
        "command",
        (source.suffix,),
        run=tuple(run),
        imports=known.imports,
        readable=(*readable, *known.readable),
        out_of_memory=known.out_of_memory,
        python=known.python,
    )


def split_command(flag: str, command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"{flag} {command!r}: {error}") from error
    if not words:
        raise UsageError(f'{flag} is empty. Give a command, such as "ruby program.rb".')
    return words


def locate_words(
    words: list[str], languages: Mapping[str, Language], source: Path | None = None
) -> tuple[list[str], list[str]]:
    """A program runs elsewhere than the user stands. Return its words made absolute, and their files."""
    run: list[str] = []
    readable: list[str] = []
    for position, word in enumerate(words):
        path = os.path.abspath(os.path.expanduser(word))
        is_special = path in TOO_WIDE or (path.startswith(("/dev/", "/proc/")) and "/shm/" not in path)
        if not word or is_special or not os.path.exists(path) or (position == 0 and "/" not in word):
            run.append(word)
        elif source and source.exists() and os.path.samefile(path, source):
            run.append("{source}")
        elif (
            os.path.isdir(path)
            and "/" not in word
            and word != "."
            and not words[position - 1].startswith("-")
        ):
            run.append(word)  # a subcommand, such as `run`, that a folder happens to be named after
        else:
            run.append(path)
            if position or os.path.basename(os.path.dirname(path)) not in ("bin", "shims"):
                readable += dict.fromkeys([path, *map(str, sources_of(Path(path), languages))])
    return run, readable
