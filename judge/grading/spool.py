"""A batch's results, held on disk so that memory does not grow with the batch."""

import os
import pickle
import tempfile
from collections.abc import Iterator
from typing import Self

from judge.cachedir import cache_directory
from judge.errors import JudgeFault
from judge.grading.results import SolutionResult


class Spool:
    """Results may arrive in any order. It can be iterated many times, in the order of the submissions."""

    def __init__(self) -> None:
        self._places: dict[int, int] = {}
        self._first: list[SolutionResult] = []  # stays in memory, so that grading one needs no disk

    def __enter__(self) -> Self:
        self._file = tempfile.TemporaryFile(dir=cache_directory(), buffering=0)
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._first) + len(self._places)

    def add(self, index: int, result: SolutionResult) -> None:
        if index == 0:
            self._first = [result]
            return
        place, content = self._file.seek(0, os.SEEK_END), pickle.dumps(result)
        try:
            while content:
                content = content[self._file.write(content) :]
        except OSError as error:
            raise JudgeFault(
                f"cannot keep results in {cache_directory()}: {error.strerror}. "
                "Make room, and go on with --resume."
            ) from None
        self._places[index] = place

    def __iter__(self) -> Iterator[SolutionResult]:
        yield from self._first
        for index in sorted(self._places):
            self._file.seek(self._places[index])
            yield pickle.load(self._file)
