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


def language_for_command(command: str, source: Path, languages: Mapping[str, Language]) -> Language:
    """The solution runs elsewhere than the user stands, so words that name files become absolute."""
    try:
        words = [word.replace("{}", "{source}") for word in shlex.split(command)]
    except ValueError as error:
        raise UsageError(f"--command {command!r}: {error}") from error
    if not words:
        raise UsageError('--command is empty. Give one such as "ruby {}".')
    run: list[str] = []
    readable: list[str] = []
    for position, word in enumerate(words):
        path = os.path.abspath(os.path.expanduser(word))
        is_special = path in TOO_WIDE or (path.startswith(("/dev/", "/proc/")) and "/shm/" not in path)
        if not word or is_special or not os.path.exists(path) or (position == 0 and "/" not in word):
            run.append(word)
        elif source.exists() and os.path.samefile(path, source):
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
                readable += map(str, sources_of(Path(path), languages))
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
    )
