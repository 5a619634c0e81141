"""Each guard, on files, servers and processes that the test made itself."""

import os
import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import judge
from judge.execution import BuildFailed, Kernel, Limits, Runner, confinement_gaps
from judge.execution.probe import usable_kernel

ATTEMPT = """
    import ctypes, os, socket, sys
    try:
        exec(sys.stdin.read())
    except (OSError, ImportError):
        print("refused")
    else:
        print("done")
"""


@pytest.fixture(
    params=[("namespaces", False), ("namespaces", True), ("landlock", True), ("landlock-1", False)],
    ids=lambda pair: f"{pair[0]}-{'cold' if pair[1] else 'warm'}",
)
def attempt(request, bench):
    name, cold = request.param
    program = bench.build(ATTEMPT)
    with Runner(kernel=bench.kernel(name), cold=cold) as runner:

        def attempt(code):
            outcome = runner.run(program, code.encode(), Limits())
            assert outcome.status == "OK", outcome
            return outcome.stdout.decode().strip()

        yield attempt


def test_files_outside_are_out_of_reach(bench, attempt):
    secret = bench.write("1.ans", "42")
    other_build = bench.build("print(1)", "other.py").folder / "other.py"
    before = secret.stat()
    path = repr(str(secret))
    for code in (
        f"open({path})",
        f"open({path}, 'a')",
        f"open({path} + '.new', 'w')",
        f"os.truncate({path}, 0)",
        f"os.unlink({path})",
        f"os.link({path}, 'x'); open('x')",
        f"os.symlink({path}, 'x'); open('x')",
        f"open({str(other_build)!r})",
        f"open({judge.__file__!r})",
        "import judge.errors",
        "open(__file__, 'a')",
        "os.open(__file__, os.O_RDONLY | os.O_TRUNC)",
    ):
        assert attempt(code) == "refused", code
    for code in (f"os.chmod({path}, 0o777)", f"os.utime({path}, (0, 0))"):
        attempt(code)
    assert secret.stat().st_ctime_ns == before.st_ctime_ns
    assert attempt("open(__file__); open('x', 'w')") == "done"


def test_no_server_is_reached(attempt):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as named,
        socket.socket(socket.AF_UNIX) as abstract,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
    ):
        udp.bind(("127.0.0.1", 0))
        datagrams.bind(f"{short}/datagrams")
        for server, address in ((named, f"{short}/named"), (abstract, f"\0{short}")):
            server.bind(address)
            server.listen()
        for code in (
            f"socket.socket().connect({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({named.getsockname()!r})",
            f"socket.socket(socket.AF_UNIX).connect({abstract.getsockname()!r})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagrams.getsockname()!r})",
        ):
            assert attempt(code) == "refused", code
        assert not select.select([tcp, udp, named, abstract, datagrams], [], [], 0)[0]


def test_the_judge_is_out_of_reach(attempt, monkeypatch):
    monkeypatch.setenv("MADE_UP_TOKEN", "x")
    assert attempt("assert 'MADE_UP_TOKEN' not in os.environ") == "done"
    assert attempt(f"os.kill({os.getpid()}, 0)") == "refused"
    # The runner's own helper, and each of its threads.
    for thread in ("min", "max"):
        target = f"{thread}(map(int, os.listdir(f'/proc/{{os.getppid()}}/task')))"
        assert attempt(f"open('/proc/%d/mem' % {target}, 'rb')") == "refused"
        attempt(f"os.kill({target}, 9)")
    assert attempt("pass") == "done"


def test_the_environment_of_other_processes_is_out_of_reach(attempt):
    with subprocess.Popen(["/bin/cat"], stdin=subprocess.PIPE, env={"MADE_UP_TOKEN": "x"}) as other:
        assert attempt(f"assert not open('/proc/{other.pid}/environ').read(); open('/none')") == "refused"


def test_one_case_leaves_nothing_for_the_next(attempt):
    litter = "os.makedirs('a/b'); open('a/b/c', 'w'); os.chmod('a/b', 0); os.chmod('.', 0o500)"
    assert attempt(litter) == "done"
    assert attempt("assert not os.path.exists('a'); open('x', 'w')") == "done"
    name = f"/dev/shm/judge-test-{os.urandom(6).hex()}"
    attempt(f"open({name!r}, 'w')")
    assert attempt(f"open({name!r})") == "refused"
    assert not os.path.exists(name)
    assert attempt("assert ctypes.CDLL(None).shmget(0, 4096, 0o1600) == -1") == "done"


