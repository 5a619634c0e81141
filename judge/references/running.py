"""Building an author's programs, and running them confined. A failure here is never a verdict."""

import atexit
import json
import os
import re
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from judge.errors import AuthorError
from judge.execution import (
    BuildFailed,
    Limits,
    Outcome,
    Program,
    Runner,
    build,
    load_languages,
    require_toolchain,
)
from judge.execution.builder import Data, Recipe
from judge.execution.hints import MISSING_MODULE
from judge.execution.languages import BUILT_IN, Language
from judge.execution.program import PLAIN_CALL, Call
from judge.execution.snapshot import read_sources
from judge.files import label
from judge.problems.dependencies import data_beside
from judge.problems.problem import Problem
from judge.problems.workspace import BUILT_IN as BUILT_IN_WORKSPACE
from judge.text import harmless

LIMITS = Limits(cpu_seconds=20, memory_mb=2048)
_PACKAGE = Path(__file__).parent.parent
_PYTHON = next(each for each in BUILT_IN if each.name == "python")
# The sandbox hides the judge's package, so the parts that run beside a reference are copied with it.
_CARRIED = (
    "errors.py",
    "text.py",
    "spelling.py",
    "reruns.py",
    "compositions/*.py",
    "numerics/*.py",
    "tracing/*.py",
    "mutants/*.py",
    "recording/*.py",
)
_COMPILE = ("{python}", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "judge")
_BOOT = """import os, sys
here = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(1, {library!r})
from judge.{module} import main
if __name__ == "__main__":
    main(here + "/reference")
"""
# Without a blank, so that the helper takes it for no import of a package.
_PRELOAD = "__import__('runpy').run_path(__import__('sys').argv[0])"
_SHOWN_LINES, _SHOWN_CHARACTERS = 8, 400
# The paths of the author's own files come without their folder.
_OWN_FRAME = re.compile(r'  File "[^/<].*", line [0-9]+')
_idle_runners: list[Runner] = []
# Quick runs all count the same, so that a budget ends at the same input each time.
_QUICK_RUN, _SLOW_RUN = 0.004, 0.05


class _Meter(threading.local):
    """About how long the author's programs have run for this thread."""

    seconds = 0.0


METER = _Meter()


@contextmanager
def _runner() -> Iterator[Runner]:
    """Its helpers stay warm for the next caller, on whichever thread."""
    try:
        runner = _idle_runners.pop()
    except IndexError:
        runner = Runner()
        atexit.register(runner.close)
    try:
        yield runner
    finally:
        _idle_runners.append(runner)


def run(program: Program, text: str, limits: Limits = LIMITS, call: Call = PLAIN_CALL) -> Outcome:
    with _runner() as runner:
        return runner.run(program, text.encode(), limits, call)


def text_of(output: bytes) -> str:
    return output.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def indented(text: str) -> str:
    """The start of a text, for a message."""
    lines = harmless(text[:_SHOWN_CHARACTERS]).rstrip().split("\n")
    is_cut = len(lines) > _SHOWN_LINES or len(text) > _SHOWN_CHARACTERS
    shown = [*lines[:_SHOWN_LINES], "..."] if is_cut else lines
    return "".join(f"\n    {line}" for line in shown)


