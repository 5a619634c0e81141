"""Measure `judge stress` on the bundled solutions.

    python benchmarks/stress.py                          each wrong solution: seconds to find, numbers left
    python benchmarks/stress.py --right --seconds 300    each right solution: nothing should be found
    python benchmarks/stress.py -p softmax -k 'slope*'   a subset

The seconds to find run from the start of the command, so they include starting Python and building.
The exit status is 1 if a wrong solution is missed or a right one fails.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from judge.problems.case import count_numbers
from judge.problems.reading import read_case
from judge.problems.workspace import BUILT_IN, Workspace
from judge.search.fragments import FEW_NUMBERS

WORKSPACE = Workspace(BUILT_IN)


@dataclass
class Measured:
    name: str
    status: int
    output: str
    found_after: float | None
    seconds: float
    numbers: int | None


def stress(problem: str, solution: Path, seconds: float, seed: int) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "found.in")
        flags = ["-p", problem, "--seconds", str(seconds), "--seed", str(seed), "--save", str(saved)]
        command = [sys.executable, "-m", "judge", "stress", str(solution), *flags]
        start, found_after, output = time.monotonic(), None, ""
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            for line in process.stdout:
                output += line
                if line.startswith("Found "):
                    found_after = time.monotonic() - start
        took, loaded = time.monotonic() - start, WORKSPACE.problem(problem)
        numbers = count_numbers(loaded, read_case(loaded, saved.read_text())) if saved.exists() else None
    return Measured(f"{problem}/{solution.name}", process.returncode, output, found_after, took, numbers)


def report_wrong(results) -> bool:
    print(f"{'solution':<52} {'found, s':>8} {'in all, s':>9} {'numbers':>8}")
    found, missed = [], []
    for each in results:
        if each.found_after is None or each.status != 1:
            missed.append(each)
            print(f"{each.name:<52} MISSED: {each.output.splitlines()[-1]}", flush=True)
        else:
            found.append(each)
            print(f"{each.name:<52} {each.found_after:8.2f} {each.seconds:9.2f} {each.numbers:8}", flush=True)
    print(f"\nFound {len(found)} of {len(found) + len(missed)}.")
    if found:
        times, numbers = [each.found_after for each in found], [each.numbers for each in found]
        print(f"Seconds to find: median {statistics.median(times):.2f}, worst {max(times):.2f}.")
        print(f"Numbers left: median {statistics.median(numbers):g}, worst {max(numbers)}.")
        large = [f"{each.name} ({each.numbers})" for each in found if each.numbers > FEW_NUMBERS]
        print(f"Over {FEW_NUMBERS} numbers: {', '.join(large) or 'none'}.")
    return not missed


def report_right(results) -> bool:
    passed = failed = inputs = 0
    for each in results:
        if each.status == 2 and "install" in each.output.lower():
            print(f"{each.name:<52} skipped: {each.output.splitlines()[-1]}", flush=True)
        elif each.status:
            failed += 1
            print(f"{each.name:<52} FAILED\n{each.output}", flush=True)
        else:
            tried = int(re.search(r"([\d,]+) inputs? tried", each.output)[1].replace(",", ""))
            passed, inputs = passed + 1, inputs + tried
            print(f"{each.name:<52} nothing in {tried:,} inputs", flush=True)
    print(f"\n{passed} passed on {inputs:,} inputs in all, and {failed} failed.")
    return not failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--right", action="store_true", help="stress the right solutions")
    parser.add_argument("--seconds", type=float, default=20, help="for each solution (default 20)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-p", "--problem", action="append", help="only this problem; may be repeated")
    parser.add_argument("-k", "--match", action="append", help="only file names like this; may be repeated")
    args = parser.parse_args()
    chosen = [
        (problem, path)
        for problem in args.problem or WORKSPACE.names()
        for path in WORKSPACE.solutions(problem, "accepted" if args.right else "wrong")
        if any(fnmatch(path.name, pattern) for pattern in args.match or ["*"])
    ]
    if not chosen:
        parser.error("no bundled solution matches")
    results = (stress(problem, path, args.seconds, args.seed) for problem, path in chosen)
    sys.exit(0 if (report_right if args.right else report_wrong)(results) else 1)


if __name__ == "__main__":
    main()