def test_without_confinement_the_same_attempts_succeed(bench):
    secret = bench.write("1.ans", "42")
    with socket.create_server(("127.0.0.1", 0)) as tcp:
        code = (
            f"open({str(secret)!r}); socket.socket().connect({tcp.getsockname()}); os.kill({os.getpid()}, 0)"
        )
        assert bench.output(ATTEMPT, code, confine=False) == "done"


def test_hidden_paths_inside_a_readable_folder(bench, confining_kernel):
    bench.write("judge.toml", "[languages.python]\nreadable = ['runtime']")
    library, *secrets = (
        bench.write(f"runtime/{name}", "x") for name in ("a/library", "a/cases/1.ans", "2.ans")
    )
    options = {"kernel": confining_kernel, "hidden": [secrets[0].parent, secrets[1]]}
    reader = bench.build("import sys\nprint(open(sys.stdin.read()).read())")
    assert bench.output(reader, str(library), **options) == "x"
    for secret in secrets:
        assert b"x" not in bench.run(reader, str(secret), **options).stdout


def test_a_source_in_a_hidden_folder_runs_with_its_imports_only(bench, confining_kernel):
    bench.write("tools.py", "VALUE = 7")
    bench.write("unrelated.py", "")
    source = "import os, tools\nprint(tools.VALUE, *sorted(os.listdir(os.path.dirname(__file__))))"
    program = bench.build(source, hidden=[bench.folder])
    assert bench.output(program, kernel=confining_kernel, hidden=[bench.folder]) == "7 solution.py tools.py"


@pytest.mark.usefixtures("needs_confinement")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", 'int main(void) { return\n#include "PATH"\n; }'),
        ("a.c", 'int main(void) { return\n#include "1.ans"\n; }'),
        ("a.c", 'int main(void) { return\n#include "alias.h"\n; }'),
        ("a.rs", 'fn main() { print!("{}", include_str!("PATH")); }'),
    ],
)
def test_a_build_cannot_read_answers(bench, name, text):
    answer = bench.write("1.ans", "0")
    (bench.folder / "alias.h").symlink_to(answer)
    with pytest.raises(BuildFailed, match=r"No such file|Permission denied"):
        bench.build(text.replace("PATH", str(answer)), name)


RIGHT_PROGRAM = """
    import mmap, multiprocessing, os, shutil, sys, tempfile, threading

    def depth(n):
        return n and 1 + sum(map(depth, [n - 1]))

    if __name__ == "__main__":
        assert mmap.mmap(0, 0, prot=mmap.PROT_READ)[:] == open("/dev/stdin", "rb").read() == os.read(0, 9)
        with tempfile.NamedTemporaryFile() as file, open("/dev/null", "w") as null:
            shutil.copy2(file.name, "copy")
            null.write("x")
        for method in ("fork", "spawn"):
            with multiprocessing.get_context(method).Pool(1) as pool:
                assert pool.map(depth, [1, 2]) == [1, 2]
        sys.setrecursionlimit(10**6)
        threading.stack_size(512 << 20)
        threading.Thread(target=lambda: print(depth(300), file=open("/dev/stdout", "w"), flush=True)).start()
"""


def test_a_right_program_is_not_hindered(bench, confining_kernel, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)  # as in some portable builds of Python
    assert bench.output(RIGHT_PROGRAM, "1 2", kernel=confining_kernel) == "300"


def test_a_workspace_on_the_import_path_stays_unreadable(bench, attempt):
    bench.write("references/secret.py", "")
    assert attempt(f"sys.path.append({str(bench.folder)!r}); import references.secret") == "refused"


def test_gaps_are_named():
    assert Kernel(linux=True).gaps() is None
    assert "your files" in Kernel().unconfined().gaps()
    assert "signal" in Kernel(linux=True, namespaces=False, landlock_abi=4).gaps()
    assert confinement_gaps() == usable_kernel().gaps()


def test_a_system_that_refuses_namespaces_falls_back(bench):
    if not (usable_kernel().namespaces and usable_kernel().landlock_abi):
        pytest.skip("needs namespaces, to refuse more of them inside one")
    secret = bench.write("1.ans", "42")
    source = bench.write("a.py", f"open({str(secret)!r})")
    script = f"""if True:
        from pathlib import Path
        from judge.execution import *
        Path("/proc/sys/user/max_user_namespaces").write_text("0")  # of the new namespace alone
        program = build(Path({str(source)!r}), languages=load_languages(Path()))
        with Runner() as runner:
            print(confinement_gaps(), runner.run(program, b"", Limits()).stderr)
    """
    command = ["unshare", "--user", "--map-root-user", sys.executable, "-c", script]
    output = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path("/")).stdout
    assert "/dev/shm" in output
    assert "PermissionError" in output
