"""Running an author's script many times in one confined process. It needs only Python 3.9."""

from __future__ import annotations

import os
import signal
import sys
import threading
from types import CodeType, ModuleType

_MOST_OUTPUT = 64 << 20


class OutOfTime(BaseException):
    """Not an Exception, which the script might catch."""


def _stop(*_: object) -> None:
    raise OutOfTime


class Reruns:
    """It takes over standard input and output. `results` is the output that the process began with."""

    def __init__(self, folder: str, main: str) -> None:
        self.path, self.results = f"{folder}/{main}", os.dup(1)
        self._folder, self._own_modules = folder, list[str]()
        self._files = [os.open(f".{name}", os.O_RDWR | os.O_CREAT) for name in ("stdin", "stdout")]
        sys.path[0] = os.path.dirname(self.path)
        signal.signal(signal.SIGVTALRM, _stop)

    def output(self, code: CodeType, text: str, seconds: float, *arguments: str) -> str:
        """Raises whatever ends the script badly."""
        for number, file in enumerate(self._files):
            os.ftruncate(file, 0)
            os.pwrite(file, b"" if number else text.encode(), 0)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, number)
        sys.argv[:] = [self.path, *arguments]
        sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
        sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
        streams, module, known = [sys.stdout], ModuleType("__main__"), len(sys.modules)
        module.__file__, sys.modules["__main__"] = self.path, module
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
        try:
            _run_to_the_end(code, module)
            for stream in (*streams, sys.stdout):
                if not stream.closed:
                    stream.flush()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            vars(module).clear()  # which closes its files, before the next run needs them
            sys.stdout = sys.stderr
            del streams
            self._forget_own_modules(has_new=len(sys.modules) > known)
        return os.pread(self._files[1], min(os.fstat(self._files[1]).st_size, _MOST_OUTPUT), 0).decode(
            errors="replace"
        )

    def _forget_own_modules(self, *, has_new: bool) -> None:
        if has_new:
            files = {
                name: getattr(each, "__dict__", {}).get("__file__") for name, each in sys.modules.items()
            }
            self._own_modules = [name for name, file in files.items() if str(file).startswith(self._folder)]
        for name in self._own_modules:
            sys.modules.pop(name, None)


def _run_to_the_end(code: CodeType, module: ModuleType) -> None:
    try:
        exec(code, vars(module))
    except SystemExit as error:
        if error.code:
            raise
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
