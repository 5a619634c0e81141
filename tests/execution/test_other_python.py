"""Another interpreter, with packages of its own that are loaded once."""

import json
import subprocess
import sys

import pytest
from samples import ECHO, ONE, RIGHT, halve_workspace, write

import judge as api
from judge.execution import Limits, Runner, build, load_languages

PACKAGES = {
    "light.py": "VALUE = 1",
    "heavy/__init__.py": """
import importlib, time
def __getattr__(name): return importlib.import_module(f"heavy.{name}")
""",
    "heavy/part.py": """
import sys, time
start = time.process_time()
while time.process_time() < start + 0.4: pass
TABLE = b"x" * (80 << 20)
print("a warning", file=sys.stderr)
""",
    "chatty.py": "print('hello')",
    "greedy.py": "import sys; DATA = sys.stdin.read()",
    "reopening.py": "OUT = open(1, 'w', closefd=False)",
    "holding.py": "FILE = open(__file__, 'rb', buffering=0)",
    "threaded.py": """
import queue, threading
ASKED, TOLD = queue.Queue(), queue.Queue()
threading.Thread(target=lambda: TOLD.put(ASKED.get()), daemon=True).start()
""",
    "configured.py": "import os; MODE = os.environ.get('MODE')",
    "configuring.py": "import os; os.environ['MODE'] = 'set'; get = lambda: os.environ.get('MODE')",
    "seeding.py": "import random; random.seed(0)",
    "littering.py": "import tempfile; FOLDER = tempfile.mkdtemp()",
    "meddling.py": "import decimal; decimal.getcontext().prec = 2",
    "exiting.py": "raise SystemExit(5)",
    "prying.py": """
import os
try: FOUND = open(os.environ["SECRET"]).read()
except OSError: FOUND = "closed"
""",
}


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("other") / "my env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    write(next(folder.glob("lib/*/site-packages")), PACKAGES)
    return folder


def program_on(venv, bench, source):
    return build(bench.write("a.py", source), languages=load_languages(bench.folder, str(venv)))


def test_the_flag_the_file_and_the_api_choose_the_interpreter(judge, tmp_path, venv):
    write(tmp_path, ONE | {"a.py": "import light\n" + ECHO, "rms.py": "import light\n" + RIGHT.read_text()})
    run = ("run", "a.py", "--cases", "one")
    judge(*run, status=1)
    judge(*run, "--python", venv / "bin/python")
    assert api.grade(tmp_path / "rms.py", "rmsnorm", python=venv / "bin/python").passed
    (tmp_path / "env").symlink_to(venv)
    write(tmp_path, {"judge.toml": 'python = "env/bin/python"'})
    judge(*run)
    shown = judge(*run, "--python", sys.executable, status=1).stdout
    assert f"--python {sys.executable}" in shown.partition("reproduce")[2]


def test_stress_and_verify_take_it_too(judge, tmp_path, venv):
    halve_workspace(tmp_path)
    right = tmp_path / "solutions/halve/accepted/right.py"
    right.write_text("import light\n" + right.read_text())
    judge("gen", "--family", "sample", "--family", "exact-ties")
    judge("verify", "--python", venv)
    judge("verify", "--python", "absent", status=2)
    judge("stress", right, "--seconds", 3, "--python", venv)


@pytest.mark.parametrize("flags", [["absent"], ["/bin/echo"], [""], [sys.executable, "--command", "sh"]])
def test_what_is_no_interpreter_is_a_wrong_call(judge, tmp_path, flags):
    write(tmp_path, ONE)
    assert "python" in judge("run", "echo.py", "--cases", "one", "--python", *flags, status=2).stderr.lower()


@pytest.mark.parametrize(
    "source", ["from heavy import part", "import os, heavy as h\nh.part.TABLE, os.environ.get('LOCAL')"]
)
def test_a_heavy_import_is_charged_to_no_case(bench, venv, kernel, source):
    outcome = bench.run(program_on(venv, bench, source), limits=Limits(0.3, 60), kernel=kernel)
    assert (outcome.status, outcome.stderr) == ("OK", "a warning\n")


def test_the_cases_own_memory_still_counts(bench, venv):
    program = program_on(venv, bench, "import heavy.part\nmine = b'x' * (70 << 20)")
    assert bench.run(program, limits=Limits(2, 60)).status == "MLE"


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("print('first')\nimport chatty", "first\nhello\n"),
        ("import greedy; print(greedy.DATA)", "input\n"),
        ("import reopening; reopening.OUT.write('kept')", "kept"),
        ("import holding; print(holding.FILE.read(4))", "b'FILE'\n"),
        ("import threaded as t; t.ASKED.put(1); print(t.TOLD.get())", "1\n"),
        ("import os; os.environ['MODE'] = 'mine'\nimport configured; print(configured.MODE)", "mine\n"),
        ("import configuring; print(configuring.get())", "set\n"),
        ("print(1)\ndef never(): import exiting", "1\n"),
        ("import seeding, random; print(random.randrange(1000))", "864\n"),
        ("import littering; print(open(littering.FOLDER + '/a', 'x').write('ab'))", "2\n"),
        ("import decimal\nif 0: import meddling\nprint(decimal.getcontext().prec)", "28\n"),
    ],
)
def test_an_import_with_effects_behaves_as_it_does_cold(bench, venv, source, output):
    program = program_on(venv, bench, source)
    with Runner() as runner:
        outcomes = [runner.run(program, b"input", Limits()) for _ in range(2)]
    assert [(each.status, each.stdout.decode()) for each in outcomes] == [("OK", output)] * 2


def test_what_is_loaded_ahead_is_confined_too(bench, venv, confining_kernel):
    secret = bench.write("secret.txt", "open")
    bench.write("judge.toml", f"[languages.python]\nenvironment = {{SECRET = {json.dumps(str(secret))}}}")
    source = "import sys\nahead = 'prying' in vars(sys)['modules']\nimport prying\nprint(ahead, prying.FOUND)"
    assert bench.output(program_on(venv, bench, source), kernel=confining_kernel) == "True closed"


def test_the_users_own_library_runs_within_the_case(bench):
    bench.write("lib/mine.py", "TABLE = b'x' * (90 << 20)")
    settings = f'[languages.python]\nreadable = ["lib"]\nenvironment = {{PYTHONPATH = "{bench.folder}/lib"}}'
    bench.write("judge.toml", settings)
    assert bench.run("import mine", limits=Limits(2, 60)).status == "MLE"


def test_an_editable_package_is_found_without_the_rest_of_its_project(bench, venv, confining_kernel):
    name = f"edited_{len(list(venv.rglob('*.pth')))}"
    project = bench.write(f"project/{name}/__init__.py", "VALUE = 1").parent.parent
    secret = bench.write("project/answers.txt", "")
    next(venv.glob("lib/*/site-packages")).joinpath(f"{name}.pth").write_text(f"{project}\n")
    source = f"import {name} as edited\ntry: open({str(secret)!r})\nexcept OSError: print(edited.VALUE)"
    assert bench.output(program_on(venv, bench, source), kernel=confining_kernel) == "1"
