"""A statement's file, and what is found in it."""

import re
from functools import cached_property
from pathlib import Path

from judge.errors import UsageError
from judge.files import label
from judge.statements.limits import Bound, Sentence, bounds_in, tolerance_in
from judge.statements.lines import lines_of
from judge.statements.samples import Unclear, input_format, samples_in


class PastedStatement:
    def __init__(self, path: Path) -> None:
        self.path, self._lines = path, lines_of(path)
        try:
            self.samples, self.had_line_numbers = samples_in(self._lines)
        except Unclear as error:
            raise UsageError(f"{self.place(error.line)}: {error}.") from None

    def place(self, line: int | None) -> str:
        return label(self.path) + (f", line {line}" if line else "")

    @property
    def text(self) -> str:
        """In Markdown, but with no block that a stored statement would take for a sample."""
        text = "\n".join(each.text for each in self._lines).strip()
        return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^```(in|out)put", "```text", text)) + "\n"

    @cached_property
    def bounds(self) -> list[Bound]:
        return bounds_in(self._lines, input_format(self._lines))

    def tolerance(self) -> tuple[dict[str, float], list[Sentence]]:
        """By "abs_tol" and "rel_tol"."""
        values, sentences, unread = tolerance_in(self._lines)
        if unread:
            raise UsageError(
                f"{self.place(unread.line)}: cannot tell the tolerance from this sentence, so give it with "
                f"--abs-tol or --rel-tol:\n    {unread.text[:300]}"
            )
        return values, sentences
