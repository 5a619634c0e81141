"""Shell commands that show a failure again."""

import shlex
from pathlib import Path

from judge.files import label
from judge.grading.grader import Grader
from judge.grading.options import Options


def argument(path: Path) -> str:
    text = label(path)
    return f"./{text}" if text.startswith("-") else text


def flags(grader: Grader, options: Options) -> list[str]:
    """The flags that can change a verdict, as they were given."""
    values = {
        "-p": grader.suite.lender if options.reference else grader.name,
        "--reference": options.reference and argument(options.reference),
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
    switches = {"--cold": options.cold, "--no-sandbox": not options.confine}
    return words + [flag for flag, is_on in switches.items() if is_on]


def rerun_case(solution: Path, grader: Grader, options: Options, case: str) -> str:
    cases = ["--cases", argument(grader.suite.asked_for)] if grader.suite.asked_for else []
    return shlex.join(["judge", "run", argument(solution), *flags(grader, options), *cases, "--case", case])
