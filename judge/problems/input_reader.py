"""Parsing an input by its declaration."""

from judge.errors import InputError
from judge.problems.case import Case, TextCase
from judge.problems.formats import Parser, Text
from judge.problems.parser import Reader, walk
from judge.problems.problem import Problem
from judge.problems.read_lines import read_lines
from judge.problems.read_nested import read_nested


def read_case(problem: Problem, text: str, origin: str | None = None) -> Case:
    """Parse and validate an input. `origin` names it in errors."""
    text = text.removeprefix("\ufeff")
    try:
        if not text or text.isspace():
            first = "".join(f": line 1 should begin with {each.name}" for each in problem.input.written[:1])
            raise InputError(f"the input is empty{first}")
        if isinstance(problem.input, Parser):
            return TextCase(walk(problem, Reader(text)).written)
        if isinstance(problem.input, Text):
            return read_lines(problem, problem.input, text)
        return read_nested(problem, problem.input, text)
    except InputError as error:
        raise InputError(f"{origin}: {error}" if origin else str(error)) from None
