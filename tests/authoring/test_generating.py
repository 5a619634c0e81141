import json
import re
import signal
import subprocess
import sys
import time
from itertools import chain, islice

import numpy as np
import pytest
from samples import HALVE, INPUT, ROOT, contents, halve_workspace, write

from judge import Fixed, Int, Line, Problem, Real, Text, Word
from judge.drawing.draw import Draw
from judge.drawing.family_inputs import families_of, generate
from judge.problems.input_writer import write_case
from judge.problems.worked import Worked
from judge.problems.workspace import Workspace
from judge.search.input_sources import drawn_inputs
from judge.suites.suite import load_suite

WORKSPACE = Workspace(ROOT)


def worked_family(name, family, seed):
    problem = WORKSPACE.problem(name)
    return [
        Worked(problem, case) for case in generate(problem, families_of(WORKSPACE, problem)[family], seed, 0)
    ]


def test_the_random_stream_is_pinned():
    draw = Draw(WORKSPACE.problem("rmsnorm"), "pinned")
    assert f"{draw.integer(0, 10**6)} {draw.real(-1, 1)} {draw.magnitude(-3, 3)}" == "296859 0.782 0.005869"


@pytest.mark.parametrize("name", WORKSPACE.names())
def test_stored_suites_are_small_plain_and_current(name):
    suite = load_suite(WORKSPACE, name)
    suite.require_whole()
    assert sum(map(len, contents(ROOT / "cases" / name).values())) <= 5_000_000
    with_exponents = {case.family for case in suite.cases if re.search(r"\d[eE][-+]?\d", case.input)}
    assert with_exponents == ({"spelled-exponents"} if name == "attention" else set())
    assert {case.entry.reference for case in suite.cases} == {WORKSPACE.problem(name).checksum}


@pytest.mark.parametrize("name", ["rmsnorm", "softmax"])
def test_near_ties_are_graded_and_keep_100_radii_away(name):
    found = {}
    for worked in worked_family(name, "near-ties", 5):
        for column, reach in zip(worked.columns, worked.allowance("float64").reaches, strict=True):
            gap = 0.5 - np.abs(column.rounded.offset)
            near = (gap < 1e-5) & ~column.rounded.tie
            found.setdefault(column.field.name, []).extend(
                zip(gap[near] / reach[near], np.sign(column.rounded.offset[near]), strict=True)
            )
    for cells in found.values():
        for side in (-1, 1):
            assert 100 <= min(radii for radii, sign in cells if sign == side) < 1000


def test_strained_ties_come_in_twins_on_both_sides_of_the_same_ties():
    worked = list(worked_family("softmax", "strained-ties", 5))
    assert len(worked) == 6
    assert max(np.ptp(each.case["score"].nearest) for each in worked) > 300
    for below, above in zip(worked[::2], worked[1::2], strict=True):
        low, high = below.columns[0].rounded, above.columns[0].rounded
        crossed = (np.abs(low.offset) > 0.4999) & (np.abs(high.offset) > 0.4999)
        assert crossed.any() and (np.abs(low.steps - high.steps)[crossed] == 1).all()


def test_exact_ties_are_in_every_field_with_both_signs():
    found = {
        (column.field.name, steps > 0)
        for worked in worked_family("rmsnorm", "odd-eighths", 5)
        for column, reach in zip(worked.columns, worked.allowance("float64").reaches, strict=True)
        # An odd answer is where rounding to even differs.
        for steps in column.rounded.steps[column.rounded.tie & (reach == 0) & (column.rounded.steps % 2 == 1)]
    }
    assert found == {("y", True), ("y", False), ("rms", True), ("energy", True)}


@pytest.fixture
def suite(judge, tmp_path):
    halve_workspace(tmp_path)
    judge("gen", "--count", 3, "--effort", 0)
    return tmp_path / "cases/halve"


