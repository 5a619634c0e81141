import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("judge", derandomize=True, deadline=None, database=None)
settings.load_profile("judge")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def judge(tmp_path):
    """Run the real command in an empty folder, and check its exit status."""

    def run(*args, status=0, stdin="", cwd=tmp_path, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "judge", *map(str, args)],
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
