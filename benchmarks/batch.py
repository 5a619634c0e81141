"""Measure batches and clusters, on the whole stored suite of rmsnorm. Linux only; needs the extra `cluster`.

    python benchmarks/batch.py                              all three parts
    python benchmarks/batch.py --parts scale --sizes 10 30  memory and time by the size of the batch
    python benchmarks/batch.py --parts jobs cluster --compared 10

A batch repeats ten programs: right and wrong ones, two in C, a crash and a syntax error. Each copy is a new
text, so every one is built. Every run writes all three reports. Ranges are cached by a first, small run.
The judge's own memory and CPU time are those of its process, without the solutions and their helpers.
The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.problems.workspace import BUILT_IN

PROGRAMS = (
    "accepted/plain.py",
    "wrong/ties_to_even.py",
    "accepted/plain.c",
    "wrong/crash_on_empty_row.py",
    None,  # does not compile
    "wrong/negative_zero.py",
    "accepted/reciprocal_fsum.py",
    "wrong/divide_by_n.py",
    "accepted/plain.c",
    "wrong/debug_output.py",
)
MEASURED_JUDGE = """
import atexit, pathlib, re, time
from judge.__main__ import main

@atexit.register
def measure():
    peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
    pathlib.Path("measures").write_text(f"{int(peak) / 1024} {time.process_time()}")

main()
"""
LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


class Run(NamedTuple):
    seconds: float
    own_mb: float
    own_cpu_seconds: float
    verdicts: list[tuple[str, list[str]]]


def write_batch(size: int) -> Path:
    folder = Path(tempfile.mkdtemp(dir="."))
    for number in range(size):
        name = PROGRAMS[number % len(PROGRAMS)]
        text = (BUILT_IN / "solutions/rmsnorm" / name).read_text() if name else "def (\n"
        suffix, comment = (".c", "//") if name and name.endswith(".c") else (".py", "#")
        (folder / f"{number:05}{suffix}").write_text(f"{text}{comment} {os.urandom(8).hex()}\n")
    return folder


def run(title: str, size: int, *flags: str) -> Run:
    reports = ("--json", "out.json", "--junit", "out.xml", "--html", "out.html")
    command = [sys.executable, "-c", MEASURED_JUDGE, "run", write_batch(size), "-p", "rmsnorm"]
    start = time.monotonic()
    done = subprocess.run([*command, *reports, *flags], capture_output=True, text=True)
    seconds = time.monotonic() - start
    if done.returncode > 1:
        sys.exit(done.stderr)
    memory, cpu = map(float, Path("measures").read_text().split())
    solutions = json.loads(Path("out.json").read_text())["solutions"]
    page = Path("out.html").stat().st_size / 1e6
    print(f"| {title} | {size} | {seconds:.1f} | {cpu:.1f} | {memory:.0f} | {page:.2f} |", flush=True)
    return Run(seconds, memory, cpu, [(each["verdict"], each["diagnoses"]) for each in solutions])


@contextmanager
def local_cluster(workers: int) -> Iterator[tuple[str, int]]:
    """Yield the scheduler's address and process ID."""
    from distributed import Client

    processes = []

    def start(name: str, *args: str) -> None:
        own = {"JUDGE_CACHE_DIR": os.path.abspath(name), "DASK_TEMPORARY_DIRECTORY": os.getcwd()}
        command = [sys.executable, "-m", "dask", *args, *LOOPBACK, "--scheduler-file", "scheduler.json"]
        processes.append(subprocess.Popen(command, env=os.environ | own, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "scheduler", "--port", "0")
        for number in range(workers):
            start(f"worker-{number}", "worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file="scheduler.json", timeout=60) as client:
            client.wait_for_workers(workers, timeout=60)
            address = client.scheduler.address
        yield address, processes[0].pid
    finally:
        for process in processes:
            process.kill()
            process.wait()


def scale(sizes: list[int]) -> list[tuple[bool, str]]:
    small, large = (run("2 jobs", size, "-j2") for size in sizes)
    growth = large.own_mb / small.own_mb
    slowdown = large.seconds / sizes[1] / (small.seconds / sizes[0])
    return [
        (large.own_mb < 500, f"The judge's peak memory is {large.own_mb:.0f} MB (target: under 500)."),
        (growth <= 1.25, f"That is {growth:.2f} times the small batch's (target: nearly flat, so 1.25)."),
        (slowdown <= 1.15, f"A solution takes {slowdown:.2f} times as long (target: linear, so 1.15)."),
    ]


def jobs(size: int, plain: Run) -> list[tuple[bool, str]]:
    gain = run("1 job", size, "-j1").seconds / plain.seconds
    return [(gain >= 1.7, f"2 jobs are {gain:.2f} times as fast as 1 (target: 1.7).")]


def cluster(size: int, plain: Run) -> list[tuple[bool, str]]:
    import psutil

    few = min(4, size - 1)
    with local_cluster(2) as (address, scheduler):
        first = run("2 workers, warming up", few, "--scheduler", address)
        before = sum(psutil.Process(scheduler).cpu_times()[:2])
        remote = run("2 workers", size, "--scheduler", address)
        scheduling = (sum(psutil.Process(scheduler).cpu_times()[:2]) - before) / size
    ratio = remote.seconds / plain.seconds
    client = (remote.own_cpu_seconds - first.own_cpu_seconds) / (size - few)
    cost = (
        f"A task takes {2 * remote.seconds / size:.2f} s of a worker, "
        f"{1000 * client:.1f} ms of the client's CPU "
        f"and at most {1000 * scheduling:.1f} ms of the scheduler's (with its idle work)."
    )
    return [
        (ratio <= 1.3, f"The cluster takes {ratio:.2f} times as long as the plain run (target: 1.3)."),
        (remote.verdicts == plain.verdicts, "Its verdicts and diagnoses are those of the plain run."),
        (True, cost),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts = ["scale", "jobs", "cluster"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--sizes", nargs=2, type=int, default=[100, 1000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--compared", type=int, default=60, help="solutions in the parts jobs and cluster")
    asked = parser.parse_args()
    findings = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["JUDGE_CACHE_DIR"] = os.path.join(folder, "cache")
        print(
            "| run | solutions | seconds | judge's CPU, s | judge's peak, MB | HTML, MB |\n"
            + "|---" * 6
            + "|"
        )
        run("warming up", min(len(PROGRAMS), asked.compared), "-j2")
        if {"jobs", "cluster"} & set(asked.parts):
            plain = run("2 jobs", asked.compared, "-j2")
            findings += jobs(asked.compared, plain) if "jobs" in asked.parts else []
            findings += cluster(asked.compared, plain) if "cluster" in asked.parts else []
        findings += scale(asked.sizes) if "scale" in asked.parts else []
    print("", *(f"{'ok    ' if met else 'MISSED'} {text}" for met, text in findings), sep="\n")
    return int(not all(met for met, _ in findings))


if __name__ == "__main__":
    sys.exit(main())
