import os
import subprocess
import sys


def run_pytest(folder, *arguments, status=0):
    # Other plug-ins only take time to load.
    command = [sys.executable, "-m", "pytest", "-p", "judge.pytest_plugin", *arguments]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_it_is_installed(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("judge")


def test_unasked_it_collects_and_imports_nothing(workspace):
    (workspace / "test_own.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    ours = {name for name in sys.modules if name.partition('.')[0] in ('judge', 'numpy')}\n"
        "    assert ours == {'judge', 'judge.pytest_plugin'}\n"
    )
    assert " 1 passed in " in run_pytest(workspace)


def test_a_sound_workspace_passes_under_xdist_whatever_testpaths_says(workspace):
    (workspace / "pytest.ini").write_text("[pytest]\ntestpaths = own\n")
    (workspace / "own").mkdir()
    (workspace / "own/test_own.py").write_text("def test_own(): pass\n")
    shown = run_pytest(workspace, "--judge", "-p", "xdist.plugin", "-n", "2", "-v", "--strict-markers")
    assert " 10 passed in " in shown
    assert "PASSED judge/total::wrong[ties_to_even.py]" in shown


def test_each_fault_fails_its_own_test_and_k_selects(workspace):
    solutions = workspace / "solutions/total"
    (solutions / "accepted/exact.py").rename(solutions / "wrong/exact.py")
    (solutions / "wrong/ties_to_even.py").rename(solutions / "accepted/ties_to_even.py")
    (workspace / "cases/total/three.ans").write_text("3.25\n")
    shown = run_pytest(
        workspace / "cases", "--judge-workspace=..", "-k", "three or .py", "-m", "judge", status=1
    )
    assert " 3 failed, 6 deselected in " in shown
    for reason in ("WA on exact-tie", "it passes every case", "three.in is wrong at line 1"):
        assert reason in shown


def test_own_solutions_to_a_built_in_problem_are_the_only_tests(tmp_path):
    (tmp_path / "solutions/softmax/accepted").mkdir(parents=True)
    (tmp_path / "solutions/softmax/accepted/mine.py").write_text("")
    shown = run_pytest(tmp_path, "--judge", "--collect-only", "-q")
    assert shown.startswith("judge/softmax::accepted[mine.py]\n\n1 test collected")


def test_a_broken_reference_is_a_collection_error_with_its_line(workspace):
    (workspace / "references/total.py").write_text("from judge import Problem\n1 / 0\n")
    assert "total.py, line 2: ZeroDivisionError" in run_pytest(workspace, "--judge", status=2)


def test_asking_where_there_is_no_workspace_is_an_error(tmp_path):
    assert "--judge-workspace=DIR" in run_pytest(tmp_path, "--judge", status=4)
