"""Grade packages of our own with the judge, `bt run` and `verifyproblem`: the verdicts must agree.

    JUDGE_PEERS=~/peers python benchmarks/packages.py

benchmarks/peers.py says how the tools are found. Each package is written in both formats, and each solution
is filed under the verdict that the judge gave it.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import peers
from measuring import JUDGE

FOLDERS = {"AC": "accepted", "WA": "wrong_answer", "RE": "run_time_error", "TLE": "time_limit_exceeded"}

THIRDS = {"sample/1": ("3\n", "Third 1.000000\n"), "secret/1": ("0\n", "Third 0.000000\n")}
THIRDS["secret/2"] = ("30000\n", "Third 10000.000000\n")
THIRD = "x = int(input()) / 3\n"
PRINTERS = {
    "exact": THIRD + "print(f'Third {x:.6f}')",
    "short": THIRD + "print('Third', x)",
    "exponent": THIRD + "print(f'Third {x:e}')",
    "shifted": THIRD + "print('Third', x + 5e-5)",
    "scaled": THIRD + "print('Third', x * (1 + 5e-5))",
    "far": THIRD + "print('Third', x * 1.001)",
    "nan": "print('Third nan')",
    "lower": THIRD + "print(f'third {x:.6f}')",
    "spaced": THIRD + "print(f'Third  {x:.6f}')",
    "unended": THIRD + "print(f'Third {x:.6f}', end='')",
    "crlf": THIRD + "print(f'Third {x:.6f}', end='\\r\\n')",
    "marked": THIRD + "print(f'\\ufeffThird {x:.6f}')",
    "longer": THIRD + "print(f'Third {x:.6f} 0')",
    "silent": "",
    "crash": "1 / 0",
}
FLAGS = [
    "",
    "float_tolerance 1e-4",
    "float_absolute_tolerance 1e-4",
    "float_relative_tolerance 1e-4",
    "case_sensitive float_tolerance 1e-4",
    "space_change_sensitive",
]

# bt divides by the answer, so it takes no other spelling of 0 under a relative tolerance alone.
KNOWN_DIFFERENCES = {
    ("bt", "float_relative_tolerance 1e-4", f"{name}.py") for name in ("short", "exponent", "scaled")
}

SUMS = {"sample/1": ("7\n", "1 6\n"), "secret/1": ("100\n", "1 99\n")}
SPLITTERS = {
    "same": "print(1, int(input()) - 1)",
    "halves": "n = int(input()); print(n // 2, n - n // 2)",
    "zero": "print(0, input())",
    "wrong": "print(3, 4)",
    "words": "print('three four')",
    "slow": "import time\nwhile time.process_time() < 6: pass",
}
# Both accept two numbers that add up to the input, and that are no less than their argument.
VALIDATORS = {
    "check.py": """import sys
words, total, least = sys.stdin.read().split(), int(open(sys.argv[1]).read()), int(sys.argv[4])
parts = [int(word) for word in words if word.isdigit()]
sys.exit(42 if len(words) == len(parts) == 2 and sum(parts) == total and min(parts) >= least else 43)
""",
    "check.cpp": """#include <fstream>
#include <iostream>
#include <string>
int main(int, char** argv) {
    long total, a, b, least = std::stol(argv[4]);
    std::string rest;
    std::ifstream(argv[1]) >> total;
    return std::cin >> a >> b && !(std::cin >> rest) && a + b == total && std::min(a, b) >= least ? 42 : 43;
}
""",
}


def write_package(root: Path, is_legacy: bool, cases: dict, flags: str, validator: str | None) -> None:
    settings = f"name: Trial\nuuid: {uuid.uuid4()}\n"
    files = {"input_validators/any.py": "raise SystemExit(42)\n"}
    if is_legacy:
        settings += f"validator_flags: '{flags}'\nvalidation: {'custom' if validator else 'default'}\n"
    else:
        settings += "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n"
        for group in ("sample", "secret"):
            files[f"data/{group}/test_group.yaml"] = f"output_validator_args: {json.dumps(flags.split())}\n"
    if validator:
        files[f"{'output_validators/own' if is_legacy else 'output_validator'}/{validator}"] = VALIDATORS[
            validator
        ]
    for name, (input, answer) in cases.items():
        files |= {f"data/{name}.in": input, f"data/{name}.ans": answer}
    files[f"{'problem_statement' if is_legacy else 'statement'}/problem.en.tex"] = "\\problemname{Trial}\n"
    for name, text in (files | {"problem.yaml": settings}).items():
        peers.write(root / name, text)


def our_verdicts(root: Path, solutions: dict[str, str], is_legacy: bool) -> dict[str, str]:
    sources, report = root.parent / "sources", root.parent / "report.json"
    for name, text in solutions.items():
        peers.write(sources / f"{name}.py", text + "\n")
    limit = ["--time-limit", "1"] if is_legacy else []
    subprocess.run([*JUDGE, "run", sources, "--cases", root, "--json", report, *limit], capture_output=True)
    verdicts = {
        Path(each["path"]).name: each["verdict"] for each in json.loads(report.read_text())["solutions"]
    }
    for name, verdict in verdicts.items():
        peers.write(root / "submissions" / FOLDERS[verdict] / name, (sources / name).read_text())
    return verdicts


def their_verdicts(root: Path, is_legacy: bool) -> dict[str, str]:
    start = peers.command("problemtools" if is_legacy else "bapctools", root.parent / "home")
    options = [".", "-p", "submissions", "-t", "1"] if is_legacy else ["run", "--no-bar", "--no-generate"]
    done = subprocess.run([*start, *options, "-j", peers.JOBS], cwd=root, capture_output=True, text=True)
    peers.write(root.parent / "log.txt", done.stdout + done.stderr)
    pattern = r"\w+/(\S+) \(.*\) (?:OK:|got) ([A-Z]+)" if is_legacy else r"(?m)^\w+/(\S+): +(AC|WA|RTE|TLE) "
    return {
        name: verdict.replace("RTE", "RE") for name, verdict in re.findall(pattern, done.stdout + done.stderr)
    }


def main() -> None:
    folder, agreed, total = Path(tempfile.mkdtemp(prefix="judge-packages-")), 0, 0
    differences = set()
    trials = [(THIRDS, flags, None, PRINTERS) for flags in FLAGS]
    trials += [(SUMS, "1", validator, SPLITTERS) for validator in VALIDATORS]
    for number, (cases, flags, validator, solutions) in enumerate(trials):
        for is_legacy, tool in ((False, "bt"), (True, "verifyproblem")):
            root = folder / f"{number}-{tool}" / "trial"
            write_package(root, is_legacy, cases, flags, validator)
            ours, theirs = our_verdicts(root, solutions, is_legacy), their_verdicts(root, is_legacy)
            differing = [name for name in ours if ours[name] != theirs.get(name)]
            agreed, total = agreed + len(ours) - len(differing), total + len(ours)
            differences.update((tool, flags, name) for name in differing)
            accepted = list(ours.values()).count("AC")
            print(
                f"{validator or flags or 'no flags'}, {tool}: {accepted} of {len(ours)} accepted", flush=True
            )
            for name in differing:
                print(f"  {name}: ours {ours[name]}, theirs {theirs.get(name)}", flush=True)
    print(f"{agreed} of {total} verdicts agree.")
    if differences - KNOWN_DIFFERENCES:
        sys.exit(f"The packages and the tools' logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
