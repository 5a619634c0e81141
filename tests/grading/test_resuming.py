import json
import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from samples import write

pytestmark = pytest.mark.slow

CASES = 12


@pytest.fixture
def batch(tmp_path):
    """Two slow programs, the second wrong on one case. Unconfined, they log each run."""
    path = str(tmp_path / "log")
    log = f"import time\nn = int(input())\nprint(n, file=open({path!r}, 'a'))\ntime.sleep(0.05)\n"
    write(tmp_path, {"a.py": log + "print(n)", "b.py": log + "print(n + (n == 7))", "log": ""})
    write(tmp_path / "t", {f"{n:02}.{end}": f"{n}\n" for n in range(CASES) for end in ("in", "ans")})
    return ["run", "a.py", "b.py", "--cases", "t", "--no-sandbox", "-j", "1", "--json", "r.json"]


def runs(folder):
    return len((folder / "log").read_text().split())


def verdicts(folder, name="r.json"):
    solutions = json.loads((folder / name).read_text())["solutions"]
    return [(each["verdict"], [case["verdict"] for case in each["cases"]]) for each in solutions]


WHOLE = [("AC", ["AC"] * CASES), ("WA", ["WA" if n == 7 else "AC" for n in range(CASES)])]


def start(folder, arguments, **options):
    command = [sys.executable, "-m", "judge", *arguments]
    return subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_resume_redoes_only_what_is_missing(judge, batch, tmp_path, number):
    process = start(tmp_path, batch)
    while process.poll() is None and runs(tmp_path) < CASES + 3:
        time.sleep(0.005)
    process.send_signal(number)
    shown, _ = process.communicate()
    if number != signal.SIGKILL:
        assert process.returncode == 130
        assert "1 AC, 1 unfinished" in shown
    judge(*batch, "--resume", status=1)
    assert verdicts(tmp_path) == WHOLE
    assert runs(tmp_path) in (2 * CASES, 2 * CASES + 1)


def test_resume_repeats_the_report_until_something_changes(judge, batch, tmp_path):
    judge(*batch, status=1)
    first = (tmp_path / "r.json").read_text()
    judge(*batch, "--resume", status=1)
    assert ((tmp_path / "r.json").read_text(), runs(tmp_path)) == (first, 2 * CASES)
    write(tmp_path, {"t/07.ans": "8\n"})
    judge(*batch, "--resume", status=1)
    assert ([verdict for verdict, _ in verdicts(tmp_path)], runs(tmp_path)) == (["WA", "AC"], 2 * CASES + 2)
    write(tmp_path, {"a.py": (tmp_path / "b.py").read_text() + "\n"})
    judge(*batch, "--resume")
    judge(*batch, "--resume", "--time-limit", 3)
    assert runs(tmp_path) == 5 * CASES + 2


def test_two_runs_at_once_do_not_damage_each_other(batch, tmp_path):
    fresh = os.environ | {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    both = [start(tmp_path, [*batch[:-1], name], env=fresh) for name in ("1.json", "2.json")]
    assert [each.communicate()[1] for each in both] == ["", ""]
    assert verdicts(tmp_path, "1.json") == verdicts(tmp_path, "2.json") == WHOLE


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_report_on_a_full_disk_is_a_clear_error_with_nothing_lost(judge, batch, tmp_path):
    assert "No space left on device" in judge(*batch[:-1], "/dev/full", status=3).stderr
    judge(*batch, "--resume", status=1)
    assert (verdicts(tmp_path), runs(tmp_path)) == (WHOLE, 2 * CASES)


def test_a_journal_that_cannot_grow_is_a_clear_error_with_nothing_lost(judge, batch, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))

    fresh = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    process = start(tmp_path, batch, env=os.environ | fresh, preexec_fn=limit_files)
    assert "--resume" in process.communicate()[1]
    assert process.returncode == 3
    judge(*batch, "--resume", status=1, env=fresh)
    assert (verdicts(tmp_path), runs(tmp_path)) == (WHOLE, 2 * CASES + 1)
