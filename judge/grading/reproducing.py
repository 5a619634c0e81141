"""Shell commands that show a failure again."""

import shlex
from pathlib import Path

from judge.files import label
from judge.grading.exam import Exam
from judge.grading.options import Options


def argument(path: Path) -> str:
    text = label(path)
    return f"./{text}" if text.startswith("-") else text


def flags(exam: Exam, options: Options) -> list[str]:
    """The flags that can change a verdict, as they were given."""
    values = {
        "-p": exam.name,
        "--precision": options.precision,
        "--time-limit": options.time_limit,
        "--memory-limit": options.memory_limit,
        "--abs-tol": options.tolerance.absolute,
        "--rel-tol": options.tolerance.relative,
        "--command": options.command,
        "--python": options.python,
        "--checker": options.checker,
    }
    words = [word for flag, value in values.items() if value is not None for word in (flag, str(value))]
    return words + ["--cold"] * options.cold + ["--no-sandbox"] * (not options.confine)


def rerun_case(solution: Path, exam: Exam, options: Options, case: str) -> str:
    cases = ["--cases", argument(exam.suite.asked_for)] if exam.suite.asked_for else []
    return shlex.join(["judge", "run", argument(solution), *flags(exam, options), *cases, "--case", case])
