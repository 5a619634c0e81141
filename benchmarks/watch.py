"""Measure the time from a save to the first verdict under `judge run --watch`. The target is 0.5 s.

    python benchmarks/watch.py              20 saves of each kind of Python solution
    python benchmarks/watch.py --saves 2    a subset

Saves alternate between a right and a wrong program. Each is a new text, so that no build is cached, and is
renamed over the old file. The exit status is 1 if a median misses the target.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from judge.problems.workspace import BUILT_IN

TARGET_SECONDS = 0.5
SOLUTIONS = BUILT_IN / "solutions/rmsnorm"
RIGHT = {"plain Python": "accepted/plain.py", "with numpy": "accepted/vectorised.py"}


def measure(right: str, saves: int) -> list[float]:
    texts = [right, right + "\nprint('debug')\n"]
    with tempfile.TemporaryDirectory() as folder:
        solution, draft = Path(folder, "rmsnorm.py"), Path(folder, "draft")
        solution.write_text(texts[1])
        command = [sys.executable, "-m", "judge", "run", solution.name, "--watch", "--no-shrink"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:

            def await_line(pattern: str) -> None:
                if not any(re.match(pattern, line) for line in process.stdout):
                    sys.exit("the judge ended early")

            try:
                delays = []
                for number in range(saves):
                    await_line("Watching")
                    draft.write_text(f"{texts[number % 2]}# {os.urandom(8).hex()}\n")
                    start = time.monotonic()
                    draft.replace(solution)
                    await_line("(AC|WA) ")
                    delays.append(time.monotonic() - start)
                return delays
            finally:
                process.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--saves", type=int, default=20)
    saves = parser.parse_args().saves
    medians = []
    print("| solution | saves | median, s | slowest, s |\n|---|---|---|---|")
    for name, path in RIGHT.items():
        delays = measure((SOLUTIONS / path).read_text(), saves)
        medians.append(statistics.median(delays))
        print(f"| {name} | {saves} | {medians[-1]:.3f} | {max(delays):.3f} |", flush=True)
    return int(max(medians) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
