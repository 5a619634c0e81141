"""One traced run: load the author's files with traced numbers in place of floats, and run them."""

import ast
import atexit
import builtins
import gc
import io
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from importlib.machinery import FileFinder, PathFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, NoReturn

import numpy as np

from judge.tracing import escapes
from judge.tracing import standard_library as library
from judge.tracing.messages import Request
from judge.tracing.number import Number, read
from judge.tracing.numpy_stand_in import Receiver, numpy_module
from judge.tracing.rewrite import Rewriter
from judge.tracing.state import run

# Traced operations are a few calls deep.
_EXTRA_DEPTH = 200
_stand_ins: dict[str, Any] = {}


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    package = name.partition(".")[0]
    # Before the import, which may take seconds. The author's own module may have such a name.
    is_foreign = package not in sys.stdlib_module_names and package != "numpy"
    if is_foreign and not level and not PathFinder.find_spec(package, sys.path[:1]):
        run.refuse(f"{package} computes with numbers that cannot be followed")
    module = builtins.__import__(name, globals, locals, fromlist, level)
    own, package = module.__name__, module.__name__.partition(".")[0]
    if (getattr(module, "__file__", None) or "").startswith(run.folder):
        return module
    if own not in _stand_ins:
        _stand_ins[own] = module
        if package == "numpy":
            _stand_ins[own] = numpy_module(module)
        elif own == "random":
            _stand_ins[own] = escapes.Draws(module)
        elif package in escapes.FLOAT_MAKERS:
            _stand_ins[own] = escapes.Unfollowed(module)
        elif own in _REPLACEMENTS:
            _stand_ins[own] = ModuleType(own)
            vars(_stand_ins[own]).update(vars(module) | _REPLACEMENTS[own]())
    return _stand_ins[own]


def _compiled(source: str, path: str, mode: str) -> CodeType:
    def keep(name: str, digits: str) -> None:
        _BUILTINS[name] = read(digits) if mode == "exec" else Number(digits)

    rewriter = Rewriter(source, keep)
    tree = rewriter.rewritten(ast.parse(source, path, mode))
    if rewriter.rounds_explicitly:
        run.rounds_explicitly = run.report.rules_out_minus_zero = True
    return compile(tree, path, mode, dont_inherit=True)


def _eval(source: Any, globals: Any = None, locals: Any = None) -> Any:
    if globals is None:
        globals, locals = sys._getframe(1).f_globals, sys._getframe(1).f_locals
    if isinstance(source, str | bytes):
        source = _compiled((source if isinstance(source, str) else source.decode()).strip(), "<text>", "eval")
    return eval(source, globals | {"__builtins__": _BUILTINS}, locals)


def _exec(source: Any, globals: Any = None, locals: Any = None) -> None:
    if not isinstance(source, str):
        run.refuse("exec is followed only for a text")
    if globals is None:
        globals, locals = sys._getframe(1).f_globals, sys._getframe(1).f_locals
    globals["__builtins__"] = _BUILTINS
    exec(_compiled(source, "<text>", "exec"), globals, locals)


def _literal_eval(source: Any) -> Any:
    ast.literal_eval(source)  # raises if it is more than a literal
    return _eval(source, {})


def _in_place(apply: Callable[[Any, Any], Any], method: str, a: Any, b: Any) -> Any:
    return getattr(a, method)(b) if hasattr(type(a), method) else apply(a, b)


_REPLACEMENTS = library.REPLACEMENTS | {
    "ast": lambda: {"literal_eval": _literal_eval},
    "builtins": lambda: _BUILTINS,
}
_BUILTINS: dict[str, Any] = vars(builtins) | {
    "__import__": _import,
    "float": Number,
    "max": library.largest,
    "min": library.smallest,
    "pow": library.power,
    "eval": _eval,
    "exec": _exec,
    "compile": lambda *args, **options: run.refuse("compile cannot be followed"),
    "_judge_quotient": library.quotient,
    "_judge_power": library.power,
    "_judge_remainder": library.remainder,
    "_judge_quotient_in_place": partial(_in_place, library.quotient, "__itruediv__"),
    "_judge_power_in_place": partial(_in_place, library.power, "__ipow__"),
    "_judge_remainder_in_place": partial(_in_place, library.remainder, "__imod__"),
    "_judge_followed": escapes.followed,
    "_judge_constant": escapes.constant,
    "_judge_index": np.s_,
    "_judge_digits": lambda spell, value: value if type(value) is Number else spell(value),
    "_judge_receiver": lambda value: Receiver(value) if isinstance(value, np.ndarray | np.generic) else value,
}


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = decode_source(self.get_data(self.path))
        vars(module).update(__builtins__=_BUILTINS, __file__=self.path)
        exec(_compiled(source, self.path, "exec"), vars(module))


def _finder(path: str) -> FileFinder:
    if not f"{path}/".startswith(run.folder):
        raise ImportError
    return FileFinder(path, (_Loader, [".py"]))


def _crashed(error: BaseException | None) -> NoReturn:
    assert error is not None
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(run.folder)
    ]
    place = (
        f"{frames[-1].filename.removeprefix(run.folder)}, line {frames[-1].lineno}" if frames else "its start"
    )
    run.report.refusal = f"{place}: on traced numbers it fails with {type(error).__name__}: {error}"
    run.report.has_crashed = True
    run.finish()


def main(folder: str) -> NoReturn:
    """The request is in the file that the first argument names."""
    with open(sys.argv[1], encoding="utf-8") as file:
        request = Request(**json.load(file))
    run.configure(request)
    run.folder, run.output, path = f"{folder}/", os.dup(1), f"{folder}/{request.main}"
    sys.argv[:], sys.path[0] = [path], os.path.dirname(path)
    sys.path_hooks.insert(0, _finder)
    sys.setrecursionlimit(sys.getrecursionlimit() + _EXTRA_DEPTH)
    threading.excepthook = lambda failure: _crashed(failure.exc_value)
    np.seterr(all="ignore")
    gc.disable()  # terms are never garbage, and it would walk them again and again
    module = sys.modules["__main__"] = ModuleType("__main__")
    run.started = time.perf_counter()
    try:
        _Loader("__main__", path).exec_module(module)
    except SystemExit as error:
        if error.code:
            _crashed(error)
    except Exception as error:
        _crashed(error)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for value in vars(module).values():
        if isinstance(value, io.IOBase) and not value.closed:
            value.flush()
    run.finish()