def test_a_seed_gives_the_same_bytes_and_another_gives_others(judge, suite, tmp_path):
    judge("gen", "halve", "--count", 3, "--effort", 0, "--cases", "again")
    assert contents(tmp_path / "again/halve") == contents(suite)
    judge("gen", "--seed", 1, "--count", 5, "--family", "random")
    changed = {
        name for name, text in contents(suite).items() if contents(tmp_path / "again/halve").get(name) != text
    }
    assert changed == {"manifest.json", *(f"random-{n}.{end}" for n in range(1, 6) for end in ("in", "ans"))}
    judge("verify")
    assert "no family 'nope'" in judge("gen", "--family", "nope", status=2).stderr


def test_gen_keeps_what_a_user_added_or_edited(judge, suite):
    judge("add", "halve", "-", "--name", "mine", stdin="1\r\n.25\r\n")
    own = {"random-1.in": "1\n7\n", "dropped.in": "1\n9\n", "notes/todo.txt": "later"}
    write(suite, own)
    assert "random-1 was edited" in judge("gen", "--seed", 2, "--count", 1, "--effort", 0).stdout
    assert {name: (suite / name).read_text() for name in own} == own
    assert (suite / "mine.in").read_text() + (suite / "mine.ans").read_text() == "1\n0.25\n0.13\n"
    assert not (suite / "random-2.in").exists()
    shown = judge("run", "solutions/halve/accepted/right.py", "--case", "added").stdout
    assert "3 cases passed" in shown
    assert "random-1.in is wrong" in shown


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupt_leaves_the_old_suite_whole(judge, suite, tmp_path, number):
    before = contents(suite)
    with subprocess.Popen(
        [sys.executable, "-m", "judge", "gen", "--seed", "1", "--count", "20000"], cwd=tmp_path
    ) as gen:
        while gen.poll() is None and not (tmp_path / "cases/.halve.new/random-9.in").exists():
            time.sleep(0.01)
        gen.send_signal(number)
    assert gen.returncode == (130 if number == signal.SIGINT else -number)
    assert contents(suite) == before
    judge("gen", "--family", "sample")
    assert [path.name for path in suite.parent.iterdir()] == ["halve"]


def test_a_kill_between_the_two_renames_loses_nothing(judge, suite):
    judge("add", "halve", "-", stdin="1\n1\n")
    suite.rename(suite.with_name(".halve.old"))
    judge("run", "solutions/halve/accepted/right.py", "--case", "added-1")
    judge("gen", "--family", "sample")
    assert (suite / "added-1.in").exists()


def test_added_cases_join_the_built_in_suite_and_a_local_one_replaces_it(judge, tmp_path):
    stored = len(load_suite(WORKSPACE, "rmsnorm").cases)
    for _ in range(2):
        assert "added-1.in" in judge("add", "rmsnorm", "-", stdin=INPUT).stdout
    assert re.search(rf"rmsnorm +{stored + 1} cases", judge("list").stdout)
    for name in ("sample-1", "../escape"):
        judge("add", "rmsnorm", "-", "--name", name, stdin=INPUT, status=2)
    judge("gen", "rmsnorm", "--family", "sample")
    assert re.search(r"rmsnorm +3 cases", judge("list").stdout)
    assert json.loads((tmp_path / "cases/rmsnorm/manifest.json").read_text())["format"] == 1


def test_a_sample_outranks_the_formula(judge, tmp_path):
    halve_workspace(tmp_path)
    statement = tmp_path / "references/halve.md"
    statement.write_text(statement.read_text().replace("-1.50", "1.50"))
    assert "disagrees with sample 1" in judge("gen", status=2).stderr


def test_show_prints_the_statement_and_its_samples(judge):
    shown = judge("show", "rmsnorm").stdout
    assert "Masked fused RMSNorm" in shown
    assert INPUT in shown
    assert "a sound float64 program" in shown and "never fails a solution" in shown


def inputs_by_family(problem, workspace=WORKSPACE):
    families = families_of(workspace, problem)
    return {name: list(generate(problem, each, 0, 20)) for name, each in families.items()}


