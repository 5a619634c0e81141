"""Export a problem, and have the real tools grade its solutions: their verdicts must be ours.

    JUDGE_PEERS=~/peers python benchmarks/exports.py rmsnorm softmax
    JUDGE_PEERS=~/peers python benchmarks/exports.py softmax --format oj --only 'plain.py|truncation'

benchmarks/peers.py says how the tools are found. The statement is typeset too, which needs TeX Live.
"""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import peers

import judge
from judge.problems.workspace import Workspace

PEER_OF = {"icpc-2025-09": "bapctools", "kattis-legacy": "problemtools", "oj": "oj"}
THEIRS = {"PE": "WA", "RE": "RTE", "MLE": "RTE"}
# The tools' defaults are PyPy, which lacks numpy, and gccgo, js24 and Java 21.
LANGUAGES = peers.LANGUAGES | {
    "go": {"compile": "go build -o {binary} {files}"},
    "java": {"compile": "javac -encoding UTF-8 -d {path} {files}"},
    "javascript": {"compile": "node --check {files}", "run": 'node "{mainfile}"'},
    "rust": {"compile": "rustc -O --edition 2021 -o {binary} {files}", "run": "{binary}"},
}
# The tools limit address space, of which Node.js and Go reserve far more than they use.
ADDRESS_SPACE_MB = 8192


def run(argv: list[str], folder: Path) -> tuple[bool, str]:
    done = subprocess.run(argv, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with (folder.parent / "log.txt").open("a") as log:
        log.write(f"$ {shlex.join(argv)}\n{done.stdout}\n")
    return done.returncode == 0, done.stdout


def by_file_name(pairs: list[tuple[str, str]]) -> dict[str, str]:
    return {re.sub(r"_(java|py|cpp|c|js|rs)$", r".\1", name): verdict for name, verdict in pairs}


def bapctools(package: Path, start: list[str], solutions: list[Path]) -> tuple[bool, dict[str, str]]:
    options = ["--no-bar", "-j", peers.JOBS]
    checks = [run([*start, part, *options], package) for part in ("validate", "pdf", "run")]
    found = re.findall(r"(?m)^\w+/(\S+): +(AC|WA|RTE|TLE) ", checks[-1][1])
    return all(passed for passed, _ in checks), by_file_name(found)


def problemtools(package: Path, start: list[str], solutions: list[Path]) -> tuple[bool, dict[str, str]]:
    passed, text = run([*start, str(package), "-j", peers.JOBS], package)
    return passed, by_file_name(re.findall(r"\w+/(\S+) \(.*\) (?:OK:|got) ([A-Z]+)", text))


def oj(package: Path, start: list[str], solutions: list[Path]) -> tuple[bool, dict[str, str]]:
    verdicts, log = {}, package.parent / "oj.json"
    checker = f"{shlex.quote(sys.executable)} -S checker/main.py --oj"
    for path in solutions:
        options = ["--judge-command", checker, "-j", peers.JOBS, "--silent", "--log-file", str(log)]
        log.unlink(missing_ok=True)
        run([*start, "test", "-c", shlex.join(built(path, package.parent / path.name)), *options], package)
        cases = sorted(json.loads(log.read_text()), key=lambda case: case["testcase"]["name"])
        # oj prints RE for a crash, and then files the case under WA because the output is wrong too.
        failures = ("RTE" if case["exitcode"] else case["status"] for case in cases if case["status"] != "AC")
        verdicts[path.name] = next(failures, "AC")
    return True, verdicts


def built(path: Path, folder: Path) -> list[str]:
    """oj builds nothing, so build a solution for it, and return its command."""
    language = {".py": "python3", ".js": "javascript", ".rs": "rust"}.get(path.suffix, path.suffix[1:])
    folder.mkdir()
    source = shutil.copy(path, folder / ("Main.java" if language == "java" else path.name))
    places = {"binary": folder / "solution", "path": folder, "files": source, "mainfile": source}
    steps = {"run": "java -cp {path} Main" if language == "java" else "{binary}"} | LANGUAGES[language]
    build, start = ([word.format(**places) for word in shlex.split(steps[s])] for s in ("compile", "run"))
    subprocess.run(build, check=True)
    return start


GRADERS = {"bapctools": bapctools, "problemtools": problemtools, "oj": oj}


def trial(name: str, formats: list[str], only: str, folder: Path) -> bool:
    solutions = []
    for kind in ("accepted", "wrong"):
        copies = folder / "solutions" / name / kind
        copies.mkdir(parents=True)
        chosen = (each for each in Workspace(Path.cwd()).solutions(name, kind) if re.search(only, each.name))
        solutions += [Path(shutil.copy(each, copies)) for each in chosen]
    verdicts = {path.name: judge.grade(path, name, fail_fast=True).verdict for path in solutions}
    ours = {path: THEIRS.get(verdict, verdict) for path, verdict in verdicts.items()}
    agreed = True
    for format in formats:
        peer, package = PEER_OF[format], folder / format / re.sub("[^a-z0-9]", "", name)
        export = [sys.executable, "-m", "judge", "export", name, "--format", format, "--out", str(package)]
        subprocess.run(export, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        if (settings := package / "problem.yaml").exists():
            settings.write_text(re.sub(r"memory: \d+", f"memory: {ADDRESS_SPACE_MB}", settings.read_text()))
        start = peers.command(peer, folder / format / "home", LANGUAGES)
        passed, theirs = GRADERS[peer](package, start, solutions)
        differing = [path for path in ours if theirs.get(path) != ours[path]]
        print(
            f"{name}, {format}: {peer} {'passes' if passed else 'FAILS'} the package, "
            f"and gives {len(ours) - len(differing)} of {len(ours)} solutions our verdict",
            flush=True,
        )
        for path in differing:
            print(f"  {path}: ours {ours[path]}, theirs {theirs.get(path)}", flush=True)
        agreed &= passed and not differing
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problems", nargs="+", metavar="PROBLEM", help="built-in problems")
    parser.add_argument("--format", action="append", choices=PEER_OF, help="by default all")
    parser.add_argument("--only", default="", metavar="REGEX", help="solutions whose file names match")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="judge-exports-"))
    formats = options.format or list(PEER_OF)
    agreed = [trial(name, formats, options.only, folder / name) for name in options.problems]
    if not all(agreed):
        sys.exit(f"The packages and the tools' logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
