"""Read a workspace's additions to the languages from judge.toml."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.execution.languages import BUILT_IN, PLACEHOLDER, Language
from judge.execution.sources import FINDERS
from judge.files import read_text

COMMANDS = ("run", "build")
LISTS = ("suffixes", "readable", "out_of_memory")
TEXTS = ("imports", "file_name", "install")


def load_languages(workspace: Path, python: str | None = None) -> dict[str, Language]:
    """`python` is the user's choice of interpreter, which outranks the file's."""
    languages = {language.name: language for language in BUILT_IN}
    standard, path = languages["python"], workspace.absolute() / "judge.toml"
    tables, python_in_file = _read_settings(path)
    for name, table in tables.items():
        place = f"{path}: [languages.{name}]"
        if not isinstance(table, dict):
            raise UsageError(f"{place} must be a table")
        fields = {key: _field(key, value, path.parent, place) for key, value in table.items()}
        base = languages.pop(name, Language(name, (), ()))
        if name == "python" and "run" in fields:
            # The judge's interpreter cannot vouch for another one's syntax.
            fields.setdefault("build", (fields["run"][0], *base.build[1:]) if fields["run"] else ())
        fields["environment"] = tuple((dict(base.environment) | dict(fields.get("environment", ()))).items())
        languages[name] = replace(base, **fields)
        if not languages[name].suffixes or not languages[name].run:
            raise UsageError(
                f'{place} needs both suffixes and run, such as [".rb"] and "ruby {{source}}", '
                f"since it is none of {', '.join(repr(each.name) for each in BUILT_IN)}"
            )
    if python is None and python_in_file is None:
        return languages
    if python is not None and languages["python"].run[0] != "{python}":
        languages["python"] = replace(languages["python"], run=standard.run, build=standard.build)
    chosen = (
        _interpreter(python_in_file or "", path.parent)
        if python is None
        else _interpreter(python, Path.cwd())
    )
    return {name: replace(language, python=chosen) for name, language in languages.items()}


def _interpreter(name: str, folder: Path) -> str:
    """A command's name, an interpreter's path, or an environment's folder. A link is kept: a venv is one."""
    if not name or "\0" in name:
        raise UsageError("python must name an interpreter, such as .venv/bin/python")
    path = _located(name, folder)
    inside = os.path.join(path, "bin", "python")
    return inside if os.path.exists(inside) else path if "/" in name else name


def _read_settings(path: Path) -> tuple[dict[str, object], str | None]:
    if not os.path.lexists(path):
        return {}, None
    import tomllib  # most workspaces have no such file

    try:
        tables = tomllib.loads(read_text(path))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from error
    languages, python = tables.pop("languages", {}), tables.pop("python", None)
    if tables or not isinstance(languages, dict) or not isinstance(python, str | None):
        raise UsageError(
            f'{path}: expected only python = "PATH" and [languages.NAME] tables, '
            f"not {min(tables, default='another kind of value')}"
        )
    return languages, python


def _field(key: str, value: Any, workspace: Path, place: str) -> Any:
    if key in COMMANDS:
        return _command(value, workspace, f"{place} {key}")
    if key in LISTS:
        items = _strings(value, f"{place} {key}")
        if key == "suffixes" and not all(item.startswith(".") for item in items):
            raise UsageError(f'{place} suffixes must start with a dot, as in ".rb"')
        return tuple(_located(item, workspace) for item in items) if key == "readable" else items
    if key in TEXTS:
        if not isinstance(value, str) or "\0" in value:
            raise UsageError(f"{place} {key} must be a string")
        if key == "imports" and value and value not in FINDERS:
            raise UsageError(f"{place} imports must be one of {', '.join(FINDERS)}")
        if key == "file_name" and "/" in value:
            raise UsageError(f"{place} file_name must not name a folder")
        return value
    if key == "environment":
        if not isinstance(value, dict) or not all(isinstance(item, str) for item in value.values()):
            raise UsageError(f"{place} environment must be a table of strings")
        return tuple(value.items())
    if key == "python":
        raise UsageError(f'{place}: python = "PATH" belongs at the top of the file, above the tables')
    known = ", ".join((*COMMANDS, *LISTS, *TEXTS, "environment"))
    raise UsageError(f"{place} has an unknown key {key!r}. The keys are {known}.")


def _command(value: object, workspace: Path, place: str) -> tuple[str, ...]:
    try:
        words = _strings(shlex.split(value) if isinstance(value, str) else value, place)
    except ValueError as error:
        raise UsageError(f"{place}: {error}") from error
    if words and "/" in words[0] and not PLACEHOLDER.search(words[0]):
        return (_located(words[0], workspace), *words[1:])
    return words


def _strings(value: object, place: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) and "\0" not in item for item in value):
        raise UsageError(f"{place} must be a list of strings")
    return tuple(value)


def _located(path: str, workspace: Path) -> str:
    return os.path.normpath(workspace / os.path.expanduser(path))
