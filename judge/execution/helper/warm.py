"""Make a fork of the helper behave as `python script.py` does.

The helper was started by the same interpreter, with the same environment, and with standard streams of the
same kinds as a solution's. So `sys.stdin` and the rest are the real objects, and stay untouched.
"""

from __future__ import annotations

import atexit
import builtins
import ctypes
import gc
import os
import sys
from _frozen_importlib_external import SourceFileLoader

from . import libc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# What lies below the script on the stack: boot.py, `run`, and the call of exec.
HELPER_FRAMES = 3
SIGINT = 2


class WarmStart:
    def __init__(self, script: str, preload: list[str], modules_at_start: set[str]) -> None:
        self._script = script
        self._environment: dict[str, str] = {}
        # Out of sys.modules, so that the script's own `select.py` wins as it would cold.
        self._helper_modules = [sys.modules.pop(name) for name in set(sys.modules) - modules_at_start]
        self._helper_modules.append(sys.modules["__main__"])
        sys.path[:] = [path for path in sys.path if os.path.exists(path) or path.endswith(".zip")]
        sys.path_importer_cache.clear()
        sys.argv[:] = [script]
        sys.orig_argv[1:] = [script]
        _preload(preload, os.path.dirname(script))
        sys.path.insert(0, os.path.dirname(script))
        with open(script, "rb") as file:
            self._code: CodeType = compile(file.read(), script, "exec", dont_inherit=True)
        self._main = sys.modules["__main__"] = type(sys)("__main__")
        vars(self._main).update(__loader__=SourceFileLoader("__main__", script))
        if sys.version_info < (3, 14):
            vars(self._main).update(__annotations__={})
        vars(self._main).update(__builtins__=builtins, __file__=script, __cached__=None)
        self._leave_call = ctypes.pythonapi.Py_LeaveRecursiveCall

    def set_environment(self, environment: dict[str, str]) -> None:
        if environment != self._environment:
            self._environment = environment
            os.environ.clear()
            os.environ.update(environment)

    def run(self) -> None:
        """In the child: run the script and exit as the interpreter would."""
        if "numpy.random" in sys.modules:  # `random` reseeds itself after a fork
            sys.modules["numpy.random"].seed()
        self._discount_helper_frames()
        status: object = 0
        try:
            exec(self._code, vars(self._main))
        except SystemExit as request:
            status = request.code
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error, error.__traceback__)
            status = 1
            if isinstance(error, KeyboardInterrupt):
                atexit.register(_die_of_interrupt)
        del self._main
        _exit(status)

    def _discount_helper_frames(self) -> None:
        if sys.version_info < (3, 12):
            for _ in range(HELPER_FRAMES):
                self._leave_call()
        else:
            sys.setrecursionlimit(sys.getrecursionlimit() + HELPER_FRAMES)


def _preload(names: list[str], folder: str) -> None:
    before = set(sys.modules)
    for name in names:
        try:
            __import__(name)
        except Exception:  # the script meets the same error at its own import
            continue
    siblings = {name.removesuffix(".py") for name in os.listdir(folder)}
    if shadowed := siblings & (set(sys.modules) - before):
        raise ImportError(f"the solution's own {min(shadowed)} replaces a preloaded module")


def _exit(status: object) -> None:
    """Skip the teardown of preloaded modules, which costs more than a small case, if nothing can tell."""
    threading = sys.modules.get("threading")
    is_plain = status is None or (isinstance(status, int) and 0 <= status < 256)
    if not is_plain or (threading and threading.active_count() > 1):
        raise SystemExit(status)
    if threading:
        threading._shutdown()
    atexit._run_exitfuncs()
    # Open files and generators have finalizers too. The helper's own objects are frozen, and not listed.
    has_finalizers = any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    if has_finalizers or sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        raise SystemExit(status)
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except Exception:
        raise SystemExit(status) from None
    libc.flush_c_streams()
    os._exit(status if isinstance(status, int) else 0)


def _die_of_interrupt() -> None:
    signal = __import__("_signal")
    sys.stdout.flush()
    signal.signal(SIGINT, signal.SIG_DFL)
    os.kill(os.getpid(), SIGINT)
