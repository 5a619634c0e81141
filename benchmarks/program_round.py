"""The blind round of programs: ordinary solutions, written without sight of the tracer, as references.

Each folder of blind/programs has brute.py, gen.py, an independent right solution and a wrong one.

    python benchmarks/program_round.py [--effort X] [NAME...]
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from measuring import JUDGE

PROGRAMS = Path(__file__).resolve().with_name("blind") / "programs"
SHOWN_LINES = 8


class Result(NamedTuple):
    serves: bool = False
    right_passes: bool = False
    wrong_fails: bool = False
    cases: int = 0
    blunt: int = 0  # cases that are advisory, or have excused cells


def try_out(folder, workspace, effort):
    name = folder.name

    def ends_with(status, *args):
        done = subprocess.run([*JUDGE, *map(str, args)], cwd=workspace, capture_output=True, text=True)
        if done.returncode != status:
            print(f"{name}: `judge {args[0]} {Path(args[1]).name}` ended with {done.returncode}")
            for line in (done.stdout + done.stderr).splitlines()[:SHOWN_LINES]:
                print(f"    {line[:300]}")
        return done.returncode == status

    is_made = ends_with(0, "new", name, "--from", folder / "brute.py", "--generator", folder / "gen.py")
    if not is_made or not ends_with(0, "gen", name, "--count", 8, "--effort", effort):
        return Result()
    cases = json.loads(Path(workspace, "cases", name, "manifest.json").read_text())["cases"]
    options = ["-p", name, "--no-shrink"]
    return Result(
        True,
        ends_with(0, "run", next(folder.glob("other.*")), *options),
        ends_with(1, "run", folder / "wrong.py", *options),
        len(cases),
        sum(bool(case.get("advisory") or case.get("excused")) for case in cases),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--effort", default="0", help="of gen's search for mutants, which is off by default")
    options = parser.parse_args()
    folders = [PROGRAMS / name for name in options.names] or sorted(filter(Path.is_dir, PROGRAMS.iterdir()))
    results = []
    for folder in folders:
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as workspace:
            results.append(try_out(folder, workspace, options.effort))
        print(f"{folder.name}: {results[-1]}, {time.perf_counter() - start:.0f} s", flush=True)
    serves, right, wrong, cases, blunt = map(sum, zip(*results, strict=True))
    print(f"{serves} of {len(results)} serve unchanged. Of their solutions, {right} right ones pass,")
    print(f"and {wrong} wrong ones fail. {blunt} of {cases} cases are advisory or have excused cells.")


if __name__ == "__main__":
    main()
