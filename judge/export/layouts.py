"""Where each format wants each part of a problem."""

import json
import uuid
from dataclasses import dataclass
from math import ceil

from judge.execution import Limits
from judge.export.submissions import Solution
from judge.export.validators import Files, with_scripts

_FOLDERS = {"AC": "accepted", "WA": "wrong_answer", "RTE": "run_time_error", "TLE": "time_limit_exceeded"}
# What 2025-09 asks of a Python program that is a folder.
_PYTHON_ENTRY = {
    "__init__.py": b"",
    "__main__.py": b'import runpy\n\nrunpy.run_module("main", run_name="__main__", alter_sys=True)\n',
}


@dataclass(frozen=True)
class Case:
    name: str  # sorts in the order of grading, so that the first failure is the same everywhere
    is_sample: bool
    input: bytes
    answer: bytes


@dataclass(frozen=True)
class Contents:
    """What both package formats carry."""

    name: str
    title: str
    latex: str
    limits: Limits
    cases: list[Case]
    input_validator: Files
    output_validator: Files
    solutions: list[Solution]


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _common(contents: Contents, head: str, limits: str) -> Files:
    # From the name and the title alone, so that a contest system knows a new export for the same problem.
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"judge:{contents.name}:{contents.title}")
    settings = (
        f"{head}\nname: {json.dumps(contents.title, ensure_ascii=False)}\nuuid: {identity}\nlimits:\n{limits}"
        f"  memory: {contents.limits.memory_mb}\n  output: {ceil(contents.limits.output_bytes / 2**20)}\n"
    )
    files = {
        "problem.yaml": settings.encode(),
        **_under("input_validators/declared", with_scripts(contents.input_validator)),
    }
    for case in contents.cases:
        stem = f"data/{'sample' if case.is_sample else 'secret'}/{case.name}"
        files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer}
    return files


def icpc(contents: Contents) -> Files:
    seconds = float(contents.limits.cpu_seconds)
    # A time limit must be a multiple of the resolution.
    resolution = "" if seconds.is_integer() else f"  time_resolution: {seconds}\n"
    files = _common(contents, "problem_format_version: 2025-09", f"  time_limit: {seconds}\n{resolution}")
    files["statement/problem.en.tex"] = contents.latex.encode()
    # Tells the tools that spacing counts. Our validator needs no arguments.
    # bt tries the validator on outputs of its own making, with the flags of valid_output.
    for group in {"valid_output", *("sample" if case.is_sample else "secret" for case in contents.cases)}:
        files[f"data/{group}/test_group.yaml"] = (
            b"output_validator_args: [case_sensitive, space_change_sensitive]\n"
        )
    # A verdict's folder permits no other kind of failure on any case.
    for each in contents.solutions:
        folder = f"submissions/{_FOLDERS[each.verdict] if each.uniform else 'rejected'}"
        files |= _under(folder, each.files)
        if f"{each.name}/main.py" in each.files:
            files = _under(f"{folder}/{each.name}", _PYTHON_ENTRY) | files
    if mixed := [each for each in contents.solutions if not each.uniform]:
        required = "".join(f"rejected/{each.name}:\n  required: [{each.verdict}]\n" for each in mixed)
        files["submissions/submissions.yaml"] = required.encode()
    return files | _under("output_validator", with_scripts(contents.output_validator))


def kattis_legacy(contents: Contents) -> Files:
    files = _common(contents, "validation: custom", "")
    files["problem_statement/problem.en.tex"] = contents.latex.encode()
    for each in contents.solutions:
        files |= _under(f"submissions/{_FOLDERS[each.verdict]}", each.files)
    return files | _under("output_validators/ranges", with_scripts(contents.output_validator))


def oj(markdown: str, cases: list[Case], checker: Files) -> Files:
    files = {"statement.md": markdown.encode(), **_under("checker", checker)}
    for case in cases:
        files |= {f"test/{case.name}.in": case.input, f"test/{case.name}.out": case.answer}
    return files
