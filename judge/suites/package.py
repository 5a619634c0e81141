"""Reading an ICPC or Kattis problem package, legacy or 2025-09. docs/packages.md says what is obeyed."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.errors import UsageError
from judge.files import label, read_text

_MARKS = ("problem.yaml", "domjudge-problem.ini", "output_validator", "output_validators")
_LEGACY, _MODERN = ("legacy", "legacy-icpc"), ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
# Their cases are there to test the validators and the tools.
_NOT_FOR_SOLUTIONS = re.compile(r"(in)?valid_(input|answer|output)s?|bad|fuzz|testing_tool_test")
_NO_VALIDATOR = re.compile(r"(?i)^(readme|licen[cs]e|makefile)|\.(md|txt|h|hh|hpp)$")
_IGNORED_NAME = re.compile(r"^-|\s")
_UNSUPPORTED_FOLDERS = {
    "include": "adds its own files to each solution",
    "graders": "has a grader of its own",
    "static_validator": "has a static validator",
}
_UNSUPPORTED_GRADING = {"ignore_sample", "accept_if_any_accepted", "always_accept"}
# The format's own defaults.
_MEMORY_MB, _VALIDATION_SECONDS = 2048, 60
_MOST_SECONDS, _MOST_MB = 10**6, 1 << 24


@dataclass(frozen=True)
class Package:
    root: Path
    time_limit: float | None
    memory_limit: int
    output_bytes: int | None
    validators: tuple[Path, ...]  # none for the format's default one
    has_unused_validator: bool
    validator_seconds: float
    validator_memory: int
    flags: tuple[str, ...]  # for the validator, on every case
    constants: tuple[tuple[str, str], ...]
    is_legacy: bool
    allows_writing: bool  # of files, by a solution in its working folder

    def settings_files(self) -> list[Path]:
        """Also those that are not there, and would count if they were."""
        return [self.root / name for name in (*_MARKS, ".timelimit")]

    def with_constants(self, text: str) -> str:
        for name, value in self.constants:
            text = text.replace(f"{{{{{name}}}}}", value)
        return text

    def filled_in(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The sources of one of its own programs, with the constants."""
        return {name: os.fsencode(self.with_constants(os.fsdecode(data))) for name, data in files.items()}

    def ignores(self, path: Path) -> bool:
        return not self.is_legacy and any(map(_IGNORED_NAME.search, path.parts))


def package_root(folder: Path) -> Path | None:
    """The package that this folder is, or among whose data it lies."""
    for path in (Path(os.path.abspath(folder)), folder.resolve()):
        for root in (path, *(each.parent for each in (path, *path.parents) if each.name == "data")):
            if (root / "data").is_dir() and any(os.path.lexists(root / mark) for mark in _MARKS):
                return root
    return None


def is_for_solutions(path: Path) -> bool:
    """Of a path below data/."""
    return not _NOT_FOR_SOLUTIONS.fullmatch(path.parts[0]) and not any(
        p.endswith(".files") for p in path.parts
    )


def read_package(root: Path) -> Package:
    path = root / "problem.yaml"
    settings = _read_yaml(path)
    version = " ".join(_words(settings, "problem_format_version", path)) or "legacy"
    if version not in (*_LEGACY, *_MODERN):
        raise _refusal(root, f"has problem_format_version {version}, and only legacy and 2025-09 are known")
    validation = _words(settings, "validation", path)
    for kind in (*_words(settings, "type", path), *validation):
        if kind not in ("pass-fail", "default", "custom"):
            raise _refusal(root, f"is {'an' if kind[0] in 'aeiou' else 'a'} {kind} problem")
    for name, what in _UNSUPPORTED_FOLDERS.items():
        if _entries(root / name):
            raise _refusal(root, f"{what}, in {name}/")
    if special := re.search(r"(?m)^\s*(special_\w+)\s*=[ \t'\"]*\w", _text_of(root / "domjudge-problem.ini")):
        raise _refusal(root, f"names a program of DOMjudge's, in {special[1]}")
    # Without problem.yaml, as DOMjudge allows, a validator is used if there is one.
    may_be_custom = version in _MODERN or "custom" in validation or not path.exists()
    validators = _validators(root) if may_be_custom else []
    if "custom" in validation and not validators:
        raise UsageError(f"{label(path)} says `validation: custom`, but output_validators/ holds no program")
    limits = _table(settings, "limits", path)
    output_mb = _number(limits, "output", path, _MOST_MB)
    return Package(
        root=root,
        time_limit=_number(limits, "time_limit", path, _MOST_SECONDS) or _domjudge_time_limit(root),
        memory_limit=round(_number(limits, "memory", path, _MOST_MB) or _MEMORY_MB),
        output_bytes=round(output_mb * 2**20) if output_mb else None,
        validators=tuple(validators),
        has_unused_validator=not may_be_custom and bool(_validators(root)),
        validator_seconds=_number(limits, "validation_time", path, _MOST_SECONDS) or _VALIDATION_SECONDS,
        validator_memory=round(_number(limits, "validation_memory", path, _MOST_MB) or _MEMORY_MB),
        flags=_words(settings, "validator_flags", path),
        constants=_constants(_table(settings, "constants", path)),
        is_legacy=version in _LEGACY,
        allows_writing=version in _LEGACY
        or str(settings.get("allow_file_writing")).lower() in ("true", "yes"),
    )


