"""`run --watch`, through a real process whose solution is saved as editors save."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading

import pytest

RIGHT = "print(2 * int(input()))\n"
WRONG_ON_3 = "n = int(input())\nprint(0 if n == 3 else 2 * n)\n"


class Watcher:
    def __init__(self, folder, *args):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "judge", "run", "--watch", "-j1", *args],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.lines.put(line)
        self.lines.put(None)

    def until(self, text="Watching for saves"):
        seen = ""
        while text not in seen:
            line = self.lines.get(timeout=90)
            assert line is not None, seen
            seen += line
        assert "Traceback" not in seen.replace("stderr     Traceback", "")
        return seen


@pytest.fixture
def watch(tmp_path):
    (tmp_path / "data").mkdir()
    for number in (1, 2, 3):
        (tmp_path / f"data/{number}.in").write_text(f"{number}\n")
        (tmp_path / f"data/{number}.ans").write_text(f"{2 * number}\n")
    started = []

    def start(*args):
        started.append(Watcher(tmp_path, *args))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()


def save_by_renaming(path, text):
    draft = path.with_name(f".{path.name}.swp")
    draft.write_text(text)
    draft.replace(path)


def test_each_kind_of_save_is_graded_and_the_last_failure_comes_first(watch, tmp_path):
    solution = tmp_path / "a.py"
    solution.write_text(WRONG_ON_3)
    watcher = watch("a.py", "--cases", "data", "--json", "report.json")
    assert "WA  a.py" in watcher.until()

    save_by_renaming(solution, "def (\n")
    assert "CE  a.py" in watcher.until()

    solution.rename(tmp_path / "a.py~")
    solution.write_text(RIGHT)
    text = watcher.until()
    assert text.index("AC  on 3, which failed last time") < text.index("AC  a.py: 3 cases passed")
    assert "cases from" not in text, "the grader is kept"
    assert json.loads((tmp_path / "report.json").read_text())["solutions"][0]["verdict"] == "AC"

    solution.unlink()
    assert "a.py is no file" in watcher.until()
    solution.write_text(WRONG_ON_3)
    assert "WA  a.py" in watcher.until()

    watcher.process.send_signal(signal.SIGINT)
    assert watcher.process.wait(30) == 130


def test_modules_and_cases_are_watched_too(watch, tmp_path):
    save_by_renaming(tmp_path / "a.py", "from lib.twice import twice\nprint(twice(int(input())))\n")
    watcher = watch("a.py", "--cases", "data")
    assert "RE  a.py" in watcher.until()

    (tmp_path / "draft").mkdir()
    (tmp_path / "draft/twice.py").write_text("def twice(n): return n\n")
    (tmp_path / "draft").rename(tmp_path / "lib")
    assert "WA  a.py" in watcher.until()

    save_by_renaming(tmp_path / "lib/twice.py", "def twice(n): return 2 * n\n")
    assert "AC  a.py" in watcher.until()

    save_by_renaming(tmp_path / "data/2.ans", "5\n")
    assert "WA  a.py" in watcher.until()


def test_a_save_in_mid_run_drops_that_run(watch, tmp_path):
    solution = tmp_path / "a.py"
    solution.write_text("import time\ntime.sleep(0 if input() == '1' else 100)\n")
    watcher = watch("a.py", "--cases", "data", "--time-limit", "60")
    watcher.until("WA  on 1")
    save_by_renaming(solution, RIGHT)
    text = watcher.until()
    assert "AC  a.py" in text
    assert "WA" not in text

    save_by_renaming(solution, "import time\ntime.sleep(0 if input() == '1' else 100)\n")
    watcher.until("WA  on 1")
    watcher.process.send_signal(signal.SIGINT)
    assert watcher.process.wait(30) == 130


def test_a_folder_regrades_what_changed_and_takes_in_new_files(watch, tmp_path):
    (tmp_path / "class").mkdir()
    for name in "ab":
        (tmp_path / f"class/{name}.py").write_text(RIGHT)
    watcher = watch("class", "--cases", "data", "--html", "class/report.html")
    assert "2 solutions: 2 AC" in watcher.until()

    save_by_renaming(tmp_path / "class/c.py", WRONG_ON_3)
    text = watcher.until()
    assert "WA  class/c.py: wrong answer" in text
    assert "3 solutions: 2 AC, 1 WA" in text


def test_the_problem_is_told_once_the_solution_builds(watch, tmp_path):
    right = os.path.join(os.path.dirname(__file__), "../../solutions/rmsnorm/accepted/plain.py")
    (tmp_path / "a.py").write_text("def (\n")
    watcher = watch("a.py", "--case", "sample")
    assert "CE  a.py" in watcher.until()
    with open(right) as source:
        save_by_renaming(tmp_path / "a.py", source.read())
    assert "AC  a.py: 2 cases passed" in watcher.until()


def test_a_wrong_call_ends_at_once(judge):
    assert "no file" in judge("run", "absent.py", "--watch", status=2).stderr
