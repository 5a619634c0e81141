"""The blind round of generators that keep an unstated rule. The judge never sees a problem's validator.

python benchmarks/rules_round.py [NAME...]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from measuring import JUDGE

ROUND = Path(__file__).resolve().with_name("blind") / "rules"


def is_legal(folder, path):
    validator = [sys.executable, folder / "validate.py"]
    return not subprocess.run(validator, input=path.read_bytes(), capture_output=True).returncode


def graded(folder, workspace):
    def judge(*arguments):
        subprocess.run([*JUDGE, *map(str, arguments)], cwd=workspace, capture_output=True)

    judge("new", "it", "--from", folder / "ref.py", "--generator", next(folder.glob("gen.*")))
    start = time.perf_counter()
    judge("gen", "it")
    seconds = round(time.perf_counter() - start)
    judge("run", folder / "right.py", folder / "wrong.py", "-p", "it", "-x", "--json", "report.json")
    judge("stress", folder / "wrong.py", "-p", "it", "--seed", 1, "--seconds", 5, "--save", "shrunk.in")
    solutions = json.loads((workspace / "report.json").read_text())["solutions"]
    counts = Counter(f"{Path(each['path']).stem} {each['verdict']}" for each in solutions)
    for kind, pattern in (("stored", "cases/it/*.in"), ("shrunk", "shrunk.in")):
        for path in workspace.glob(pattern):
            counts[kind] += 1
            if not is_legal(folder, path):
                counts[f"illegal {kind}"] += 1
                print(f"{path.name} is illegal:\n{path.read_text()[:300]}")
    return counts + Counter({"seconds of gen": seconds})


def main(names):
    total = Counter()
    for folder in [ROUND / name for name in names] or sorted(filter(Path.is_dir, ROUND.iterdir())):
        with tempfile.TemporaryDirectory() as workspace:
            counts = graded(folder, Path(workspace))
        print(f"{folder.name}: {dict(counts)}", flush=True)
        total += counts
    print(dict(total))


if __name__ == "__main__":
    main(sys.argv[1:])
