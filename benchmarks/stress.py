"""Measure `judge stress` on the bundled solutions.

    python benchmarks/stress.py                          each wrong solution: seconds to find, numbers left
    python benchmarks/stress.py --after-run              the same for the brief shrinking after `judge run`
    python benchmarks/stress.py --right --seconds 300    each right solution: nothing should be found
    python benchmarks/stress.py -p softmax -k 'slope*'   a subset

The seconds to find run from the start of the command, so they include starting Python and building.
The exit status is 1 if a wrong solution is missed, `stress` leaves too many numbers, or a right one fails.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from judge.problems.case import count_numbers
from judge.problems.input_reader import read_case
from judge.problems.workspace import BUILT_IN, Workspace
from judge.search.tiny_pieces import FEW_NUMBERS

WORKSPACE = Workspace(BUILT_IN)
# The mistakes that no input of 20 numbers can show, each with the numbers that it needs at least.
NEEDED = {
    "rmsnorm/fixed_size_buffer.py": 1029,  # n = 256
    "softmax/fixed_size_buffer.py": 66053,  # S = 257
    "softmax/heavy_penalty_skipped.py": 72832,  # a penalty over 2,048: H = 63, S = 34
    "softmax/maximum_before_penalty.py": 10144,  # exp is normal up to a penalty of 708: H = 60, S = 13
    "softmax/sliding_window.py": 16904,  # S = 130
    "softmax/slope_table_too_short.py": 37,  # H = 33
    "attention/interleaved_heads.py": 23,  # two heads of width 2, and two keys
    "attention/masked_first_tile.py": 101,  # 33 keys
    "attention/maximum_starts_at_half_range.py": 134,  # a score below -66,000: a head of width 44
    "lstm/clipped_cell.py": 58,  # from 10, the cell grows by less than 1 in a step: T = 41
    "lstm/sigmoid_clamped_far_out.py": 28,  # z beyond 20: D = 3
    "lstm/state_updated_in_place.py": 40,  # H = 2
    "lstm/transposed_u.py": 40,  # H = 2
}
# Shrinking ends where no single step is left, which may be a little above that.
SLACK = 1.1


@dataclass
class Measured:
    name: str
    status: int
    output: str
    found_after: float | None
    seconds: float
    numbers: int | None = None


def follow(verb: str, problem: str, solution: Path, flags: list[str], folder: str, cue: str) -> Measured:
    """Run a command, and note when it prints the line that starts with `cue`."""
    command = [sys.executable, "-m", "judge", verb, str(solution), "-p", problem, *flags]
    start, found_after, output = time.monotonic(), None, ""
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        for line in process.stdout:
            output += line
            if line.startswith(cue):
                found_after = time.monotonic() - start
    took = time.monotonic() - start
    return Measured(f"{problem}/{solution.name}", process.returncode, output, found_after, took)


def stress(problem: str, solution: Path, seconds: float, seed: int) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "found.in")
        flags = ["--seconds", str(seconds), "--seed", str(seed), "--save", str(saved)]
        measured = follow("stress", problem, solution, flags, folder, "Found ")
        measured.numbers = numbers_in(problem, saved.read_text()) if saved.exists() else None
    return measured


def after_run(problem: str, solution: Path) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        measured = follow("run", problem, solution, ["--json", "r.json"], folder, "Looking for a smaller")
        (report,) = json.loads(Path(folder, "r.json").read_text())["solutions"]
    if case := report["first_failure"]:
        text = report["small_input"] or (BUILT_IN / "cases" / problem / f"{case}.in").read_text()
        measured.numbers = numbers_in(problem, text)
    return measured


def numbers_in(problem: str, text: str) -> int:
    loaded = WORKSPACE.problem(problem)
    return count_numbers(loaded, read_case(loaded, text))


def report_wrong(results, *, has_time: bool) -> bool:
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
    large = [each for each in found if each.numbers > FEW_NUMBERS]
    needless = [each for each in large if each.numbers > SLACK * NEEDED.get(each.name, 0)]
    print(f"Over {FEW_NUMBERS} numbers: {len(large)}. Larger than their mistakes need: {len(needless)}.")
    for each in needless:
        print(f"  {each.name}: {each.numbers}")
    return not missed and not (has_time and needless)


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
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--right", action="store_true", help="stress the right solutions")
    mode.add_argument("--after-run", action="store_true", help="shrink the first failing stored case")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="solutions at a time")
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
    measure = after_run if args.after_run else partial(stress, seconds=args.seconds, seed=args.seed)
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(measure, *zip(*chosen, strict=True))
        passed = report_right(results) if args.right else report_wrong(results, has_time=not args.after_run)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
