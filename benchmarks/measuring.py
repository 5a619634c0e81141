"""Timing calls and commands."""

import os
import statistics
import subprocess
import sys
import time

JUDGE = [sys.executable, "-m", "judge"]
# A child's peak memory includes its parent's, so a small process stands between.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

# Users' Pythons keep their bytecode, and buffer their output.
for variable in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
    os.environ.pop(variable, None)


def median_seconds(calls, rounds):
    """Time the calls in turn, after one round to warm up, so that a drift in speed hits all alike."""
    times = {name: [] for name in calls}
    for _ in range(rounds + 1):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def command(argv, statuses=(0,), **options):
    """Return a call that runs a command and checks its exit status."""

    def call():
        done = subprocess.run(list(map(str, argv)), capture_output=True, check=False, **options)
        if done.returncode not in statuses:
            sys.exit(f"{argv} ended with {done.returncode}:\n{(done.stdout + done.stderr).decode()[-2000:]}")
        return done.stdout

    return call


def peak_mb(argv):
    peak = int(command([sys.executable, "-c", _PEAK, *argv])())
    return peak / (1 << (20 if sys.platform == "darwin" else 10))
