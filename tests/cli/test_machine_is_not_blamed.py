import os
import shutil
import sys

import pytest
from samples import ECHO, ONE, halve_workspace, in_shell, needs, write

from judge.execution import Kernel, Limits, Runner, build, load_languages
from judge.execution.probe import usable_kernel

ON_ONE = ("--cases", "one")
JAVA = "public class Main { public static void main(String[] a) { System.out.println(1); } }"
C = '#include <stdio.h>\nint main(void) { puts("1"); }'
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="macOS does not limit addresses")


def under(limit):
    return in_shell(f'ulimit {limit} && exec "$@"')


@pytest.mark.parametrize("name", ["echo.py", pytest.param("a.c", marks=needs("gcc"))])
def test_a_damaged_build_is_made_again(judge, tmp_path, name):
    write(tmp_path, ONE | {"a.c": C})
    cache = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    judge("run", name, *ON_ONE, env=cache)
    for damage in (
        os.unlink,
        lambda path: os.truncate(path, 9),
        lambda path: path.write_bytes(path.read_bytes()[::-1]),
    ):
        for path in (tmp_path / "cache").glob("builds/*/files/*"):
            damage(path)
        judge("run", name, *ON_ONE, env=cache)


@linux_only
@needs("g++")
def test_threads_and_deep_recursion_both_fit_under_a_limit_on_addresses(judge, tmp_path):
    threads = """#include <pthread.h>
        #include <stdio.h>
        void* idle(void*) { return 0; }
        int main() { pthread_t t; int ok = 1; for (int i = 16; i--;) ok &= !pthread_create(&t, 0, idle, 0);
                     printf("%d", ok); }"""
    deep = """#include <stdio.h>
        int f(int n) { volatile char b[1000]; b[0] = 1; return n ? f(n - 1) * b[0] : 1; }
        int main() { printf("%d", f(50000)); }"""
    write(tmp_path, ONE | {"threads.cpp": threads, "deep.cpp": deep, "abort.py": "import os; os.abort()"})
    judge("run", "threads.cpp", "deep.cpp", *ON_ONE, prefix=under("-v 8000000"))
    assert "RE" in judge("run", "abort.py", *ON_ONE, prefix=under("-v 8000000"), status=1).stdout


@linux_only
@pytest.mark.parametrize(
    ("limit", "name", "source"),
    [
        pytest.param("-v 2000000", "a.java", JAVA, marks=needs("javac")),
        ("-v 400000", "a.py", "bytearray(450 << 20)\n" + ECHO),
        ("-f 200", "a.py", "print(' ' * 300000, input())"),
        ("-t 1", "a.py", "import time\nwhile time.process_time() < 1.5: pass\n" + ECHO),
    ],
    ids=["java", "memory", "file size", "cpu"],
)
def test_a_limit_of_the_shell_is_no_verdict(judge, tmp_path, limit, name, source):
    write(tmp_path, ONE | {name: source})
    cache = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    assert f"ulimit {limit}" in judge("run", name, *ON_ONE, prefix=under(limit), env=cache, status=3).stderr


@pytest.mark.parametrize(("tool", "name", "source"), [("javac", "a.java", JAVA), ("gcc", "a.c", C)])
def test_a_tool_that_only_prints_an_error_is_missing(judge, tmp_path, tool, name, source):
    halve_workspace(tmp_path)
    stub = "#!/bin/sh\necho 'No developer tools were found.' >&2\nexit 1"
    write(
        tmp_path,
        ONE | {f"stubs/{tool}": stub, "stubs/java": stub, f"solutions/halve/accepted/{name}": source},
    )
    for path in (tmp_path / "stubs").iterdir():
        path.chmod(0o755)
    stubbed = {"PATH": f"{tmp_path}/stubs:{os.environ['PATH']}"}
    done = judge("run", f"solutions/halve/accepted/{name}", *ON_ONE, env=stubbed, status=2)
    assert "No developer tools were found" in done.stderr
    judge("gen", "--family", "sample", "--family", "exact-ties")
    assert f"skipped: accepted {name}" in judge("verify", env=stubbed).stdout


@needs("gcc")
def test_a_build_command_that_fails_for_any_program_is_no_verdict(judge, tmp_path):
    settings = '[languages.c]\nbuild = "gcc -std=c1492 -o {binary} {source}"'
    write(tmp_path, ONE | {"a.c": C, "judge.toml": settings})
    assert "c1492" in judge("run", "a.c", *ON_ONE, status=2).stderr
    write(tmp_path, {"judge.toml": '[languages.c]\nbuild = "gcc {source}"'})
    assert "wrote nothing to {binary}" in judge("run", "a.c", *ON_ONE, status=2).stderr


def test_a_name_may_look_like_a_placeholder(judge, tmp_path):
    names = [f"{{{name}}}.py" for name in ("folder", "binary", "memory_mb", "source", "cache", "")]
    write(tmp_path, ONE | dict.fromkeys(names, ECHO))
    judge("run", *names, *ON_ONE, "--cold")


@pytest.mark.parametrize("name", ["echo.py", pytest.param("a.java", marks=needs("javac"))])
def test_the_caches_path_may_hold_any_sign(judge, tmp_path, name):
    write(tmp_path, ONE | {"a.java": JAVA})
    judge("run", name, *ON_ONE, env={"JUDGE_CACHE_DIR": str(tmp_path / "a:b {memory_mb} 缓%#")})


def test_a_crash_for_want_of_a_package_or_a_file_names_the_way_out(judge, tmp_path):
    write(tmp_path, ONE | {"a.py": "import absent_package", "b.py": f"open({str(tmp_path / 'echo.py')!r})"})
    for done in (judge("run", "a.py", *ON_ONE, status=1).stdout, judge("run", "a.py", status=2).stderr):
        assert f"{sys.executable} finds no module absent_package" in done
        assert "--python" in done
    if usable_kernel().namespaces or usable_kernel().landlock_abi:
        assert "--no-sandbox" in judge("run", "b.py", *ON_ONE, status=1).stdout


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.c", "#include <stdio.h>\nint main(void) { return !tmpfile(); }", marks=needs("gcc")),
        ("a.py", "import socket; socket.socket(socket.AF_UNIX)"),
    ],
)
def test_what_landlock_alone_stops_names_the_sandbox(tmp_path, name, source):
    if not (usable_kernel().landlock_abi and usable_kernel().seccomp):
        pytest.skip("this system has no Landlock")
    write(tmp_path, {name: source})
    with Runner(kernel=Kernel(namespaces=False, landlock_abi=4)) as runner:
        outcome = runner.run(build(tmp_path / name, languages=load_languages(tmp_path)), b"", Limits())
    assert (outcome.status, "--no-sandbox" in outcome.hint) == ("RE", True)


def test_a_conda_tool_can_read_its_settings(judge, tmp_path):
    write(tmp_path, ONE | {"env/ssl/openssl.cnf": "1\n", "a.x": ""})
    (tmp_path / "env/bin").mkdir()
    shutil.copy(shutil.which("sh"), tmp_path / "env/bin/tool")
    judge("run", "a.x", *ON_ONE, "--command", f"env/bin/tool -c 'cat {tmp_path}/env/ssl/openssl.cnf'")
