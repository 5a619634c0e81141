"""Telling inputs and their answers by the names that people give them."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

_INPUT_SUFFIXES = (".in", ".input", ".inp")
_ANSWER_SUFFIXES = (".ans", ".a", ".answer", ".expected", ".out", ".output", ".oup")
# Under one of these, only a word in its name or its folder's, or a partner, makes a file a case.
_NEUTRAL_SUFFIX = re.compile(r"|\.txt|\.dat|\.[0-9]+[a-z]?")
# Under these it takes a word and a partner.
_DATA_SUFFIXES = (".json", ".csv", ".tsv")
_ANSWER_WORDS = ("ans", "answer", "answers", "expected", "expected_output", "out", "output", "outputs")
_INPUT_WORD = re.compile(r"inputs(?![a-z])|input|(?<![a-z])in(?![a-z])")
_ANSWER_WORD = re.compile(r"output|answer|expected|(?<![a-z])(?:ans|out)(?![a-z])")
# An "out" may be a program's own output, saved beside the true answer.
_SURELY_ANSWER = re.compile(r"ans|expected|\.a$")
_DOCUMENT = re.compile(r"(?i)readme|licen[cs]e")


class Pairing(NamedTuple):
    answers: dict[Path, Path | None]  # for each input
    left_over: list[Path]  # named like a part of a case, but not taken for one


def could_be_case(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in (*_INPUT_SUFFIXES, *_ANSWER_SUFFIXES) or bool(_NEUTRAL_SUFFIX.fullmatch(suffix))


def pair_files(files: Sequence[Path], *, plain_only: bool = False) -> Pairing:
    """The paths are relative to the folder of cases. With `plain_only`, only X.in is an input."""
    files = [path for path in files if could_be_case(path) or path.suffix.lower() in _DATA_SUFFIXES]
    alike: dict[str, list[Path]] = {}
    for path in files:
        alike.setdefault(str(path).lower(), []).append(path)
    answers = {path: _answer_of(path, alike) for path in files if path.suffix.lower() == ".in"}
    folders, stems = {path.parent for path in answers}, {path.with_suffix("") for path in answers}
    used = set(answers.values())
    # What shares its stem with an X.in is a note on that case, or a program's output.
    others = [
        path
        for path in files
        if path not in used and path.with_suffix("") not in stems and not _DOCUMENT.match(path.name)
    ]
    for path in () if plain_only else others:
        if path.suffix.lower() in _ANSWER_SUFFIXES:
            continue
        answer = _answer_of(path, alike)
        if answer is None or answer in used:
            if not folders and _looks_like_input(path):
                answers[path] = None
        elif path.parent not in folders or not _is_scratch(path):
            answers[path] = answer
            used.add(answer)
    answers = {path: answer for path, answer in answers.items() if path not in used}
    unused = (path for path in others if path not in used and path not in answers)
    return Pairing(answers, [path for path in unused if _looks_like_input(path) or _looks_like_answer(path)])


def _is_scratch(path: Path) -> bool:
    """Beside X.in files: input.txt with output.txt, or a compiled program with what it printed."""
    is_marked = _INPUT_WORD.search(path.name.lower())
    return bool(_INPUT_WORD.fullmatch(path.stem.lower())) if is_marked else not re.search("[0-9]", path.name)


def _answer_of(path: Path, alike: dict[str, list[Path]]) -> Path | None:
    own, best = str(path).lower(), None
    for name in filter(alike.__contains__, _answer_names(path)):
        if len(_SURELY_ANSWER.findall(name)) > len(_SURELY_ANSWER.findall(own)):
            best = name
            break
        best = best or name
    if best is None:
        return None
    if len(alike[best]) == len(alike[own]) == 1:
        return alike[best][0]
    # a.in and A.in are both there.
    return next((each for each in alike[best] if each.stem == path.stem), None)


def _answer_names(path: Path) -> Iterator[str]:
    """In lower case, the likeliest first."""
    *folders, name = str(path.with_suffix("")).lower().split("/")
    suffix = path.suffix.lower()
    twins = [folders]
    for depth, folder in reversed(list(enumerate(folders))):
        twins += ([*folders[:depth], twin, *folders[depth + 1 :]] for twin in _with_answer_words(folder))
    endings = (
        [*_ANSWER_SUFFIXES, *(suffix + each for each in _ANSWER_SUFFIXES)] if could_be_case(path) else []
    )
    for twin, stem, ending in product(twins, [name, *_with_answer_words(name)], [*endings, suffix]):
        # zoom-out.in is another input, and no answer to zoom-in.in.
        if twin != folders or ending != suffix or (stem != name and suffix != ".in"):
            yield "/".join([*twin, stem + ending])


def _with_answer_words(name: str) -> list[str]:
    return [_INPUT_WORD.sub(word, name) for word in _ANSWER_WORDS] if _INPUT_WORD.search(name) else []


def _looks_like_input(path: Path) -> bool:
    if _looks_like_answer(path) or not could_be_case(path):
        return False
    is_marked = path.suffix.lower() in _INPUT_SUFFIXES or path.name.isdigit()
    return is_marked or bool(_INPUT_WORD.search(f"{path.parent.name}/{path.name}".lower()))


def _looks_like_answer(path: Path) -> bool:
    if path.suffix.lower() in _ANSWER_SUFFIXES:
        return path.name != "a.out"  # a compiler's
    return bool(_ANSWER_WORD.search(f"{path.parent.name}/{path.name}".lower()))
