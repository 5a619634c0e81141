"""Grade a round of right and wrong solutions on the stored suites, and on suites made with no generator.

    python benchmarks/suite_round.py                  the latest blind round; --round 1 for the first
    python benchmarks/suite_round.py --bundled        the solutions that the suites were tuned on
    python benchmarks/suite_round.py --only alone -p rope --keep DIR

Each caught blind solution is listed with its own description of its mistake, beside the diagnosis.
"""

import argparse
import json
import re
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from measuring import JUDGE, command

from judge.problems.workspace import BUILT_IN, Workspace

ROUNDS = {1: "suites", 2: "suites-2", 3: "suites-3"}


def suite_alone(name, folder):
    """Under another name, a problem finds neither its families nor its stored cases."""
    references, alone = folder / "references", f"{name}-alone"
    if not (folder / "cases" / alone).exists():
        references.mkdir(parents=True, exist_ok=True)
        source = (BUILT_IN / f"references/{name}.py").read_text()
        (references / f"{alone}.py").write_text(re.sub(r"    generator=.*\n", "", source))
        shutil.copy(BUILT_IN / f"references/{name}.md", references / f"{alone}.md")
        if (BUILT_IN / "references" / name).is_dir():
            shutil.copytree(BUILT_IN / "references" / name, references / name, dirs_exist_ok=True)
        start = time.perf_counter()
        command([*JUDGE, "gen", alone], cwd=folder)()
        print(f"{name}: gen took {time.perf_counter() - start:.0f} s", flush=True)
    return alone


def graded(problem, solutions, folder, flags):
    programs = [each for each in sorted(solutions.glob("*.*")) if each.suffix != ".witness"]
    command(
        [*JUDGE, "run", *programs, "-p", problem, "--json", "report.json", *flags], (0, 1, 2), cwd=folder
    )()
    return json.loads((folder / "report.json").read_text())["solutions"]


def grade(name, suite, options, folder, counts):
    problem = suite_alone(name, folder) if suite == "alone" else name
    blind = Path(__file__).parent / "blind" / ROUNDS[options.round]
    root = (BUILT_IN / "solutions" if options.bundled else blind) / name
    for kind, place in (("right", "accepted" if options.bundled else "right"), ("wrong", "wrong")):
        is_diagnosed = (kind, suite, options.bundled) == ("wrong", "stored", False)
        for each in graded(problem, root / place, folder, [] if is_diagnosed else ["-x"]):
            path, verdict, named = Path(each["path"]), each["verdict"], ", ".join(each["diagnoses"])
            counts[kind] += 1
            if (verdict == "AC") != (kind == "right"):
                counts[f"{kind} misjudged"] += 1
                print(f"{suite}: {kind} {name}/{path.name} gets {verdict}", each["first_failure"] or "")
            elif is_diagnosed:
                counts["named"] += bool(named)
                mistake = path.read_text().partition("\n")[0].partition("mistake:")[2].strip()
                print(f"    {name}/{path.stem}: {named or '-'}  <=  {mistake}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-p", "--problem", action="append")
    parser.add_argument("--round", type=int, choices=ROUNDS, default=max(ROUNDS))
    parser.add_argument("--bundled", action="store_true")
    parser.add_argument("--only", choices=["stored", "alone"])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="make the suites here, or reuse them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).absolute()
        folder.mkdir(exist_ok=True)
        for suite in [options.only] if options.only else ["stored", "alone"]:
            counts = Counter()
            for name in options.problem or Workspace(BUILT_IN).names():
                grade(name, suite, options, folder, counts)
            print(
                f"{suite}: {counts['right misjudged']} of {counts['right']} right ones fail, and "
                f"{counts['wrong misjudged']} of {counts['wrong']} wrong ones pass",
                f"({counts['named']} get a diagnosis)" if counts["named"] else "",
                flush=True,
            )


if __name__ == "__main__":
    main()
