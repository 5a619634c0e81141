"""`pytest --judge`. Every pytest run loads this file, so it imports nothing of ours until it is asked to."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("judge", "golden tests for numerical programs")
    group.addoption("--judge", action="store_true", help="also test a judge workspace's cases and solutions")
    group.addoption(
        "--judge-workspace",
        metavar="DIR",
        help="as --judge, for this workspace in place of the one in pytest's rootdir",
    )


def pytest_configure(config: pytest.Config) -> None:
    folder = config.getoption("judge_workspace")
    if config.getoption("judge") or folder is not None:
        from judge.pytest_items import WorkspaceTests

        config.addinivalue_line("markers", "judge: a case or a solution of a judge workspace")
        root = config.rootpath if folder is None else config.invocation_params.dir / folder
        config.pluginmanager.register(WorkspaceTests(root.resolve()), "judge-workspace")
