"""Telling inputs and their answers by the names that people give them."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

ANSWER_SUFFIXES = (".ans", ".out", ".a", ".answer", ".output", ".expected")
_INPUT_SUFFIXES = (".in", ".input")
# Under one of these, only a word in its name or its folder's, or a partner, makes a file a case.
_NEUTRAL_SUFFIX = re.compile(r"|\.txt|\.dat|\.[0-9]+")
_ANSWER_WORDS = ("ans", "out", "answer", "output", "answers", "outputs", "expected", "expected_output")
_INPUT_WORD = re.compile(r"(?<![a-z])(?:in|inputs?)(?![a-z])")
_ANSWER_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_ANSWER_WORDS)})(?![a-z])")


class Pairing(NamedTuple):
    answers: dict[Path, Path | None]  # for each input
    left_over: list[Path]  # named like a part of a case, but not taken for one


def could_be_case(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in (*_INPUT_SUFFIXES, *ANSWER_SUFFIXES) or bool(_NEUTRAL_SUFFIX.fullmatch(suffix))


def pair_files(files: Sequence[Path]) -> Pairing:
    """The paths are relative to the folder of cases, whose own name says nothing."""
    files = list(filter(could_be_case, files))
    alike: dict[str, list[Path]] = {}
    for path in files:
        alike.setdefault(str(path).lower(), []).append(path)

    def answer_of(path: Path) -> Path | None:
        found = next((alike[name] for name in _answer_names(path) if name in alike), [])
        # a.in and A.in may both be there.
        same_case = [each for each in found if each.with_suffix("") == path.with_suffix("")]
        return (
            same_case[0]
            if same_case
            else found[0]
            if len(found) == 1 == len(alike[str(path).lower()])
            else None
        )

    answers = {path: answer_of(path) for path in files if path.suffix.lower() not in ANSWER_SUFFIXES}
    has_plain_inputs = any(path.suffix.lower() == ".in" for path in files)

    def is_input(path: Path, answer: Path | None) -> bool:
        if path.suffix.lower() == ".in":
            return True
        if not has_plain_inputs:
            return answer is not None or _looks_like_input(path)
        # Beside X.in files, a lone input.txt with output.txt is somebody's scratch paper.
        return answer is not None and (answer.parent != path.parent or bool(re.search("[0-9]", path.name)))

    answers = {path: answer for path, answer in answers.items() if is_input(path, answer)}
    used = set(answers.values())
    answers = {path: answer for path, answer in answers.items() if path not in used}
    stems = {path.with_suffix("") for path in answers}
    others = (path for path in files if path not in used and path.with_suffix("") not in stems)
    return Pairing(answers, [path for path in others if _looks_like_input(path) or _looks_like_answer(path)])


def _answer_names(path: Path) -> Iterator[str]:
    """In lower case, the likeliest first."""
    *folders, name = str(path.with_suffix("")).lower().split("/")
    suffix = path.suffix.lower()
    twins = [folders]
    for depth, folder in reversed(list(enumerate(folders))):
        twins += ([*folders[:depth], twin, *folders[depth + 1 :]] for twin in _with_answer_words(folder))
    suffixes = [*ANSWER_SUFFIXES, *(suffix + each for each in ANSWER_SUFFIXES), suffix]
    for twin, stem, ending in product(twins, [name, *_with_answer_words(name)], suffixes):
        # zoom-out.in is another input, and no answer to zoom-in.in.
        if twin != folders or ending != suffix or (stem != name and suffix != ".in"):
            yield "/".join([*twin, stem + ending])


def _with_answer_words(name: str) -> list[str]:
    return [_INPUT_WORD.sub(word, name) for word in _ANSWER_WORDS] if _INPUT_WORD.search(name) else []


def _looks_like_input(path: Path) -> bool:
    if _looks_like_answer(path):
        return False
    return path.name.isdigit() or bool(_INPUT_WORD.search(f"{path.parent.name}/{path.name}".lower()))


def _looks_like_answer(path: Path) -> bool:
    if path.suffix.lower() in ANSWER_SUFFIXES:
        return path.name != "a.out"  # a compiler's
    return bool(_ANSWER_WORD.search(f"{path.parent.name}/{path.name}".lower()))