def ending(outcome: Outcome, path: Path) -> str:
    """A library's frames are left out of a traceback, so that the author's own line shows."""
    lines = outcome.stderr.rstrip().split("\n")
    own = [at for at, line in enumerate(lines) if _OWN_FRAME.match(line)]
    shown = lines[-_SHOWN_LINES // 2 :]
    if own:
        errors = [line for line in lines[own[-1] :] if not line.startswith(" ")]
        code = [line for line in lines[own[-1] + 1 : own[-1] + 2] if line.startswith("    ")]
        shown = [lines[own[-1]], *code, *errors[: _SHOWN_LINES // 2]]
    if missing := MISSING_MODULE.search(outcome.stderr):
        shown.append(f"Name a Python that has {missing[1]} with --python.")
    elif "No such file or directory" in outcome.stderr:
        shown.append(
            f"It sees only the files in or below the folder of {path.name} whose names it spells out."
        )
    return outcome.detail + "".join(map(indented, filter(None, shown)))


def _existing(role: str, path: Path) -> Path:
    if not path.is_file():
        raise AuthorError(f"the {role} {label(path)} is no file")
    return path


def _interpreters(problem: Problem) -> Iterator[Mapping[str, Language]]:
    """The languages with each Python that may have the author's packages, the likeliest first."""
    if not problem.path.resolve().is_relative_to(BUILT_IN_WORKSPACE / "references"):
        if problem.chosen_python:
            yield load_languages(problem.workspace, problem.chosen_python)
        remembered = problem.python and str(problem.workspace / os.path.expanduser(problem.python))
        # The workspace may have moved to a machine without it.
        if remembered and (os.path.exists(remembered) or (remembered := shutil.which(problem.python or ""))):
            yield load_languages(problem.workspace, remembered)
        yield load_languages(problem.workspace)
    yield load_languages(problem.workspace) | {"python": _PYTHON}


class Authored:
    """A reference or a generator. It runs on the first interpreter that has its modules."""

    def __init__(self, problem: Problem, role: str, path: Path) -> None:
        self._role, self._path = role, _existing(role, path)
        self.data = data_beside(path)
        self._choices = list(_interpreters(problem))
        self._programs: dict[int, Program] = {}
        self._first = 0

    def _program(self, choice: int) -> Program:
        if choice not in self._programs:
            languages = self._choices[choice]
            require_toolchain(self._path, languages)
            self._programs[choice] = build(self._path, languages=languages, data=self.data)
        return self._programs[choice]

    @property
    def python(self) -> Language:
        """The one that has served so far."""
        return self._choices[self._first]["python"]

    def run(self, text: str, *arguments: str, limits: Limits = LIMITS) -> Outcome:
        failures, message = [], ""
        for choice in range(self._first, len(self._choices)):
            try:
                outcome = run(self._program(choice), text, limits, Call((), arguments, self.data))
            except BuildFailed as failure:
                message = message or failure.message
                if self._path.suffix != ".py":
                    break
                continue
            if outcome.status == "OK" or not MISSING_MODULE.search(outcome.stderr):
                self._first = choice
                METER.seconds += outcome.cpu_seconds if outcome.cpu_seconds > _SLOW_RUN else _QUICK_RUN
                return outcome
            failures.append(outcome)
        if failures:
            return failures[0]
        raise AuthorError(f"the {self._role} {label(self._path)} does not build:{indented(message)}")


authored = lru_cache(maxsize=32)(Authored)


def run_reference(problem: Problem, text: str, limits: Limits = LIMITS) -> Outcome:
    return authored(problem, "reference", problem.program_path).run(text, limits=limits)


@lru_cache(maxsize=64)
def native_run(problem: Problem, text: str) -> Outcome:
    outcome = run_reference(problem, text)
    if outcome.status != "OK":
        raise AuthorError(
            f"the reference {label(problem.program_path)} fails: {ending(outcome, problem.program_path)}\n"
            f"No solution is at fault. The input was:{indented(text)}"
        )
    return outcome


def native_output(problem: Problem, text: str) -> str:
    return text_of(native_run(problem, text).stdout)


@cache
def _library() -> Path:
    """Those parts, compiled once for all references."""
    paths = (path for pattern in _CARRIED for path in sorted(_PACKAGE.glob(pattern)))
    files = {"judge/__init__.py": b""} | {
        f"judge/{each.relative_to(_PACKAGE)}": each.read_bytes() for each in paths
    }
    language = replace(_PYTHON, build=_COMPILE, imports="")
    return Recipe(_PACKAGE, files, language, confine=True).build().folder


@lru_cache(maxsize=32)
def sources(problem: Problem) -> dict[str, bytes]:
    """Of a reference in Python, the main one first."""
    return read_sources(_existing("reference", problem.program_path), {"python": _PYTHON}, ())


def hosted(
    path: Path, module: str, python: Language = _PYTHON, data: Data = (), *, loads_imports: bool = False
) -> Program:
    """A module of the judge that runs an author's script, from the folder that it is given."""
    own = {f"reference/{name}": each for name, each in read_sources(path, {"python": _PYTHON}, ()).items()}
    folder, library = os.path.dirname(next(iter(own))), str(_library())
    files = {"boot.py": _BOOT.format(module=module, library=library).encode(), **own}
    language = replace(python, build=(), readable=(*python.readable, library))
    beside = tuple((f"{folder}/{name}", content) for name, content in data)
    program = Recipe(path, files, language, confine=True, data=beside).build()
    with_imports = [(*each, _PRELOAD) for each in program.preloads if loads_imports]
    return replace(program, preloads=(*with_imports, (_PRELOAD,)))


@lru_cache(maxsize=32)
def _hosted_reference(problem: Problem, module: str) -> tuple[Program, Data]:
    data = authored(problem, "reference", problem.program_path).data
    return hosted(problem.program_path, module, data=data), data


def run_hosted(
    problem: Problem, module: str, request: Mapping[str, Any], text: str, limits: Limits
) -> Outcome:
    """Have a module of the judge run the reference."""
    program, data = _hosted_reference(problem, module)
    return run(program, text, limits, with_request(request, data))


def with_request(request: Mapping[str, Any], data: Data) -> Call:
    return Call(files=(("request.json", json.dumps(request).encode()),), data=data)
