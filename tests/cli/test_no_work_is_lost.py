import json
import os
import subprocess
import sys
import time

import pytest
from samples import ECHO, HALVE, ONE, contents, halve_workspace, in_shell, write

from judge import cachedir
from judge.suites.staging import staged

RUN = ("run", "echo.py", "--cases", "one")
FILES = {
    "other.py": ECHO,
    "other.cs": "class A {}",
    "Makefile": "all:",
    "tool": "#!/bin/sh",
    "judge.toml": "# mine",
    "more/input1.txt": "1",
    "more/output1.txt": "",
    "in/7": "1",
    "out/7": "1",
}


def test_no_output_option_replaces_a_program_a_case_or_a_reference(judge, tmp_path):
    halve_workspace(tmp_path)
    judge("gen", "--family", "sample")
    write(tmp_path, ONE | FILES | {"s/a.txt": "cat", "s/b.txt": "cat"})
    (tmp_path / "link.json").symlink_to("other.py")
    before = contents(tmp_path)
    ours = ["references/halve.md", "cases/halve/manifest.json", "one/a.ans", "link.json"]
    for name in [*FILES, *ours]:
        assert f"--junit would replace {name}" in judge(*RUN, "--junit", name, status=2).stderr
    judge(*RUN, "--html", "echo.py", status=2)
    judge("run", "--command", "sh", "--cases", "one", "--junit", "s/a.txt", "s/b.txt", status=2)
    judge(*RUN, "--json", "one/manifest.json", status=2)
    judge("verify", "--json", "references/halve.py", status=2)
    for name in ("other.py", "one/a.in", "cases/halve/sample-1.in"):
        judge("stress", "solutions/halve/wrong/even.py", "--save", name, status=2)
    assert "both write" in judge(*RUN, "--json", "r", "--html", "r", status=2).stderr
    assert contents(tmp_path) == before


def test_an_earlier_report_or_a_scratch_file_is_replaced(judge, tmp_path):
    write(tmp_path, ONE | {"tmp.X7": "", "r.json": "old"})
    for _ in range(2):
        judge(*RUN, "--json", "r.json", "--junit", "tmp.X7", "--html", "one/report.out")
    assert json.loads((tmp_path / "r.json").read_text())["solutions"]


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ('set -o pipefail; "$@" 2>&1 | true', 0),
        ('"$@" >&-', 0),
        ('"$@" <&- >&- 2>&-', 0),
        pytest.param(
            '"$@" >/dev/full', 3, marks=pytest.mark.skipif(sys.platform != "linux", reason="no /dev/full")
        ),
    ],
)
def test_the_report_is_written_whatever_becomes_of_the_terminal(judge, tmp_path, script, status):
    write(tmp_path, ONE)
    assert "Traceback" not in judge(*RUN, "--json", "r.json", prefix=in_shell(script), status=status).stderr
    assert json.loads((tmp_path / "r.json").read_text())["solutions"][0]["verdict"] == "AC"


def test_a_report_to_standard_output_keeps_the_log_that_it_goes_to(judge, tmp_path):
    write(tmp_path, ONE | {"log": "earlier\n"})
    judge(*RUN, "--json", "/dev/stdout", prefix=in_shell('"$@" >>log'))
    log = (tmp_path / "log").read_text()
    assert log.startswith("earlier\n")
    assert '"verdict": "AC"' in log


def test_gen_waits_only_for_the_same_suite_and_says_so(judge, tmp_path):
    write(tmp_path, {"references/a.py": HALVE, "references/b.py": HALVE})
    command = [sys.executable, "-m", "judge", "gen", "b", "--family", "smallest"]
    with staged(tmp_path / "cases/b"):
        waiting = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        judge("gen", "a", "--family", "smallest")
        assert "waiting for another `judge gen`" in waiting.stderr.readline()
    waiting.communicate()
    assert waiting.returncode == 0
    assert sorted(os.listdir(tmp_path / "cases")) == ["a", "b"]


def test_gen_clears_away_a_read_only_leftover(judge, tmp_path, unprivileged):
    write(
        tmp_path,
        {"references/a.py": HALVE, "cases/.a.new/deep/x.in": "", "cases/.a.old/y.in": "", "cases/a/z": ""},
    )
    for name in (".a.new/deep", ".a.new", ".a.old"):
        (tmp_path / "cases" / name).chmod(0o555)
    judge("gen", "--family", "smallest", prefix=unprivileged)
    assert os.listdir(tmp_path / "cases") == ["a"]


@pytest.mark.parametrize("name", ["one/b.in", "one/a.ans", "judge.toml", "references/p.py"])
def test_a_pipe_among_the_files_is_refused(judge, tmp_path, name):
    write(tmp_path, ONE | {name: ""})
    (tmp_path / name).unlink()
    os.mkfifo(tmp_path / name)
    assert f"{name}: it is a pipe" in judge(*(["list"] if "p.py" in name else RUN), status=2).stderr


def test_a_pipe_that_the_user_names_is_read(judge):
    done = judge("answer", "rmsnorm", prefix=in_shell(r'"$@" <(printf "1 1 0\n1\n0\n1 0 2 0\n")'))
    assert done.stdout == "1.00 | 2.00 | 4.00\n"


def test_a_huge_source_is_refused_unread(judge, tmp_path):
    write(tmp_path, ONE | {"a.py": "import huge", "huge.py": ""})
    os.truncate(tmp_path / "huge.py", 129 << 20)
    for name in ("a.py", "huge.py"):
        assert "huge.py is over the limit of 128 MB" in judge("run", name, "--cases", "one", status=2).stderr


def test_an_invalid_input_of_ones_own_is_named(judge, tmp_path):
    write(tmp_path, ONE | {"cases/rmsnorm/mine.in": ""})
    message = judge("run", "echo.py", "-p", "rmsnorm", status=2).stderr
    assert "cases/rmsnorm/mine.in: the input is empty" in message
    assert "gen" not in message


def aged(cache, hours):
    for name, age in hours.items():
        write(cache, {name if name.startswith(("ranges", "works")) else f"{name}/file": "x" * 10_000})
        os.utime(cache / name, (time.time() - 3600 * age,) * 2)
    return list(hours)


def test_the_cache_drops_what_is_old_and_only_its_own(judge, tmp_path):
    cache, month = tmp_path / "cache", 31 * 24
    ranges = "ranges/ab/" + "c" * 62
    old = aged(cache, {"builds/" + "a" * 32: month, "builds/draft-" + "b" * 16: 2, ranges: month})
    kept = aged(cache, {"builds/" + "d" * 32: 24, "builds/draft-" + "e" * 16: 0, "builds/mine": month})
    write(tmp_path, ONE)
    judge(*RUN, env={"JUDGE_CACHE_DIR": str(cache)})
    assert [name for name in old + kept if (cache / name).exists()] == kept


def test_past_its_size_the_cache_drops_what_was_used_longest_ago_unless_it_is_running(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))
    names = aged(tmp_path, {f"builds/{str(age) * 32}": age for age in (4, 3, 2, 1)})
    size = sum(path.stat().st_blocks * 512 for path in (tmp_path / names[0], tmp_path / names[0] / "file"))
    monkeypatch.setattr(cachedir, "MOST_BYTES", 2 * size)
    running = cachedir.hold(tmp_path / names[0])
    cachedir.prune_cache()
    os.close(running)
    assert [(tmp_path / name).exists() for name in names] == [True, False, False, True]
