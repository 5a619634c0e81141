import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from samples import write
from total_problem import FILES

settings.register_profile("judge", derandomize=True, deadline=None, database=None)
settings.load_profile("judge")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def strict_processes():
    """The commands that tests start treat our own deprecation warnings as errors too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("strict")), prepend=os.pathsep)
        yield


@pytest.fixture
def unprivileged():
    """A prefix under which files' modes count, also where root runs the tests."""
    if os.geteuid():
        return ()
    if not shutil.which("setpriv"):
        pytest.skip("root reads every file, and setpriv is missing")
    return ("setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner")


@pytest.fixture
def judge(tmp_path):
    """Run the real command in an empty folder, and check its exit status."""

    def run(*args, status=0, stdin="", cwd=tmp_path, env=None, prefix=()):
        done = subprocess.run(
            [*prefix, sys.executable, "-m", "judge", *map(str, args)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=cwd,
            env=os.environ | (env or {}),
            timeout=500,
        )
        assert "fault of the judge itself" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def workspace(tmp_path):
    """A small problem, `total`, in the folder where the `judge` fixture runs."""
    write(tmp_path, FILES)
    return tmp_path
