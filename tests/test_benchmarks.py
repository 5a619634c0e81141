"""The benchmarks are too slow to run here, but a renaming in the package must not strand them."""

import ast
from importlib import import_module

import pytest
from samples import ROOT


@pytest.mark.parametrize("path", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.name)
def test_what_a_benchmark_imports_from_the_judge_exists(path):
    imports = (each for each in ast.walk(ast.parse(path.read_text())) if isinstance(each, ast.ImportFrom))
    wanted = [
        (each.module, name.name)
        for each in imports
        if each.module.startswith("judge.")
        for name in each.names
    ]
    assert [pair for pair in wanted if not hasattr(import_module(pair[0]), pair[1])] == []
