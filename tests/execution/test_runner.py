"""A runner's life: reuse, abort, and the death of the judge."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.errors import JudgeFault
from judge.execution import Aborted, Limits, Runner
from judge.execution.probe import usable_kernel

SLEEPER = "import os\nopen('litter', 'w')\nos.execvp('sleep', ['sleep', input()])"


def test_many_runs_of_many_programs_leak_no_descriptor(bench):
    programs = [bench.build(f"echo {n}", f"{n}.sh", command="sh") for n in range(6)]
    before = os.listdir("/dev/fd")
    with Runner() as runner:
        for n, program in enumerate(programs):
            # With three descriptors for each run, a leaking helper would pass the limit of select.
            for _ in range(400 if n == 0 and usable_kernel().linux else 2):
                assert runner.run(program, b"", Limits()).stdout == b"%d\n" % n
        assert runner.run(programs[0], b"", Limits()).stdout == b"0\n"
    assert os.listdir("/dev/fd") == before


def test_abort_from_another_thread(bench, kernel, marker, monkeypatch):
    (scratch := bench.folder / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    program = bench.build(SLEEPER)
    with Runner(kernel=kernel) as runner, ThreadPoolExecutor(1) as pool:
        run = pool.submit(runner.run, program, marker.encode(), Limits(cpu_seconds=30))
        assert bench.eventually(lambda: bench.processes_with(marker))
        runner.abort()
        with pytest.raises(Aborted):
            run.result(timeout=20)
        with pytest.raises(Aborted):
            runner.run(program, b"0", Limits())
    assert not bench.processes_with(marker)
    assert not list(scratch.iterdir())


def start_judge(bench, kernel, marker, prelude=""):
    (bench.folder / "scratch").mkdir()
    script = f"""if True:
        import signal
        from pathlib import Path
        from judge.execution import *
        {prelude}
        program = build(Path({str(bench.write("a.py", SLEEPER))!r}), languages=load_languages(Path()))
        with Runner(kernel={kernel!r}) as runner:
            print(runner.run(program, b"{marker}", Limits(cpu_seconds=30)).status)
    """
    command = [sys.executable, bench.write("judge_script.py", script)]
    environment = os.environ | {"TMPDIR": str(bench.folder / "scratch")}
    judge = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, start_new_session=True)
    assert bench.eventually(lambda: bench.processes_with(marker))
    return judge


def test_a_killed_judge_leaves_nothing_behind(bench, kernel, marker):
    with start_judge(bench, kernel, marker) as judge:
        judge.kill()
    assert bench.eventually(lambda: not bench.processes_with(marker))
    assert bench.eventually(lambda: not list((bench.folder / "scratch").iterdir()))


def test_ctrl_c_does_not_reach_the_solution(bench, marker):
    short = marker.replace("50.", "1.0", 1)
    with start_judge(bench, usable_kernel(), short, "signal.signal(2, lambda *_: None)") as judge:
        os.killpg(judge.pid, signal.SIGINT)
        assert judge.stdout.read() == b"OK\n"


def test_a_vanished_build_is_the_judges_fault(bench, marker):
    program = bench.build(f"print({marker})")
    shutil.rmtree(program.folder)
    with pytest.raises(JudgeFault, match="vanished"):
        bench.run(program)


def test_a_program_that_cannot_start_is_not_a_verdict(bench, kernel):
    bench.write("broken", b"\0not a program").chmod(0o755)
    program = bench.build("", "a.txt", command=str(bench.folder / "broken"))
    with pytest.raises(JudgeFault, match="Exec format error"):
        bench.run(program, kernel=kernel)


@pytest.mark.parametrize("room", [0, 4096 * 2])
def test_a_full_cache_is_not_a_compile_error(bench, room):
    if not (usable_kernel().namespaces and shutil.which("gcc")):
        pytest.skip("needs gcc, and namespaces to mount a tiny disk")
    source = bench.write("a.c", "int main(void) { return 0; }" + " " * (0 if room else 99999))
    (cache := bench.folder / "cache").mkdir()
    script = f"from pathlib import Path as P; from judge.execution import *; build(P({str(source)!r}), "
    script += "languages=load_languages(P()))"
    shell = f'mount -t tmpfs -o size={room + 8192} none "$JUDGE_CACHE_DIR" && exec "$@"'
    command = ["unshare", "-Urm", "sh", "-c", shell, "sh", sys.executable, "-c", script]
    result = subprocess.run(command, env=os.environ | {"JUDGE_CACHE_DIR": str(cache)}, capture_output=True)
    assert b"JudgeFault: cannot build" in result.stderr
    assert b"No space left" in result.stderr
