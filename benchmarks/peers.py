"""Other judges: finding them, and having each grade one solution on a bare folder of X.in and X.ans.

A peer is looked for as $JUDGE_PEERS/NAME/bin/PROGRAM, and then on PATH. Each of the functions in `PEERS`
fills `folder`, which must not exist yet, and returns an argv that works from any folder and exits 0 if
every case passes. The peers compare tokens with their own default checker, and validate nothing.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
import uuid
from pathlib import Path

PROGRAMS = {"oj": "oj", "problemtools": "verifyproblem", "bapctools": "bt"}
JOBS, SECONDS = "2", "10"
# As ours: the same interpreter and the same compiler flags, so that only the judges differ.
LANGUAGES = {
    "python3": {
        "compile": f"{sys.executable} -m py_compile {{files}}",
        "run": f'{sys.executable} "{{mainfile}}"',
    },
    "c": {"compile": "gcc -O2 -std=gnu17 -o {binary} {files} -lm -pthread"},
    "cpp": {"compile": "g++ -O2 -std=gnu++20 -o {binary} {files} -pthread"},
}


def find(peer: str) -> str | None:
    root = os.environ.get("JUDGE_PEERS")
    own = shutil.which(PROGRAMS[peer], path=Path(root, peer, "bin").absolute()) if root else None
    return own or shutil.which(PROGRAMS[peer])


def command(peer: str, home: Path, languages: dict = LANGUAGES) -> list[str]:
    """The argv that starts a peer, with its settings, caches and builds under `home`."""
    program, home = find(peer), home.absolute()
    if program is None:
        raise FileNotFoundError(f"{PROGRAMS[peer]} is neither on PATH nor in $JUDGE_PEERS/{peer}/bin")
    # oj asks PyPI for updates, unless it has asked lately.
    asked = {"time": int(time.time()), "version": "0.0.0"}
    updates = dict.fromkeys(("online-judge-tools", "online-judge-api-client"), asked)
    write(home / "online-judge-tools/pypi.json", json.dumps(updates))
    write(home / peer / "languages.yaml", json.dumps(languages))
    settings = [f"{name}={home}" for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR")]
    return [*(_offline() if peer == "oj" else []), "env", *settings, "OPENBLAS_NUM_THREADS=1", program]


def _offline() -> list[str]:
    """No network at all, where the system allows that."""
    prefix = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
    works = shutil.which("unshare") and subprocess.run([*prefix, "true"], capture_output=True).returncode == 0
    return prefix if works else []


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _copy_cases(cases: Path, to: Path, answer_suffix: str) -> None:
    to.mkdir(parents=True)
    for path in cases.glob("*.in"):
        shutil.copy(path, to)
        shutil.copy(path.with_suffix(".ans"), to / (path.stem + answer_suffix))


def _package(cases: Path, solution: Path, folder: Path, statement: str, settings: str) -> Path:
    package = folder.absolute() / "timed"
    _copy_cases(cases, package / "data/secret", ".ans")
    write(package / "problem.yaml", f"{settings}name: Timed\nuuid: {uuid.uuid4()}\n")
    write(package / statement / "problem.en.tex", "\\problemname{Timed}\n")
    write(package / "input_validators/any.py", "raise SystemExit(42)\n")
    (package / "submissions/accepted").mkdir(parents=True)
    shutil.copy(solution, package / "submissions/accepted")
    return package


def oj(cases: Path, solution: Path, folder: Path) -> list[str]:
    """oj builds nothing, so a C or C++ solution is compiled here, ahead of the timing."""
    folder = folder.absolute()
    _copy_cases(cases, folder / "test", ".out")
    run = [sys.executable, str(solution.absolute())]
    if solution.suffix != ".py":
        run = [str(folder / "solution")]
        build = LANGUAGES[solution.suffix[1:]]["compile"].split()
        subprocess.run([word.format(binary=run[0], files=solution) for word in build], check=True)
    options = ["-c", shlex.join(run), "-d", str(folder / "test"), "-j", JOBS, "-t", SECONDS, "--silent"]
    return [*command("oj", folder / "home"), "test", *options]


def problemtools(cases: Path, solution: Path, folder: Path) -> list[str]:
    """verifyproblem keeps no builds, so each run compiles the solution again."""
    package = _package(cases, solution, folder, "problem_statement", "")
    return [
        *command("problemtools", folder / "home"),
        str(package),
        "-p",
        "submissions",
        "-j",
        JOBS,
        "-t",
        SECONDS,
    ]


def bapctools(cases: Path, solution: Path, folder: Path) -> list[str]:
    """bt keeps its builds, so run it once before timing it."""
    package = _package(cases, solution, folder, "statement", "problem_format_version: 2025-09\n")
    options = ["--no-generate", "--no-test-case-sanity-checks", "--no-bar", "-j", JOBS, "-t", SECONDS]
    return [*command("bapctools", folder / "home"), "run", "--problem", str(package), *options]


PEERS = {"oj": oj, "problemtools": problemtools, "bapctools": bapctools}
