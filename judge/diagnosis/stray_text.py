"""Taking prompts and debugging text out of an output, where the answer's shape then remains."""

import re
from collections.abc import Iterator

from judge.comparison.expected import Expected

_NUMBER_LIKE = re.compile(r"(?i)[-+.,0-9e]*[0-9][-+.,0-9e]*|[+-]?(nan|inf(inity)?)")
_PROMPT = re.compile(r".*[:?>=：]")


def without_stray_text(expected: Expected, output: str) -> tuple[str, str]:
    """Return the rest and the first stray piece, or the output as it is and ""."""
    answers = expected.split(expected.answer)
    for lines, stray in _attempts(expected, output.split("\n"), set(answers)):
        words = expected.split("\n".join(lines))
        # Other mistakes may remain, but text beside wholly different numbers tells nothing.
        if stray and len(words) == len(answers) and 2 * sum(map(_alike, words, answers)) > len(answers):
            return "\n".join(lines), stray
    return output, ""


def _alike(got: str, answer: str) -> bool:
    return got == answer or got.lstrip("-")[:-1] == answer.lstrip("-")[:-1] != ""


def _attempts(expected: Expected, lines: list[str], known: set[str]) -> Iterator[tuple[list[str], str]]:
    def is_text(word: str) -> bool:
        return word not in known and not _NUMBER_LIKE.fullmatch(word[:400])

    wordy = [any(map(is_text, expected.split(line))) for line in lines]
    if any(wordy):
        first = lines[wordy.index(True)].strip()
        pairs = list(zip(lines, wordy, strict=True))
        yield [line for line, text in pairs if not text], first
        prompt = _PROMPT.match(first[:200])
        yield (
            [_unprompted(line) if text else line for line, text in pairs],
            prompt[0].strip() if prompt else "",
        )
        yield [" ".join(w for w in expected.split(line) if not is_text(w)) for line in lines], first
    yield _answer_lines(expected, lines)


def _unprompted(line: str) -> str:
    return line[max(map(line.rfind, ":?>=：")) + 1 :]


def _answer_lines(expected: Expected, lines: list[str]) -> tuple[list[str], str]:
    """Drop lines of bare numbers, but only those shaped unlike the answer's: a surplus row is no message."""

    def shape(line: str) -> tuple[int, ...]:
        return tuple(len(word.partition(".")[2]) for word in expected.split(line))

    shapes = set(map(shape, expected.answer.split("\n")))
    stray = [line for line in lines if line.strip() and shape(line) not in shapes]
    return [line for line in lines if shape(line) in shapes], stray[0].strip() if stray else ""
