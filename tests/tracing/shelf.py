"""Many small programs as one reference, since each reference costs a new helper process."""

import io
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import judge
from judge.problems.workspace import Workspace, ad_hoc_problem
from judge.references.expectation import expect_of_program
from judge.references.traces import true_trace

_WIDTH = 40


class Shelf:
    """The first line of an input names the module that is to read the rest."""

    def __init__(self, folder, programs, **options):
        choices = "".join(f"if name == {name!r}:\n    import {name}\n" for name in programs)
        (folder / "main.py").write_text(f"import os\nname = os.read(0, {_WIDTH}).decode().strip()\n{choices}")
        for name, source in programs.items():
            (folder / f"{name}.py").write_text(source)
        self.problem = ad_hoc_problem(Workspace(folder), folder / "main.py", None, **options)

    def input(self, name, text):
        return f"{name:<{_WIDTH - 1}}\n{text}"

    def expected(self, name, text):
        return expect_of_program(self.problem, self.input(name, text), self.problem.precision)

    def true_text(self, name, text):
        """Without the other paths."""
        return true_trace(self.problem, self.input(name, text), self.problem.precision).text

    def passing(self, name, text, *outputs):
        return [each for each in outputs if judge.compare(self.problem, self.input(name, text), each).passed]


def output_of(source, text="", *arguments):
    """What a program prints, run natively in this process."""
    with (
        patch.object(sys, "stdin", io.StringIO(text)),
        patch.object(sys, "argv", ["program", *arguments]),
        redirect_stdout(io.StringIO()) as output,
    ):
        exec(source, {})
    return output.getvalue()
