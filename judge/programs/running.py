"""Building an author's programs, and running them confined. A failure here is never a verdict."""

import atexit
import json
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
from judge.execution.builder import Recipe
from judge.execution.languages import BUILT_IN
from judge.execution.program import PLAIN_CALL, Call
from judge.execution.snapshot import read_sources
from judge.files import label
from judge.problems.problem import Problem
from judge.text import harmless

LIMITS = Limits(cpu_seconds=20, memory_mb=2048)
_PACKAGE = Path(__file__).parent.parent
_PYTHON = next(each for each in BUILT_IN if each.name == "python")
# The sandbox hides the judge's package, so the parts that run beside a reference are copied with it.
_CARRIED = ("errors.py", "text.py", "spelling.py", "numerics/*.py", "tracing/*.py", "mutants/*.py")
_BOOT = """import os, sys
here = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(1, here + "/lib")
from judge.{module} import main
if __name__ == "__main__":
    main(here + "/reference")
"""
# Without a blank, so that the helper takes it for no import of a package.
_PRELOAD = "__import__('runpy').run_path(__import__('sys').argv[0])"
_SHOWN_LINES, _SHOWN_CHARACTERS = 8, 400
_SEEDS_REPEATED, _SEEDS_COMPARED = (1, 2), range(2, 21)
_idle_runners: list[Runner] = []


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
    return "".join(f"\n    {line}" for line in [*lines[:_SHOWN_LINES], *["..."] * is_cut])


def _ending(outcome: Outcome) -> str:
    last_lines = outcome.stderr.rstrip().split("\n")[-_SHOWN_LINES // 2 :]
    return outcome.detail + "".join(map(indented, filter(None, [*last_lines, outcome.hint])))


def _existing(role: str, path: Path) -> Path:
    if not path.is_file():
        raise AuthorError(f"the {role} {label(path)} is no file")
    return path


@lru_cache(maxsize=32)
def _built(problem: Problem, role: str, path: Path) -> Program:
    # The tracer runs on the judge's own Python, so the run that checks it must too.
    own = {"python": _PYTHON} if role == "reference" and problem.is_traced else {}
    languages = load_languages(problem.workspace) | own
    require_toolchain(_existing(role, path), languages)
    try:
        return build(path, languages=languages)
    except BuildFailed as failure:
        raise AuthorError(f"the {role} {label(path)} does not build:{indented(failure.message)}") from None


@lru_cache(maxsize=64)
def native_output(problem: Problem, text: str) -> str:
    outcome = run(_built(problem, "reference", problem.program_path), text)
    if outcome.status != "OK":
        raise AuthorError(
            f"the reference {label(problem.program_path)} fails: {_ending(outcome)}\n"
            f"No solution is at fault. The input was:{indented(text)}"
        )
    return text_of(outcome.stdout)


def _generated_anew(problem: Problem, seed: int) -> str:
    path = problem.generator_path
    outcome = run(_built(problem, "generator", path), "", call=Call(arguments=(str(seed),)))
    if outcome.status != "OK" or not outcome.stdout.strip():
        raise AuthorError(
            f"the generator {label(path)} gives no input for the seed {seed}: "
            f"{_ending(outcome) or 'it printed nothing'}\n"
            "It gets a seed as its one argument, and prints one input."
        )
    return text_of(outcome.stdout)


generated = lru_cache(maxsize=256)(_generated_anew)


def generator_warning(problem: Problem) -> str | None:
    """A generator that ignores its seed gives inputs all the same, so nothing else would show it."""
    if not problem.generator:
        return None
    name = f"the generator {label(problem.generator_path)}"
    advice = "Seed its random numbers with its one argument, as in random.seed(sys.argv[1])"
    if any(generated(problem, seed) != _generated_anew(problem, seed) for seed in _SEEDS_REPEATED):
        return f"{name} gives different inputs for one seed, so no run can be repeated. {advice}"
    if all(generated(problem, seed) == generated(problem, 1) for seed in _SEEDS_COMPARED):
        return f"{name} gives the same input for every seed that was tried, so little is tested. {advice}"
    return None


@cache
def _carried() -> Mapping[str, bytes]:
    files = (path for pattern in _CARRIED for path in sorted(_PACKAGE.glob(pattern)))
    return {"lib/judge/__init__.py": b""} | {
        f"lib/judge/{path.relative_to(_PACKAGE)}": path.read_bytes() for path in files
    }


@lru_cache(maxsize=32)
def sources(problem: Problem) -> dict[str, bytes]:
    """Of a reference in Python, the main one first."""
    return read_sources(_existing("reference", problem.program_path), {"python": _PYTHON}, ())


@lru_cache(maxsize=32)
def _hosted(problem: Problem, module: str) -> Program:
    own = {f"reference/{name}": data for name, data in sources(problem).items()}
    files = {"boot.py": _BOOT.format(module=module).encode(), **_carried(), **own}
    program = Recipe(problem.program_path, files, replace(_PYTHON, build=()), confine=True).build()
    return replace(program, preloads=((_PRELOAD,),))


def run_hosted(
    problem: Problem, module: str, request: Mapping[str, Any], text: str, limits: Limits
) -> Outcome:
    """Have a module of the judge run the reference."""
    call = Call(files=(("request.json", json.dumps(request).encode()),))
    return run(_hosted(problem, module), text, limits, call)
