"""Running a reference program and its mutants many times in one confined process."""

import builtins
import json
import marshal
import operator
import os
import signal
import sys
import threading
from base64 import b64decode, b64encode
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from judge.mutants import faults
from judge.mutants.probe import OutOfWork, Probe

# For a mutant that is stuck where no work is counted.
_MOST_SECONDS = 3
_MOST_OUTPUT = 1 << 20
_codes: dict[str, CodeType] = {}


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        return _codes.get(self.path) or super().get_code(fullname)


def _stop(*_: object) -> None:
    raise OutOfWork


def _output(path: str, text: str, files: list[int]) -> str | None:
    """None if it fails."""
    for number, file in enumerate(files):
        os.ftruncate(file, 0)
        os.pwrite(file, b"" if number else text.encode(), 0)
        os.lseek(file, 0, os.SEEK_SET)
        os.dup2(file, number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    streams, module = [sys.stdout], ModuleType("__main__")
    module.__file__, sys.modules["__main__"] = path, module
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS, 0.1)
    try:
        try:
            exec(_codes[path], vars(module))
        except SystemExit as error:
            if error.code:
                raise
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        for stream in (*streams, sys.stdout):
            stream.closed or stream.flush()
    except BaseException:
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        vars(module).clear()  # which closes its files, before the next run needs them
        sys.stdout = sys.stderr
        del streams
    return os.pread(files[1], _MOST_OUTPUT, 0).decode(errors="replace")


def main(folder: str) -> None:
    """Each run gives a line of JSON, so that what came before a fatal one is not lost."""
    with open(sys.argv[1], encoding="utf-8") as file:
        request = json.load(file)
    path, results = f"{folder}/{request['main']}", os.dup(1)
    files = [os.open(name, os.O_RDWR | os.O_CREAT) for name in ("stdin", "stdout")]

    def finder(entry: str) -> FileFinder:
        if not entry.startswith(folder):
            raise ImportError
        return FileFinder(entry, (_Loader, [".py"]))

    sys.argv[:], sys.path[0] = [path], os.path.dirname(path)
    sys.path_hooks.insert(0, finder)
    signal.signal(signal.SIGVTALRM, _stop)
    np.seterr(all="ignore")
    codes = [marshal.loads(b64decode(each)) for each in request["codes"]]
    own: list[str] = []
    for chosen, strength, text, most_work in request["runs"]:
        _codes.update(
            {f"{folder}/{name}": codes[at] for name, at in zip(request["files"], chosen, strict=True)}
        )
        probe, before = Probe(strength, most_work), len(sys.modules)
        vars(builtins).update(_probe=probe, _faults=faults, _operator=operator)
        output = _output(path, request["inputs"][text], files)
        if len(sys.modules) > before:
            own = [name for name, each in sys.modules.items() if vars(each).get("__file__") in _codes]
        for name in own:
            sys.modules.pop(name, None)
        result: list[Any] = [output, probe.work, {}, {}]
        if output is not None:
            result[2] = probe.seen({})
            for place, gaps in probe.gaps({}).items() if request["with_gaps"] else ():
                result[3][place] = b64encode(np.array(gaps[:2]).tobytes()).decode(), gaps.is_periodic
        os.write(results, json.dumps(result).encode() + b"\n")
    os._exit(0)
