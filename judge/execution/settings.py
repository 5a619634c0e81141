"""Read a workspace's additions to the languages from judge.toml."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.execution.languages import BUILT_IN, Language
from judge.execution.sources import FINDERS

COMMANDS = ("run", "build")
LISTS = ("suffixes", "readable", "out_of_memory")
TEXTS = ("imports", "file_name", "install")


def load_languages(workspace: Path) -> dict[str, Language]:
    languages = {language.name: language for language in BUILT_IN}
    path = workspace.absolute() / "judge.toml"
    for name, table in _language_tables(path).items():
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
            raise UsageError(f'{place} needs both suffixes and run, such as [".rb"] and "ruby {{source}}"')
    return languages


def _language_tables(path: Path) -> dict[str, object]:
    if not path.exists():
        return {}
    import tomllib  # most workspaces have no such file

    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from error
    languages = tables.pop("languages", {})
    if tables or not isinstance(languages, dict):
        raise UsageError(
            f"{path}: expected only [languages.NAME] tables, not {min(tables, default='a value')}"
        )
    return languages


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
    known = ", ".join((*COMMANDS, *LISTS, *TEXTS, "environment"))
    raise UsageError(f"{place} has an unknown key {key!r}. The keys are {known}.")


def _command(value: object, workspace: Path, place: str) -> tuple[str, ...]:
    try:
        words = _strings(shlex.split(value) if isinstance(value, str) else value, place)
    except ValueError as error:
        raise UsageError(f"{place}: {error}") from error
    if words and "/" in words[0] and "{" not in words[0]:
        return (_located(words[0], workspace), *words[1:])
    return words


def _strings(value: object, place: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) and "\0" not in item for item in value):
        raise UsageError(f"{place} must be a list of strings")
    return tuple(value)


def _located(path: str, workspace: Path) -> str:
    return os.path.normpath(workspace / os.path.expanduser(path))
