"""Running a reference program and its mutants many times in one confined process."""

import builtins
import json
import marshal
import operator
import os
import sys
from base64 import b64decode, b64encode
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType
from typing import Any

import numpy as np

from judge.mutants import faults
from judge.mutants.probe import Probe
from judge.reruns import Reruns

# For a mutant that is stuck where no work is counted.
_MOST_SECONDS = 3
_MOST_OUTPUT = 1 << 20
_codes: dict[str, CodeType] = {}


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        return _codes.get(self.path) or super().get_code(fullname)


def main(folder: str) -> None:
    """Each run gives a line of JSON, so that what came before a fatal one is not lost."""
    with open(sys.argv[1], encoding="utf-8") as file:
        request = json.load(file)
    reruns = Reruns(folder, request["main"])

    def finder(entry: str) -> FileFinder:
        if not entry.startswith(folder):
            raise ImportError
        return FileFinder(entry, (_Loader, [".py"]))

    sys.path_hooks.insert(0, finder)
    np.seterr(all="ignore")
    codes = [marshal.loads(b64decode(each)) for each in request["codes"]]
    for chosen, strength, text, most_work in request["runs"]:
        _codes.update(
            {f"{folder}/{name}": codes[at] for name, at in zip(request["files"], chosen, strict=True)}
        )
        probe = Probe(strength, most_work)
        vars(builtins).update(_probe=probe, _faults=faults, _operator=operator)
        try:
            output = reruns.output(_codes[reruns.path], request["inputs"][text], _MOST_SECONDS)[:_MOST_OUTPUT]
        except BaseException:
            output = None
        result: list[Any] = [output, probe.work, {}, {}]
        if output is not None:
            result[2] = probe.seen({})
            for place, gaps in probe.gaps({}).items() if request["with_gaps"] else ():
                result[3][place] = b64encode(np.array(gaps[:2]).tobytes()).decode(), gaps.is_periodic
        os.write(reruns.results, json.dumps(result).encode() + b"\n")
    os._exit(0)
