"""Telling which problem a solution is for."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.execution import Language, Limits, Runner, build
from judge.grading.grader import output_of
from judge.grading.options import Options
from judge.problems.statement import Sample, statement_of
from judge.problems.workspace import Workspace
from judge.suites.suite import load_suite

_SAMPLES_TRIED = 2
_PIECE = re.compile(r"[-+.\w]+|\S")


def named_by_path(path: Path, names: Sequence[str]) -> list[str]:
    """The problems that the path's nearest telling part names: rms_norm.py, MySoftmax.java, rope/a.c."""
    parts = path.absolute().parts[::-1]
    # In a workspace, a file may be named for a mistake that mentions another problem.
    if parts[3:4] == ("solutions",) and parts[2] in names:
        return [parts[2]]
    for part in parts:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", part).lower()
        patterns = {name: r"[\W_]*".join(re.findall("[a-z0-9]", name.lower())) for name in names}
        found = [
            name for name, pattern in patterns.items() if re.search(f"(?<![a-z]){pattern}(?![a-z])", words)
        ]
        if found:
            return [name for name in found if not any(name != other and name in other for other in found)]
    return []


def shown_by_samples(
    workspace: Workspace,
    path: Path,
    names: Sequence[str],
    languages: Mapping[str, Language],
    options: Options,
) -> tuple[str | None, str]:
    """Run the solution on each problem's samples, and return the one that its output resembles most.

    With it comes a hint, if the solution crashed for what may be a fault of its surroundings.
    """
    hidden = [workspace.root / "cases", workspace.root / "references"]
    program = build(
        path, languages=languages, command=options.command, confine=options.confine, hidden=hidden
    )
    # Another problem's input may send a program into a long loop, and samples are small.
    limits = Limits(options.time_limit or 1, options.memory_limit or Limits().memory_mb, 1 << 20)
    scores, hint = dict.fromkeys(names, 0.0), ""
    with Runner(confine=options.confine, cold=options.cold, hidden=hidden) as runner:
        for name in names:
            for sample in _samples(workspace, name):
                outcome = runner.run(program, sample.input.encode(), limits)
                scores[name] = max(scores[name], _resemblance(output_of(outcome), sample.output or ""))
                hint = hint or (outcome.hint if outcome.status == "RE" else "")
                if outcome.status == "TLE":
                    break
    best = [name for name, score in scores.items() if score == max(scores.values())]
    best = [name for name in best if name in workspace.own_names()] or best
    return best[0] if len(best) == 1 and scores[best[0]] >= 0.5 else None, hint


def _samples(workspace: Workspace, name: str) -> list[Sample]:
    stated = [each for each in statement_of(workspace, name).samples if each.output]
    samples = stated or [Sample(case.input, case.answer) for case in load_suite(workspace, name).cases]
    return samples[:_SAMPLES_TRIED]


def _resemblance(output: str, answer: str) -> float:
    """A wrong solution still prints the right shape, or many of the right numbers."""

    def shape(text: str) -> list[int]:
        return [len(_PIECE.findall(line)) for line in text.strip().splitlines()]

    wanted = {piece for piece in _PIECE.findall(answer) if piece.strip("0.")}
    shared = len(wanted & set(_PIECE.findall(output))) / max(len(wanted), 1)
    # One number alone is the shape of too many programs.
    return shared + (0.5 if shape(output) == shape(answer) and sum(shape(answer)) > 1 else 0)
