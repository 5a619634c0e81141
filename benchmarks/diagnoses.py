"""Measure how many bundled wrong solutions get the right name.

    python benchmarks/diagnoses.py                          all of them
    python benchmarks/diagnoses.py -p softmax -k 'slope*'   a subset
    python benchmarks/diagnoses.py -x                       from the cases up to the first failure only

The expected IDs are in diagnoses.toml. The exit status is 1 if a solution is wrongly named.
"""

import argparse
import json
import sys
import tempfile
import tomllib
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from measuring import JUDGE, command

from judge.problems.workspace import BUILT_IN

LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())


def found_ids(problem, solutions, flags):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command([*JUDGE, "run", *solutions, "-p", problem, "--json", report, *flags], (1,), cwd=folder)()
        return {
            Path(each["path"]).stem: each["diagnoses"] for each in json.loads(report.read_text())["solutions"]
        }


def outcome(expected, found):
    if set(found) - set(expected):
        return "wrongly named"
    return "right" if expected and expected[0] in found else "unnamed"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-p", "--problem", action="append", choices=list(LABELS))
    parser.add_argument("-k", default="*", metavar="PATTERN", help="only solutions whose name matches")
    parser.add_argument("-x", "--fail-fast", action="store_true")
    options = parser.parse_args()
    counts = Counter()
    print(f"{'solution':<46} {'expected':<28} {'outcome':<14} found")
    for problem in options.problem or LABELS:
        folder = BUILT_IN / "solutions" / problem / "wrong"
        solutions = [each for each in sorted(folder.glob("*.*")) if fnmatch(each.name, options.k)]
        if unlabelled := [each.name for each in solutions if each.stem not in LABELS[problem]]:
            sys.exit(f"diagnoses.toml has no label for {', '.join(unlabelled)} of {problem}")
        results = found_ids(problem, solutions, ["-x"] * options.fail_fast) if solutions else {}
        for name, found in results.items():
            expected = LABELS[problem][name]
            counts[verdict := outcome(expected, found)] += 1
            first = expected[0] if expected else "-"
            print(
                f"{f'{problem}/{name}':<46} {first:<28} {verdict:<14} {', '.join(found) or '-'}", flush=True
            )
    if not (total := counts.total()):
        sys.exit("no solution matches")
    for verdict in ("right", "unnamed", "wrongly named"):
        print(f"{verdict}: {counts[verdict]} of {total} ({counts[verdict] / total:.0%})")
    sys.exit(counts["wrongly named"] > 0)


if __name__ == "__main__":
    main()
