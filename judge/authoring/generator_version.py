"""Which generator made a case. A seed gives the same input only under the same version.

The version is a digest, so that no change to a bound or a family can go out without a new one.
"""

from functools import cache
from pathlib import Path

from judge.files import checksum, read_text
from judge.problems.problem import Problem
from judge.problems.workspace import BUILT_IN, Workspace

_PACKAGE = Path(__file__).parent.parent
_DECIDING_PARTS = (
    "compositions",
    "numerics",
    "problems",
    "tracing",
    "references",
    "mutants",
    "recording",
    "drawing",
)


@cache
def _digest(*paths: Path) -> str:
    return checksum(*map(read_text, paths))


def generator_version(workspace: Workspace, problem: Problem) -> str:
    """It covers the files that come with the judge. A change to the user's own must still show as drift."""
    code = [path for part in _DECIDING_PARTS for path in sorted((_PACKAGE / part).glob("*.py"))]
    used = (workspace.find(f"{folder}/{problem.name}.py") for folder in ("references", "generators"))
    built_in = [path for path in used if path and path.parent.parent.resolve() == BUILT_IN]
    return _digest(*code, *built_in)[:16]
