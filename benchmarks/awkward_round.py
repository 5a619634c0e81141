"""The blind round of awkward references: thresholds, bins, long iterations, full digits, C++ and libraries.

Each folder of blind/awkward has a reference, a generator, a right and a wrong solution, and three of junk.
Five references need SciPy, scikit-learn, pandas or PyTorch.

    python benchmarks/awkward_round.py [--suite] [NAME...]
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from measuring import JUDGE

ROUND = Path(__file__).resolve().with_name("blind") / "awkward"
KINDS = ("right", "wrong", "junk")


def verdicts(folder, workspace, makes_suite):
    """By the solution's name. Empty if the reference does not serve."""
    options = folder / "options.json"
    tolerances = json.loads(options.read_text()) if options.exists() else {}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in tolerances.items()]
    reference = [next(folder.glob("ref.*")), "--generator", folder / "gen.py", *flags]
    run = [
        "run",
        *(path for kind in KINDS for path in folder.glob(f"{kind}*")),
        "--json",
        "report.json",
        "-x",
    ]
    commands = [[*run, "--reference", *reference]]
    if makes_suite:
        commands = [["new", "it", "--from", *reference], ["gen", "it"], [*run, "-p", "it"]]
    for each in commands:
        done = subprocess.run([*JUDGE, *map(str, each)], cwd=workspace, capture_output=True, text=True)
        if done.returncode and not (workspace / "report.json").exists():
            print(done.stderr[:600])
            return {}
    report = json.loads((workspace / "report.json").read_text())
    return {Path(each["path"]).stem: each["verdict"] for each in report["solutions"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--suite", action="store_true", help="grade on gen's suite, not on 20 plain seeds")
    options = parser.parse_args()
    counts = {kind: Counter() for kind in KINDS}
    for folder in [ROUND / name for name in options.names] or sorted(filter(Path.is_dir, ROUND.iterdir())):
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as workspace:
            found = verdicts(folder, Path(workspace), options.suite)
        for name, verdict in found.items():
            counts[name.partition("_")[0]][verdict] += 1
        shown = ", ".join(f"{name} {verdict}" for name, verdict in sorted(found.items()))
        print(f"{folder.name}: {shown or 'does not serve'}; {time.perf_counter() - start:.0f} s", flush=True)
    for kind, found in counts.items():
        print(f"{kind}: {dict(found)}")


if __name__ == "__main__":
    main()