class CaseSettings:
    """What the YAML files of the groups around a case, and its own, say about it."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._files: dict[Path, Mapping[str, Any]] = {}

    def validator_arguments(self, case: Path) -> tuple[str, ...]:
        """`case` is the input's path below data/. The nearest file that has a setting decides it."""
        root = self._package.root
        groups = (group / name for group in case.parents for name in ("test_group.yaml", "testdata.yaml"))
        paths = [root / "data" / each for each in (case.with_suffix(".yaml"), *groups)]

        def setting(*keys: str) -> tuple[str, ...]:
            found = ((path, key) for path in paths for key in keys if key in self._read(path))
            return next((self._flags(path, key) for path, key in found), ())

        if setting("args"):
            raise _refusal(root, f"gives the solution arguments, in `args` for data/{case}")
        if (root / "data" / case.with_suffix(".files")).exists():
            raise _refusal(root, f"gives the solution files, in data/{case.with_suffix('.files')}")
        if grading := _UNSUPPORTED_GRADING.intersection(setting("grader_flags")):
            raise _refusal(root, f"grades with {min(grading)}")
        return (*self._package.flags, *setting("output_validator_args", "output_validator_flags"))

    def _flags(self, path: Path, key: str) -> tuple[str, ...]:
        value = self._read(path)[key]
        if key != "output_validator_flags" or not isinstance(value, dict):
            return _words(self._read(path), key, path)
        if value.get("name") and len(self._package.validators) > 1:
            raise _refusal(self._package.root, f"picks one of several output validators, in {label(path)}")
        return _words(value, "flags", path)

    def _read(self, path: Path) -> Mapping[str, Any]:
        if path not in self._files:
            self._files[path] = _read_yaml(path, self._package)
        return self._files[path]


def _refusal(root: Path, what: str) -> UsageError:
    return UsageError(f"the package {label(root)} {what}. That is not supported, so nothing was graded.")


def _entries(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("[!.-]*") if each.name != "__pycache__")


def _validators(root: Path) -> list[Path]:
    inside = _entries(root / "output_validator")
    if not inside:
        return [each for each in _entries(root / "output_validators") if not _NO_VALIDATOR.search(each.name)]
    return inside if len(inside) == 1 and inside[0].is_dir() else [root / "output_validator"]


def _domjudge_time_limit(root: Path) -> float | None:
    for name, pattern in ((".timelimit", r"\S+"), ("domjudge-problem.ini", r"""(?m)^\s*timelimit\s*=.*""")):
        if found := re.search(pattern, _text_of(root / name)):
            seconds = found[0].rpartition("=")[2].strip(" \t\"'")
            return _number({"the time limit": seconds}, "the time limit", root / name, _MOST_SECONDS)
    return None


def _text_of(path: Path) -> str:
    return read_text(path) if os.path.lexists(path) else ""


def _constants(table: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    constants: dict[str, object] = {}
    for name, value in table.items():
        variants = value if isinstance(value, dict) else {"value": value}
        constants |= {f"{name}.{key}": each for key, each in variants.items()} | {name: variants.get("value")}
    return tuple((name, value) for name, value in constants.items() if isinstance(value, str))


def _read_yaml(path: Path, package: Package | None = None) -> Mapping[str, Any]:
    if not os.path.lexists(path):
        return {}
    import yaml  # only packages need it

    class Loader(yaml.SafeLoader):
        """Every scalar stays the text that was written, so 1e-6 and 2025-09 mean what they say."""

    Loader.yaml_implicit_resolvers = {"<": yaml.SafeLoader.yaml_implicit_resolvers["<"]}  # merge keys
    text = package.with_constants(read_text(path)) if package else read_text(path)
    try:
        settings = yaml.load(text, Loader) or {}
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(f"{label(path)}{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, RecursionError):
        raise UsageError(f"{label(path)} is not valid YAML. Is it saved as UTF-8?") from None
    if not isinstance(settings, dict):
        raise UsageError(f"{label(path)} must hold lines of `key: value`")
    return {key: "" if value in ("null", "~") else value for key, value in settings.items()}


def _table(settings: Mapping[str, Any], key: str, path: Path) -> Mapping[str, Any]:
    table = settings.get(key) or {}
    if not isinstance(table, dict):
        raise UsageError(f"{label(path)}: {key} must hold lines of `key: value`")
    return table


def _words(settings: Mapping[str, Any], key: str, path: Path) -> tuple[str, ...]:
    value = settings.get(key, "")
    words = value.split() if isinstance(value, str) else value
    if not isinstance(words, list) or not all(
        isinstance(word, str) and word and "\0" not in word for word in words
    ):
        raise UsageError(f"{label(path)}: {key} must be words, or a list of them")
    return tuple(words)


def _number(settings: Mapping[str, Any], key: str, path: Path, most: int) -> float | None:
    text = " ".join(_words(settings, key, path))
    if text in ("", "null", "~"):
        return None
    with suppress(ValueError):
        if 0 < float(text) <= most:
            return float(text)
    raise UsageError(f"{label(path)}: {key} must be a number above 0 and at most {most}, not {text[:40]!r}")
