"""`run --scheduler`, against a real scheduler and real workers on loopback."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

pytest.importorskip("distributed")
pytestmark = [pytest.mark.xdist_group("cluster"), pytest.mark.slow]

# Without an explicit host, a part of Dask would look for the machine's outward address.
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
IDLE_CHEAPLY = {
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
}
# A worker must do without the client's files, and leave the ranges to the client.
ISOLATION = """
import sys
import judge.grading.grader

def refuse(event, args):
    if event == "open" and "/client/" in str(args[0]):
        raise FileNotFoundError(args[0])

sys.addaudithook(refuse)
judge.grading.grader.recall = None
"""
PROBLEM = """
from judge import Fixed, Int, Line, Mistake, Problem, Real, Text

problem = Problem(
    input=Text(Line(Int("n", 1, 9)), Line(Real("x", -9, 9, shape="n"))),
    formula=lambda case: {"y": case.x / 8},
    output=Text(Line(Fixed("y", 2))),
    mistakes=[Mistake("quarter", "Divide by 8.", y=lambda x: x / 4)],
)
"""
READ = "input()\nxs = list(map(float, input().split()))\n"
RIGHT = READ + "print(*(f'{x / 8 + 1e-9:.2f}' for x in xs))\n"
FILES = {
    "references/eighth.py": PROBLEM,
    "data/1.in": "1\n2\n",
    "data/2.in": "2\n1 4\n",
    "data/3.in": "3\n5 6 7\n",
    "class/right.py": RIGHT,
    "class/imports.py": READ + "from parts.show import show\nprint(*map(show, xs))\n",
    "class/parts/show.py": "def show(x): return f'{x / 8 + 1e-9:.2f}'\n",
    "class/quarter.py": RIGHT.replace("/ 8", "/ 4"),
    "class/崩溃.py": "import installed_nowhere\n",
    "class/syntax.py": "def (\n",
    "slow/a.py": "import time\ntime.sleep(0.7)\n" + RIGHT,
    "slow/b.py": "import time\ntime.sleep(0.7)\n" + RIGHT.replace("/ 8", "/ 4"),
}
EIGHTH = ["-p", "eighth", "--cases", "data"]


def eventually(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Cluster:
    def __init__(self, folder, *flags):
        self.folder, self.flags, self.processes = folder, flags, []
        self.scheduler = self.start("scheduler", "--port", "0")
        self.address = self.scheduler.logged(r"Scheduler at: +(\S+)")

    def start(self, *args, env=None):
        home = self.folder / str(len(self.processes))
        home.mkdir()
        own = {"JUDGE_CACHE_DIR": str(home / "cache"), "DASK_TEMPORARY_DIRECTORY": str(home)}
        with open(home / "log", "w") as log:
            command = [sys.executable, "-m", "dask", *args, *LOOPBACK, *self.flags]
            process = subprocess.Popen(
                command, cwd=home, env=os.environ | IDLE_CHEAPLY | own | (env or {}), stdout=log, stderr=log
            )
        self.processes.append(process)
        process.logged = lambda pattern: eventually(lambda: re.search(pattern, (home / "log").read_text()))[1]
        process.is_grading = lambda: any(home.glob("dask-*/worker-*/judge-*"))
        return process

    def worker(self, preload="", env=None):
        flags = ["--no-nanny", "--nthreads", "1", "--preload", ISOLATION + preload]
        worker = self.start("worker", self.address, *flags, env=env)
        worker.address = worker.logged(r"Start worker at: +(\S+)")
        worker.logged("(Registered to)")
        return worker

    def kill(self, worker):
        worker.kill()
        self.scheduler.logged(f"(Remove worker.*{worker.address})")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        started.only = started.worker()
        yield started


@pytest.fixture
def client(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "client" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "client" / name).write_text(text)
    return tmp_path / "client"


@pytest.fixture
def in_background(client):
    started = []

    def start(*args):
        command = [sys.executable, "-m", "judge", "run", *args]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen(command, cwd=client, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def without_measures(path):
    return re.sub(r'"(cpu_seconds|memory_mb)": [\d.]+', "", path.read_text())


def test_reports_are_those_of_a_plain_run_and_can_be_resumed(judge, cluster, client):
    def run(name, *flags):
        reports = ["--json", f"{name}.json", "--html", f"{name}.html"]
        return judge("run", "class", *EIGHTH, *reports, *flags, cwd=client, status=1).stdout

    plain, remote = run("plain"), run("remote", "--scheduler", cluster.address)
    assert "5 solutions: 2 AC, 1 WA, 1 RE, 1 CE" in remote
    assert re.search("quarter.py +added +quarter", remote), "the author's diagnosis"
    assert remote == plain
    assert without_measures(client / "remote.json") == without_measures(client / "plain.json")
    assert (
        "judge run class/quarter.py -p eighth --cases data --case 1" in (client / "remote.html").read_text()
    )

    (client / "class/right.py").write_text(FILES["class/quarter.py"] + "# edited\n")
    run("resumed", "--scheduler", cluster.address, "--resume")
    before, after = (json.loads((client / f"{name}.json").read_text()) for name in ("remote", "resumed"))
    # Times that are equal to the last digit were not measured again.
    redone = [new for old, new in zip(before["solutions"], after["solutions"], strict=True) if old != new]
    assert [(each["path"], each["verdict"]) for each in redone] == [("class/right.py", "WA")]


def test_solutions_stay_confined_also_with_a_command(judge, cluster, client, tmp_path):
    from judge.execution import confinement_gaps

    if confinement_gaps():
        pytest.skip("this system cannot confine solutions fully")
    (tmp_path / "secret").write_text("0.25\n")
    (client / "peek.txt").write_text(f"print(open({str(tmp_path / 'secret')!r}).read())\n")
    flags = ["peek.txt", *EIGHTH, "--case", "1", "--scheduler", cluster.address]
    flags += ["--command", f"{sys.executable} peek.txt"]
    assert "RE  peek.txt" in judge("run", *flags, cwd=client, status=1).stdout
    assert "AC  peek.txt" in judge("run", *flags, "--no-sandbox", cwd=client).stdout


def test_a_package_that_only_the_client_has_is_no_runtime_error(judge, cluster, client, tmp_path):
    (tmp_path / "site/rare-1.dist-info").mkdir(parents=True)
    (tmp_path / "site/rare-1.dist-info/METADATA").write_text("Name: rare\n")
    (tmp_path / "site/rare-1.dist-info/top_level.txt").write_text("rare\n")
    (client / "a.py").write_text("import rare\n")
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *sys.path])}
    done = judge("run", "a.py", *EIGHTH, "--scheduler", cluster.address, cwd=client, env=env, status=2)
    assert "a.py imports rare, which is installed here but not on a worker" in done.stderr


def test_a_command_that_needs_the_clients_files_is_refused(judge, cluster, client):
    flags = ["--scheduler", cluster.address, "--command", "python3 class/right.py {}"]
    done = judge("run", "slow/a.py", *EIGHTH, *flags, cwd=client, status=2)
    assert "--command names class/right.py" in done.stderr


@pytest.mark.parametrize(
    ("preload", "message"),
    [
        ("import judge.version; judge.version.VERSION = '0.0.1'", "has judge 0.0.1, and this is judge"),
        ("import os; os.environ['PATH'] = ''", "gcc was not found. Install gcc"),
    ],
    ids=["version", "compiler"],
)
def test_an_unfit_worker_is_an_error_and_no_verdict(judge, cluster, client, preload, message):
    (client / "a.c").write_text("int main() {}\n")
    worker = cluster.worker(preload)
    try:
        flags = ["--scheduler", cluster.address, "--json", "out.json"]
        done = judge("run", "a.c", "class/right.py", *EIGHTH, *flags, cwd=client, status=2)
    finally:
        cluster.kill(worker)
    assert message in done.stderr
    assert worker.address in done.stderr
    assert "right.py" not in done.stdout
    assert not (client / "out.json").exists()


def test_ctrl_c_cancels_the_work(cluster, client, in_background):
    for number in range(300):
        (client / f"data/more-{number}.in").write_text("1\n2\n")
    process = in_background("slow", *EIGHTH, "--scheduler", cluster.address)
    eventually(cluster.only.is_grading)
    process.send_signal(signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 130
    assert "Interrupted" in output
    assert "Traceback" not in output
    eventually(lambda: not cluster.only.is_grading())  # all cases would take over 200 s


def test_the_work_and_the_exam_of_a_killed_worker_are_made_again(cluster, in_background):
    process = in_background("slow", *EIGHTH, "--scheduler", cluster.address)
    eventually(cluster.only.is_grading)
    cluster.kill(cluster.only)
    cluster.only = cluster.worker()
    output = process.communicate(timeout=120)[0]
    assert re.search(r"AC +slow/a.py\nWA +slow/b.py", output), output
    assert process.returncode == 1


def test_an_unreachable_scheduler_is_a_clear_error(judge, client):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = judge("run", "class", *EIGHTH, "--scheduler", address, cwd=client, status=2)
    assert done.stderr.startswith(f"judge: cannot reach a Dask scheduler at {address}")


def test_without_the_extra_the_error_says_what_to_install(judge, client, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['distributed'] = None\n")
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    done = judge("run", "class", *EIGHTH, "--scheduler", "127.0.0.1:1", cwd=client, env=env, status=2)
    assert "[cluster]" in done.stderr


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_a_tls_cluster_from_no_workers_to_no_scheduler(judge, client, tmp_path, in_background, monkeypatch):
    key, certificate = str(tmp_path / "key.pem"), str(tmp_path / "cert.pem")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=judge"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ["--protocol", "tls", "--tls-ca-file", certificate, "--tls-cert", certificate, "--tls-key", key]
    with Cluster(tmp_path, *tls) as cluster:
        assert cluster.address.startswith("tls://")
        flags = [*EIGHTH, "--scheduler", cluster.address]
        assert "TLS" in judge("run", "class", *flags, cwd=client, status=2).stderr
        for name, path in {"CA_FILE": certificate, "CLIENT__CERT": certificate, "CLIENT__KEY": key}.items():
            monkeypatch.setenv(f"DASK_DISTRIBUTED__COMM__TLS__{name}", path)
        assert "has no workers" in judge("run", "class", *flags, cwd=client, status=2).stderr

        worker = cluster.worker("import judge.execution as it; it.confinement_gaps = lambda: 'Nothing is.'")
        assert judge("run", "class", *flags, cwd=client, status=1).stderr.count("Nothing is.") == 1

        process = in_background("slow", *flags)
        eventually(worker.is_grading)
        cluster.scheduler.kill()
        output = process.communicate(timeout=60)[0]
        assert "judge: lost the cluster" in output
        assert "Traceback" not in output
        assert process.returncode == 3


def test_a_program_as_the_reference_stays_with_the_client(judge, cluster, client):
    """On the ties 1/8 and 5/8 the reference prints the lower neighbour, and right.py the higher."""
    (client / "brute.py").write_text(RIGHT.replace(" + 1e-9", ""))
    given = ["--reference", "brute.py", "--cases", "data", "--scheduler", cluster.address]
    judge("run", "class/right.py", *given, cwd=client)
    assert "WA" in judge("run", "class/quarter.py", *given, cwd=client, status=1).stdout
