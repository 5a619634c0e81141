"""Keeping a failing input, so that a command can show the failure again."""

import shlex
from dataclasses import replace
from pathlib import Path

from judge.cachedir import cache_directory, mark_used
from judge.files import checksum, write_text
from judge.grading.exam import Exam
from judge.grading.options import Options
from judge.grading.reproducing import argument, flags
from judge.grading.results import Failure

CASE_NAME = "found"


def kept_path(text: str) -> Path:
    """Alone in its folder, which is thus a bare suite of one case."""
    return cache_directory() / "found" / checksum(text)[:10] / f"{CASE_NAME}.in"


def kept(failure: Failure, solution: Path, exam: Exam, options: Options) -> Failure:
    """Write the input to the cache, and return the failure with the command that runs it."""
    path = kept_path(failure.input)
    write_text(path, failure.input)
    mark_used(path.parent, is_new=True)
    words = ["judge", "run", argument(solution), *flags(exam, options), "--cases", argument(path.parent)]
    return replace(
        failure, result=replace(failure.result, name=CASE_NAME), reproduce=shlex.join([*words, "--no-shrink"])
    )
