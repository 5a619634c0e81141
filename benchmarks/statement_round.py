"""The blind round of statements, also as people re-save them: python benchmarks/statement_round.py [--new]

With --new, each also goes through `judge new` and `judge gen`, and its reference is graded.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measuring import JUDGE

from judge import UsageError
from judge.statements.pasted import PastedStatement

FOLDERS = sorted(each for each in (Path(__file__).parent / "blind/statements").iterdir() if each.is_dir())
SAVED = {
    "as written": str.encode,
    "CRLF with a byte-order mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def outcome(folder, path):
    def words(text):
        return [line.split() for line in text.strip().split("\n")]

    inputs = sorted(folder.glob("*.in"))
    wanted = [(words(each.read_text()), words(each.with_suffix(".out").read_text())) for each in inputs]
    facts = json.loads((folder / "facts.json").read_text())
    try:
        statement = PastedStatement(path)
        tolerance, _ = statement.tolerance()
    except UsageError as error:
        return "refused", str(error)
    if (found := [(words(each.input), words(each.output)) for each in statement.samples]) != wanted:
        return "wrong samples", found
    if any(tolerance.get(kind) != facts.get(kind) for kind in ("abs_tol", "rel_tol")):
        return "wrong tolerance", tolerance
    return "right", f"{len(statement.bounds)} bounds"


def through_new(folder, statement, scratch):
    reference = folder / "ref.py"
    steps = [
        ["new", "it", "--from", reference, "--statement", statement],
        ["gen", "it", "--effort", "0"],
        ["run", reference, "-p", "it"],
    ]
    for step in steps:
        done = subprocess.run([*JUDGE, *step], cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            print(folder.name, done.stdout[-500:], done.stderr[-500:])
            return f"{step[0]} fails"
    return "its reference passes"


def main():
    counts = Counter()
    for folder in FOLDERS:
        (statement,) = folder.glob("statement.*")
        with tempfile.TemporaryDirectory() as scratch:
            for way, saved in SAVED.items():
                (copy := Path(scratch, statement.name)).write_bytes(saved(statement.read_text("utf-8-sig")))
                found, detail = outcome(folder, copy)
                counts[way, found] += 1
                if way == "as written":
                    print(f"{folder.name}: {found}, {detail}", flush=True)
            if "--new" in sys.argv:
                counts["new and gen", through_new(folder, statement, scratch)] += 1
    for (way, found), count in sorted(counts.items()):
        print(f"{way}: {count} {found}")


if __name__ == "__main__":
    main()
