"""Fuzz the parsers with atheris, outside CI: python tests/fuzz/fuzz_parsers.py TARGET [SECONDS]

A parser may refuse its text in the one documented way. Anything else that it raises is a finding.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["judge"]):
    import judge
    from judge.comparison.compare import compare
    from judge.comparison.tolerance import Tolerance, compare_tokens
    from judge.files import decode
    from judge.grading.range_cache import work_out
    from judge.problems.input_reader import read_case
    from judge.problems.input_writer import write_case
    from judge.problems.statement import statement_of
    from judge.problems.workspace import Workspace
    from judge.suites.manifest import parse_manifest

ROOT = Path(__file__).parents[2]
WORKSPACE = Workspace(ROOT)


def with_input(layout):
    return judge.Problem(
        input=layout, formula=lambda case: {"y": case.x}, output=judge.Json(judge.Fixed("y", 2))
    )


SIZES = [judge.Int("m", 1, 4), judge.Int("n", 0, 4)]
WORD, MATRIX = judge.Word("w", ["a", "b"]), judge.Real("x", -9, 9, shape=("m", "n"))
ROWS = {"repeat": "m", "separator": ", "}
ROW = judge.Real("x", -9, 9, shape="n")
SAMPLES = [
    (WORKSPACE.problem(name), statement_of(WORKSPACE, name).samples[0].input) for name in WORKSPACE.names()
]
SAMPLES += [
    (with_input(judge.Literal(WORD, MATRIX, implied=SIZES)), "{'w': 'a', 'x': [[1, -2.5], (3, 4e0)]}"),
    (with_input(judge.Json(WORD, MATRIX, implied=SIZES, layout="lines")), '"a"\n[[1, 2]]'),
    (with_input(judge.Text(judge.Line(ROW, **ROWS), judge.Line(WORD), implied=SIZES)), "1, 2\n3, 4\na"),
    (with_input(judge.Text(judge.Line(ROW, **ROWS, row_separator=";"), implied=SIZES)), "1,2;3,4"),
]
EXPECTED = [work_out(problem, text, "float64").expected for problem, text in SAMPLES]


def inputs(choice, text):
    problem = SAMPLES[choice][0]
    try:
        clean = write_case(problem, read_case(problem, text))
    except judge.InputError:
        return
    assert write_case(problem, read_case(problem, clean)) == clean


def outputs(choice, text):
    expected = EXPECTED[choice]
    if compare(expected, text).verdict == "AC":
        assert len(expected.split(text.removeprefix("\ufeff"))) == expected.word_count
    compare_tokens(expected.answer, text, Tolerance(0.1, 0.1))


def manifests(_, text):
    manifest = None
    with suppress(ValueError):
        manifest = parse_manifest(text)
    assert manifest is None or parse_manifest(manifest.to_json()) == manifest


SEEDS = {
    inputs: [text for _, text in SAMPLES],
    outputs: [each.answer for each in EXPECTED],
    manifests: [(ROOT / "tests/core/format-1/manifest.json").read_text()],
}

if __name__ == "__main__":
    target = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[target]):
            Path(corpus, str(number)).write_bytes(bytes([number]) + seed.encode())
        limits = [
            f"-max_total_time={[*sys.argv, 60][2]}",
            "-timeout=5",
            "-rss_limit_mb=1024",
            "-max_len=4096",
        ]
        atheris.Setup(
            [sys.argv[0], corpus, *limits],
            lambda data: data and target(data[0] % len(SAMPLES), decode(data[1:])),
        )
        atheris.Fuzz()
