"""Make a fork of the helper behave as `python script.py` does.

The helper was started by the same interpreter, with the same environment, and with standard streams of the
same kinds as a solution's. So `sys.stdin` and the rest are the real objects, and stay untouched.
"""

from __future__ import annotations

import atexit
import builtins
import ctypes
import gc
import io
import os
import sys
from _frozen_importlib_external import SourceFileLoader

from . import libc
from .preload import Preload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# What lies below the script on the stack: boot.py, `run` and, before 3.12, the call of exec.
HELPER_FRAMES = 3 if sys.version_info < (3, 12) else 2
FILE_TYPES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)


class WarmStart:
    def __init__(self, script: str, preload: list[str], scratch: str, modules_at_start: set[str]) -> None:
        self._script = script
        self._environment: dict[str, str] = {}
        # Out of sys.modules, so that the script's own `select.py` wins as it would cold.
        self._helper_modules = [sys.modules.pop(name) for name in set(sys.modules) - modules_at_start]
        self._helper_modules.append(sys.modules["__main__"])
        sys.path[:] = [path for path in sys.path if os.path.exists(path) or path.endswith(".zip")]
        sys.path_importer_cache.clear()
        sys.argv[:] = [script]
        getattr(sys, "orig_argv", [])[1:] = [script]
        os.environ.update(HOME=scratch, TMPDIR=scratch)
        os.chdir(scratch)
        before = dict(os.environ)
        self.preload = Preload(preload, os.path.dirname(script), scratch)
        self._set_by_imports = dict(os.environ.items() - before.items())
        sys.path.insert(0, os.path.dirname(script))
        self._code, self._warnings = _compile(script)
        self._leave_call = ctypes.pythonapi.Py_LeaveRecursiveCall

    def set_environment(self, environment: dict[str, str]) -> None:
        if environment != self._environment:
            self._environment = environment
            os.environ.clear()
            os.environ.update(environment | self._set_by_imports)

    def run(self) -> None:
        """In the child: run the script and exit as the interpreter would."""
        self.preload.reseed()
        if self._warnings:
            sys.stderr.write(self._warnings)
        if self.preload.stderr:
            os.write(2, self.preload.stderr)
        self._discount_helper_frames()
        status: object = 0
        try:
            exec(self._code, _new_main_module(self._script))
        except SystemExit as request:
            status = request.code
        except KeyboardInterrupt:  # the interpreter turns this one into a signal
            raise
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error, error.__traceback__)
            status = 1
        _exit_early_if_safe(status)
        gc.unfreeze()
        raise SystemExit(status)

    def _discount_helper_frames(self) -> None:
        if sys.version_info < (3, 12):
            for _ in range(HELPER_FRAMES):
                self._leave_call()
        else:
            sys.setrecursionlimit(sys.getrecursionlimit() + HELPER_FRAMES)


def _new_main_module(script: str) -> dict[str, object]:
    """Made in the child, because the collector would never finalize what a frozen module holds."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    names = vars(main)
    names.update(__loader__=SourceFileLoader("__main__", script))
    if sys.version_info < (3, 14):
        names.update(__annotations__={})
    names.update(__builtins__=builtins, __file__=script)
    if sys.version_info < (3, 15):
        names.update(__cached__=None)
    return names


def _compile(script: str) -> tuple[CodeType, str]:
    """Return the code, and the compiler's warnings for each run to repeat."""
    warnings = sys.stderr = io.StringIO()
    try:
        with open(script, "rb") as file:
            return compile(file.read(), script, "exec", dont_inherit=True), warnings.getvalue()
    finally:
        sys.stderr = sys.__stderr__


def _exit_early_if_safe(status: object) -> None:
    """Skip the teardown of preloaded modules, which costs more than a small case, if nothing can tell."""
    threading = sys.modules.get("threading")
    is_plain = status is None or (isinstance(status, int) and 0 <= status < 256)
    if not is_plain or (threading and threading.active_count() > 1):
        return
    if threading:
        threading._shutdown()
    atexit._run_exitfuncs()
    streams: tuple[Any, ...] = (sys.stdout, sys.stderr)
    if _has_finalizers() or streams[0] is not sys.__stdout__ or streams[1] is not sys.__stderr__:
        return
    try:
        for stream in streams:
            stream.flush()
    except Exception:  # the interpreter has its own way to report this
        return
    libc.flush_c_streams()
    os._exit(status if isinstance(status, int) else 0)


def _has_finalizers() -> bool:
    """The helper's own objects are frozen, so only the script's are listed."""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return bool(kinds) and not all(_ends_silently(item) for item in objects if type(item) in kinds)


def _ends_silently(item: Any) -> bool:
    if type(item).__name__ == "generator":
        return item.gi_frame is None or item.gi_code.co_name == "<genexpr>"
    try:
        in_memory = type(item) in (io.StringIO, io.BytesIO)
        return in_memory or (type(item) in FILE_TYPES and (item.closed or not item.writable()))
    except ValueError:  # detached from its buffer
        return True