@pytest.mark.parametrize("stored", ["format-1", "format-1-with-generator"])
def test_families_that_depend_on_no_bound_keep_their_bytes(tmp_path, stored):
    halve_workspace(tmp_path)
    problem = Workspace(tmp_path).problem("halve")
    made = inputs_by_family(problem, Workspace(tmp_path))
    cases = load_suite(WORKSPACE, None, ROOT / "tests/core" / stored).cases
    unsteered = [case for case in cases if case.entry.seed == 0 and "ties" not in case.family]
    assert unsteered
    for case in unsteered:
        assert write_case(problem, made[case.family][case.entry.index]) == case.input


def halving(*integers):
    return Problem(
        input=Text(Line(*integers), Line(Real("x", -9, 9, shape="m"))),
        formula=lambda case: {"y": case.x / 2},
        output=Text(Line(Fixed("y", 2))),
    )


@pytest.mark.parametrize(
    ("integers", "least", "most"),
    [
        ([Int("k", 1, 8), Int("m", "k", 100)], 1, 100),
        ([Int("k", 1, 50), Int("m", 1, "k")], 1, 50),
        ([Int("j", 1, 4), Int("k", "j", 30), Int("m", lambda k: 2 * k, lambda k: 3 * k)], 2, 90),
        ([Word("k", ["few", "many"]), Int("m", 1, lambda k: 10 + 60 * k)], 1, 70),
    ],
)
def test_a_size_reaches_both_ends_when_its_bounds_name_no_size(integers, least, most):
    sizes = {
        name: [case["x"].shape[0] for case in cases]
        for name, cases in inputs_by_family(halving(*integers)).items()
    }
    assert (sizes["smallest"], sizes["largest-m"], sizes["large-random"]) == ([least], [most], [most])
    assert max(sizes["random"]) > 13


def test_generate_up_to_holds_for_any_integer():
    counts = Int("steps", 1, 1000, generate_up_to=5), Int("each", 0, "steps", shape=2, generate_up_to=0)
    problem = halving(Int("m", 1, 4), *counts)
    drawn = islice(drawn_inputs(problem, 0), 20)
    cases = [*chain.from_iterable(inputs_by_family(problem).values()), *drawn]
    assert {case["steps"].tokens.item() for case in cases} == set("12345")
    assert not any(case["each"].nearest.any() for case in cases)


def test_a_family_that_gives_nothing_is_named(judge, tmp_path):
    whole_halves = HALVE.replace('Real("x"', 'Int("x"')
    write(tmp_path, {"references/halve.py": whole_halves.replace("formula=", 'ties="either", formula=')})
    assert (
        "No input could be made for: on-ties, near-ties, strained-ties." in judge("gen", "--effort", 0).stdout
    )


def test_steering_keeps_clear_of_the_problems_own_precision():
    real = Real("x", -4, 4, shape="n")
    problem = Problem(
        input=Text(Line(Int("n", 1, 60)), Line(real)),
        formula=lambda case: {"y": case.x / 3},
        output=Text(Line(Fixed("y", 2))),
        precision="float32",
    )
    family, radii = families_of(WORKSPACE, problem)["near-ties"], []
    for case in generate(problem, family, 1, 0):
        worked = Worked(problem, case)
        radii += list((0.5 - np.abs(worked.columns[0].rounded.offset)) / worked.allowance().reaches[0])
    assert sum(100 <= each < 300 for each in radii) >= 4


@pytest.mark.parametrize(("family", "values"), [("zeros", {0, 1}), ("at-the-bounds", {0, 1000})])
def test_arrays_of_integers_get_zeros_and_their_bounds_too(family, values):
    problem = Problem(
        input=Text(Line(Int("n", 20, 30)), Line(Int("count", 0, 1000, shape="n"))),
        formula=lambda case: {"total": case.count.sum()},
        output=Text(Line(Fixed("total", 0))),
    )
    cases = generate(problem, families_of(WORKSPACE, problem)[family], 0, 0)
    assert values in [set(case["count"].nearest) for case in cases]
