"""A program that is a whole folder, as the ICPC format lays validators out."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from judge.errors import UsageError
from judge.execution.languages import Language, language_of
from judge.execution.sources import sources_of
from judge.files import label, read_bytes
from judge.folders import list_files

_DEFINES_MAIN = re.compile(rb"\bmain\s*\(")
# Through a shell, which also runs a script that has no #! line.
_START = ("sh", "-c", 'exec "$0" "$@"')


def read_folder_program(folder: Path, languages: Mapping[str, Language]) -> tuple[dict[str, bytes], Language]:
    """Return all its files, the main one first, and the way to build and run them."""
    listing = list_files(folder)
    for path, cause in listing.unreadable.items():
        raise UsageError(f"cannot read {label(path)}: {cause}")
    files = {str(path.relative_to(folder)): read_bytes(path) for path in listing.files}
    if files.keys() & {"build", "run"}:
        return files, _scripts(has_build="build" in files)
    known = {name: language for name in files if (language := language_of(Path(name), languages))}
    if not known:
        raise UsageError(f"{label(folder)} holds no run script, and no program in a known language")
    imported = {each.resolve() for name in known for each in sources_of(folder / name, languages)[1:]}
    units = [name for name in known if (folder / name).resolve() not in imported] or list(known)

    def unlikeliness(name: str) -> tuple[bool, ...]:
        stem = Path(name).stem.lower()
        is_aside = "/" in name or stem == "__init__" or stem.startswith("test")
        return is_aside, stem != "__main__", stem != "main", not _DEFINES_MAIN.search(files[name])

    main = min(units, key=unlikeliness)
    language = known[main]
    if language.imports == "c" or language.name == "go":
        # Their compilers are given every source, and other judges put the folder on the include path.
        more = [f"./{name}" for name in units if name != main and known[name] is language]
        more += ["-I."] if language.imports == "c" else []
        words = (each for word in language.build for each in (word, *(more if word == "{source}" else ())))
        language = replace(language, build=tuple(words), file_name="")
    return {main: files[main]} | files, language


def _scripts(*, has_build: bool) -> Language:
    """The scripts find the system's compilers on PATH, and the judge's own Python."""
    build = (*_START, "./build") if has_build else ()
    return Language("scripts", (), run=(*_START, "{folder}/run"), build=build, also_needs=("{python}",))
