"""A problem's statement: Markdown whose ```input and ```output blocks are the samples."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from judge.files import read_text
from judge.problems.workspace import Workspace

_BLOCK = re.compile(r"^```(input|output)[ \t]*\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Sample(NamedTuple):
    input: str
    output: str | None


@dataclass(frozen=True)
class Statement:
    text: str

    @property
    def title(self) -> str:
        return self.text.lstrip().partition("\n")[0].lstrip("# ").strip()

    @property
    def samples(self) -> list[Sample]:
        samples: list[Sample] = []
        for kind, body in _BLOCK.findall(self.text):
            if kind == "input":
                samples.append(Sample(body, None))
            elif samples:
                samples[-1] = Sample(samples[-1].input, body)
        return samples


def statement_of(workspace: Workspace, name: str) -> Statement:
    path = workspace.find(f"references/{name}.md")
    return Statement(read_text(path) if path else f"# {name}\n")
