"""The differential test: a warm start must be indistinguishable from a cold one."""

import re

import pytest

from judge.execution import Limits, Runner

SCRIPTS = {
    "identity": """
        import sys
        print(__name__, __file__, __package__, __spec__, __doc__, type(__loader__), list(globals()))
        print(sys.argv, sys.orig_argv, sys.path, sys.flags, sys.modules["__main__"].__dict__ is globals())
        print([name for name in sys.modules if name.startswith(("judge", "helper"))], hash("a"))
    """,
    "process": """
        import os, resource, signal, sys
        print(sorted(os.environ.items()), os.getcwd(), os.listdir("/dev/fd"), os.umask(0))
        print([signal.getsignal(n) for n in range(1, 32)], signal.pthread_sigmask(0, []))
        print(resource.getrlimit(resource.RLIMIT_STACK), os.getsid(0) == os.getpid())
        for stream in sys.stdin, sys.stdout, sys.stderr:
            print(stream, stream.errors, stream.line_buffering, stream.seekable(), stream.isatty())
    """,
    "input": "print(input()); print(input()); input()",
    "buffer": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "open-0": "file = open(0); print(file.read())",
    "os-read": "import os; os.write(1, os.read(0, 99))",
    "exit-status": "import sys; print(1); sys.exit(3)",
    "exit-text": "exit('no')",
    "exit-large": "raise SystemExit(256)",
    "os-exit": "import os; print('lost'); os._exit(0)",
    "exception": "def f(): 1 / 0\nprint(1)\nf()",
    "excepthook": "import sys; sys.excepthook = lambda *_: print('hook'); 1 / 0",
    "warning": "print(1 is 1)",
    "atexit": "import atexit; atexit.register(print, 1); atexit.register(print, 2); print(3)",
    "thread": """
        import atexit, threading, time
        atexit.register(print, "last")
        threading.Thread(target=lambda: (time.sleep(0.02), print("late"))).start()
        threading.Thread(target=time.sleep, args=(30,), daemon=True).start()
        print(threading.current_thread().name, threading.current_thread() is threading.main_thread())
    """,
    "unflushed-file": "out = open(1, 'w'); out.write('kept')",
    "unflushed-in-cycle": "out = open(1, 'w')\ndef main(): out.write('kept')\nmain()",
    "replaced-stdout": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
    "closed-stdout": "import sys; print(1); sys.stdout.close()",
    "closed-descriptor": "import os; print(1); os.close(1)",
    "finalizer": "class A:\n    def __del__(self): print('end')\na = A()",
    "generator": "def g():\n    try: yield\n    finally: print('end')\nx = g(); next(x)",
    "c-stdio": "import ctypes; ctypes.CDLL(None).puts(b'from C')",
    "recursion": """
        def depth(n):
            try: return depth(n + 1)
            except RecursionError: return n
        print(depth(0))
    """,
    "sibling": "import tools; from package.inner import VALUE; print(tools.__file__, VALUE)",
    "sibling-named-as-a-helper-module": "import select; print(select.MINE)",
    "sibling-named-as-a-preloaded-module": "import heapq; print(heapq.MINE)",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "numpy": "import numpy as np; print(np.ones((99, 99)).dot(np.ones(99)).sum(), np.log(np.zeros(1)))",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_warm_equals_cold(bench, name, monkeypatch):
    for variable, value in {"PYTHONOPTIMIZE": "2", "PYTHONUNBUFFERED": "1", "PYTHONPATH": "/"}.items():
        monkeypatch.setenv(variable, value)
    for sibling in ("tools.py", "select.py", "heapq.py", "package/__init__.py", "package/deep.py"):
        bench.write(sibling, "MINE = VALUE = 1")
    bench.write("package/inner.py", "from .deep import VALUE")
    program = bench.build(SCRIPTS[name])

    def behaviour(runner):
        outcome = runner.run(program, "1 2\r\n你好\n".encode(), Limits())
        # Without namespaces, each helper has a scratch folder of its own.
        return outcome.status, outcome.detail, re.sub(rb"judge-\w{12}", b"", outcome.stdout), outcome.stderr

    with Runner() as warm, Runner(cold=True) as cold:
        expected = behaviour(cold)
        assert expected[2:] != (b"", "") or name in ("exit-large", "os-exit", "unflushed-in-cycle")
        assert [behaviour(warm), behaviour(warm)] == [expected, expected]


def test_imports_are_loaded_ahead_only_when_warm(bench, kernel):
    program = bench.build("import sys\nprint('fractions' in sys.modules)\nimport fractions")
    assert bench.output(program, kernel=kernel) == "True"
    assert bench.output(program, kernel=kernel, cold=True) == "False"


def test_cases_share_neither_state_nor_random_numbers(bench):
    source = """
        import random, numpy.random
        print(hasattr(random, "seen"), random.random(), numpy.random.rand())
        random.seen = True
    """
    program = bench.build(source)
    with Runner() as runner:
        first, second = (runner.run(program, b"", Limits()).stdout.split() for _ in range(2))
    assert first[0] == second[0] == b"False"
    assert len({*first[1:], *second[1:]}) == 4


def test_an_interrupt_raised_by_the_script_is_a_signal_either_way(bench):
    for cold in (False, True):
        assert bench.run("raise KeyboardInterrupt", cold=cold).detail == "killed by SIGINT"
