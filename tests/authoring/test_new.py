import pytest


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_new_problem_verifies_without_its_generator(judge, tmp_path):
    # The tutorial's test verifies one that has it.
    said = judge("new", "My-op_2").stdout
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(written) == 5
    assert all(str(path.relative_to(tmp_path)) in said for path in written)
    (tmp_path / "generators/My-op_2.py").unlink()
    judge("gen", "My-op_2", "--effort", 0.1)
    assert "1 right solution" in judge("verify", "My-op_2").stdout


@pytest.mark.parametrize(
    ("name", "message"),
    [("../up", "cannot name"), ("RMSNorm", "named rmsnorm")],
)
def test_bad_and_taken_names_are_refused(name, message, judge, tmp_path):
    assert message in judge("new", name, status=2).stderr
    assert not files_in(tmp_path)


@pytest.mark.parametrize("obstacle", ["generators/op.py", "cases/op/a.in", "solutions"])
def test_nothing_is_overwritten_or_left_behind(obstacle, judge, tmp_path):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_text("mine")
    before = files_in(tmp_path)
    assert obstacle.removesuffix("/a.in") in judge("new", "op", status=2).stderr
    assert files_in(tmp_path) == before
