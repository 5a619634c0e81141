"""Each misbehaviour gets its status. Every runaway here is bounded, and would stop by itself."""

import os
import subprocess
import sys

import pytest

from judge.execution import Kernel, Limits, Runner

# One program, so that it is built once. Its input names what to do.
MISBEHAVE = """
    import os, signal, subprocess, sys, time

    def spin(seconds):
        while time.process_time() < seconds:
            pass

    def in_children(count, work):
        for _ in range(count):
            if not os.fork():
                work()
                os._exit(0)
        for _ in range(count):
            os.wait()

    def hold(megabytes, seconds):
        block = b"x" * (megabytes << 20)
        time.sleep(seconds)

    exec(sys.stdin.read())
"""


@pytest.fixture
def do(bench, kernel):
    program = bench.build(MISBEHAVE)
    with Runner(kernel=kernel) as runner:
        yield lambda code, **limits: runner.run(program, code.encode(), Limits(**limits))


def test_a_loop_is_stopped_by_cpu_time(do):
    outcome = do("spin(20)", cpu_seconds=0.1)
    assert (outcome.status, outcome.detail) == ("TLE", "CPU time over 0.1 s")
    assert 0.1 < outcome.cpu_seconds < 2


def test_a_sleep_is_stopped_by_wall_time(do):
    outcome = do("time.sleep(30)", cpu_seconds=0.1)
    assert (outcome.status, outcome.detail) == ("TLE", "wall time over 0.3 s")


def test_the_cpu_time_of_children_counts(do):
    assert do("in_children(3, lambda: spin(0.06))", cpu_seconds=0.15).status == "TLE"


def test_memory_is_the_programs_own_in_each_case(do):
    assert do("hold(100, 0)", memory_mb=64).status == "MLE"
    assert do("hold(100, 30)", memory_mb=64).status == "MLE"
    assert do("bytearray(1 << 60)").status == "MLE"
    assert do("pass").memory_mb < 40


def test_memory_of_children_adds_up_but_shared_pages_count_once(do, kernel):
    if kernel.linux:
        assert do("in_children(3, lambda: hold(30, 20))", memory_mb=80).status == "MLE"
    assert do("x = b'x' * (40 << 20); in_children(4, lambda: time.sleep(0.15))", memory_mb=90).status == "OK"


def test_floods(do):
    flood = do("for _ in range(3000): print('x' * 10000)", output_bytes=1 << 20)
    assert flood.status == "OLE"
    assert len(flood.stdout) <= 1 << 20
    assert do("print('x' * 99)", output_bytes=100).status == "OK"
    assert do("print('x' * 100)", output_bytes=100).status == "OLE"
    noisy = do("sys.stderr.write('x' * 10**7 + 'end'); print(1)", output_bytes=100)
    assert (noisy.status, noisy.stdout, noisy.stderr[-4:], len(noisy.stderr)) == ("OK", b"1\n", "xend", 8192)


def test_abnormal_ends(do):
    for code, detail in {
        "sys.exit(3)": "exit status 3",
        "sys.exit(127)": "exit status 127",
        "os.kill(os.getpid(), signal.SIGSEGV)": "killed by SIGSEGV",
        "os.killpg(0, signal.SIGKILL)": "killed by SIGKILL",
    }.items():
        outcome = do(f"print(1, flush=True); {code}")
        assert (outcome.status, outcome.detail, outcome.stdout) == ("RE", detail, b"1\n")


def test_odd_streams_are_judged_on_what_was_printed(do):
    outcome = do("os.write(1, b'\\xff\\x1b'); os.write(2, b'\\xff'); os.close(1); os.close(2)")
    assert (outcome.status, outcome.stdout, outcome.stderr) == ("OK", b"\xff\x1b", "\ufffd")


def test_a_stray_child_is_ended_even_after_setsid(do, bench, marker):
    outcome = do(f"subprocess.Popen(['sleep', '{marker}'], start_new_session=True); print(1)")
    assert (outcome.status, outcome.stdout) == ("OK", b"1\n")
    assert bench.eventually(lambda: not bench.processes_with(marker))


def test_a_flood_of_processes_is_ended(do, bench, marker):
    if (os.cpu_count() or 1) > 64:
        pytest.skip("the limit grows with the cores")
    flood = f"os.system('for i in $(seq 300); do sleep {marker} & done; wait')"
    outcome = do(flood, cpu_seconds=10)
    assert (outcome.status, outcome.detail) == ("RE", "started too many processes")
    assert bench.eventually(lambda: not bench.processes_with(marker))


def test_a_flood_of_files_is_ended(do):
    flood = "for i in range(30): open(str(i), 'wb').write(bytes(10 << 20))"
    assert do(flood + "\ntime.sleep(20)", cpu_seconds=10).status == "RE"
    assert do("open('x', 'wb').write(bytes(1 << 20))").status == "OK"


def test_a_large_input_may_go_unread(bench, kernel):
    assert bench.output("print(1)", "x" * (8 << 20), kernel=kernel) == "1"


def test_a_small_program_is_not_charged_for_a_large_judge(bench):
    ballast = b"x" * (100 << 20)
    outcome = bench.run(bench.build("int main(void) { return 0; }", "a.c"))
    assert outcome.memory_mb < 20 < len(ballast) >> 20


@pytest.mark.skipif(not Kernel().linux, reason="needs sched_setaffinity")
def test_waiting_for_a_core_is_not_charged(bench):
    core = min(os.sched_getaffinity(0))
    pin = f"import os, time; os.sched_setaffinity(0, [{core}])\n"
    spin = pin + "end = time.time() + 20\nprint(flush=True)\nwhile time.time() < end: pass"
    program = bench.build(pin + "while time.process_time() < 0.12: pass")
    command = [sys.executable, "-S", "-c", spin]
    rivals = [subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) for _ in range(6)]
    try:
        for rival in rivals:
            rival.stdout.readline()
        outcome = bench.run(program, limits=Limits(cpu_seconds=0.18))
    finally:
        for rival in rivals:
            rival.kill()
            rival.communicate()
    assert outcome.status == "OK", outcome
