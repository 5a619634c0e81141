"""Accepted ranges, remembered by content, so that a check once made needs no arithmetic again."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.cachedir import cache_directory, mark_used
from judge.comparison.expected import Expected
from judge.files import checksum, write_text
from judge.numerics.precisions import Precision
from judge.problems.problem import Problem


class Known(NamedTuple):
    input: str  # as a solution gets it: plain decimals, single spaces, LF
    expected: Expected


@cache
def judge_checksum() -> str:
    """Changes with the judge's own code, even within one version."""
    package = Path(__file__).parent.parent
    parts = (
        ".",
        "numerics",
        "problems",
        "tracing",
        "references",
        "comparison",
        "grading",
        "execution",
        "execution/helper",
    )
    files = [each for part in parts for each in os.scandir(package / part) if each.name.endswith(".py")]
    return checksum(*sorted(f"{each.name} {each.stat().st_size} {each.stat().st_mtime_ns}" for each in files))


def work_out(problem: Problem, text: str, precision: Precision, origin: str | None = None) -> Known:
    from judge.problems.input_reader import read_case
    from judge.references.solving import solve

    solved = solve(problem, read_case(problem, text, origin))
    return Known(solved.text, solved.expected(precision))


def recall(problem: Problem, text: str, precision: Precision, origin: str | None = None) -> Known:
    """As `work_out`, through the cache."""
    key = checksum(judge_checksum(), problem.checksum, problem.chosen_python or "", precision, text)
    path = cache_directory() / f"ranges/{key[:2]}/{key[2:]}"
    try:
        stored, plain, clean = path.read_bytes().decode().split("\n", 2)
        if stored == checksum(plain, clean):
            mark_used(path)
            return Known(clean or text, Expected.from_json(plain))
    except (OSError, ValueError):
        pass  # not there, or damaged: it is only a cache
    known = work_out(problem, text, precision, origin)
    plain, clean = known.expected.to_json(), "" if known.input == text else known.input
    write_text(path, f"{checksum(plain, clean)}\n{plain}\n{clean}")
    mark_used(path, is_new=True)
    return known
