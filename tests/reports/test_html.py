"""The HTML report: its content and size, and the page as a browser shows it."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from judge.comparison.compare import Mismatch
from judge.comparison.tolerance import Tolerance, compare_tokens
from judge.grading.results import CaseResult, Diagnosis, Failure, SolutionResult
from judge.reports.heat_map import heat_map
from judge.reports.html import write_html
from judge.reports.side_by_side import side_by_side

SOLUTIONS = Path(__file__).parents[2] / "solutions/rmsnorm"
MARKUP = '</pre></td><img src=x><b id="mine">\'&amp;\x1b\u202e'
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --allow-file-access-from-files --virtual-time-budget=5000"
)
# The report allows no script, so a page around it does the asking.
INSPECTOR = """<!doctype html><iframe src="report.html#s0" width="420" onload="setTimeout(() => {
  const page = this.contentDocument, style = this.contentWindow.getComputedStyle(page.body);
  result.textContent = JSON.stringify({
    foreign: page.querySelectorAll('img, script, #mine').length,
    opened: [...page.querySelectorAll('details.solution')].map(each => each.open),
    marked: [...page.querySelectorAll('.output mark')].map(each => each.textContent),
    text: page.body.innerText,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    colours: [style.color, style.backgroundColor],
  });
}, 500)"></iframe><pre id="result"></pre>"""


def case(name="c", family="f", verdict="AC", **more):
    measures = {"cpu_seconds": 0.01, "memory_mb": 8.0, "advisory": False}
    return CaseResult(name=name, family=family, verdict=verdict, **measures, **more)


def failure(answer, output):
    comparison = compare_tokens(answer, output, Tolerance())
    result = case(verdict="WA", mismatch=comparison.mismatch, detail="wrong value")
    return Failure(
        result=result, input=answer, answer=answer, output=output, wrong_words=comparison.wrong_words
    )


def solution(name, cases, failure=None, **more):
    verdict = next((each.verdict for each in cases if each.verdict != "AC"), "AC")
    fields = {"verdict": verdict, "cases": tuple(cases), "total": len(cases), "failure": failure} | more
    return SolutionResult(path=Path(name), problem="p", **fields)


def marked(failure):
    rows = side_by_side(failure)
    return [[piece.text for row in rows for piece in row[side] if piece.marked] for side in (1, 2)]


@pytest.fixture
def page(tmp_path):
    def write(*results):
        write_html(tmp_path / "report.html", results)
        return (tmp_path / "report.html").read_text()

    return write


def test_a_run_writes_a_page_that_stands_alone(judge, tmp_path):
    flags = ["--case", "sample", "--case", "poisoned-padding", "--html", "out/a.html", "--no-shrink"]
    judge("run", SOLUTIONS / "wrong/divide_by_n.py", *flags, status=1)
    text = (tmp_path / "out/a.html").read_text()
    for part in (
        "poisoned-padding <b>2 of 2 fail",
        "<mark>",
        "<svg",
        "--case poisoned",
        "<td>sample-2<td>AC",
    ):
        assert part in text
    assert not re.search(r"https?:|<script|src=|url\(|@import", text)


def test_only_wrong_cells_are_marked_wherever_the_output_breaks_its_lines():
    wrong = replace(
        failure("1 2 | 3\n4 5 | 6\n", "1 2.001 |\n3 4 7 | 6\n"), wrong_words=(4,), word_pattern=r"[^\s|]+"
    )
    assert marked(wrong) == [["5"], ["7"]]
    assert heat_map(wrong).paths[-1] == "M1 1h1v1h-1z"


def test_json_keys_in_another_order_are_paired_by_name():
    wrong = failure('{"a": [1], "b": [2]}\n', '{"b": [9], "a": [1]}\n')
    assert marked(replace(wrong, wrong_words=(3,), word_pattern=r'[^\s{}\[\]":,]+')) == [["2"], ["9"]]


@pytest.mark.parametrize(
    ("output", "line", "shown"),
    [
        ("1 2\n", 2, ["3·4", "(no such line)"]),
        ("1 2\n3  4\n", 2, ["3·4", "3··4"]),
        ("", 1, ["1·2", "(no such line)"]),
    ],
)
def test_unpaired_outputs_are_shown_by_lines(output, line, shown):
    result = case(verdict="WA", mismatch=Mismatch("missing", "", line))
    wrong = Failure(result=result, input="", answer="1 2\n3 4\n", output=output)
    assert marked(wrong) == [[each] for each in shown]


@pytest.mark.parametrize(("lines", "width"), [(300, 700), (1, 200_000), (50_000, 1)])
def test_one_wrong_cell_shows_in_a_huge_output(page, lines, width):
    answer = (" ".join(["1.00"] * width) + "\n") * lines
    wrong = failure(answer, answer[:-5] + "7.77\n")
    text = page(solution("a.py", [wrong.result], wrong))
    assert len(text) < 30_000
    assert "<mark>7.77</mark>" in text
    grid = heat_map(wrong)
    assert "".join(grid.paths[1:]) == f"M{grid.columns - 1} {grid.rows - 1}h1v1h-1z"


@pytest.mark.parametrize("word", ["<" * 50 + " ", "x" * 100, "\n\0"], ids=["cells", "one word", "lines"])
def test_floods_leave_the_page_small(page, word):
    wrong = failure("1 " * 20_000, word * 20_000)
    wrong = replace(wrong, result=replace(wrong.result, stderr=word * 20_000))
    cases = [case(f"c{number}") for number in range(5000)]
    text = page(solution("a.py", [*cases, wrong.result], wrong, build_message=word * 20_000))
    assert len(text) < 250_000
    assert "<tr class=bad>" in text


def test_a_batch_shows_which_families_catch_which_solutions(page):
    ties, signs = case(family="ties", verdict="WA"), case(family="signs", verdict="WA")
    text = page(
        solution("right.py", [case(family="ties"), case(family="signs")]),
        solution("one.py", [ties, ties, case(family="signs")], diagnoses=(Diagnosis("ties-to-even", "s"),)),
        solution("both.py", [ties, signs]),
        solution("cut.py", [case(family="ties")], verdict=None),
    )
    rows = [re.sub(r"<(?!td)[^>]*>", " ", row).split() for row in re.findall(r"<tr><th.*", text)[:7]]
    assert [" ".join(row) for row in rows] == [
        "Solution Diagnosis ties signs",
        "WA one.py ties-to-even<td class=f>2<td class=p>",
        "WA both.py <td class=f>1<td class=f>1",
        "-- cut.py <td class=p><td>",
        "AC right.py <td class=p><td class=p>",
        "Solutions caught<td>2<td>1",
        "By this family alone<td>1<td>",
    ]


def test_a_big_batch_names_every_solution_and_details_the_rare_failure(page):
    wrong, crash = failure("1\n", "2\n"), case(verdict="RE", detail="a rare crash")
    many = [solution(f"s{number}.py", [wrong.result], wrong) for number in range(3000)]
    text = page(*many, solution("last.py", [crash]))
    assert len(text) < 300_000
    assert len(set(re.findall(r"s\d+\.py", text))) == 3000
    assert "a rare crash" in text
    assert sorted(re.findall(r'href="#(\w+)"', text)) == sorted(re.findall(r' id="(\w+)"', text))


def test_an_interrupted_batch_may_have_no_result(page):
    assert "0 of 0 solutions" in page()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_in_a_browser_text_stays_text(page, tmp_path, dark):
    wrong = failure("1 2\n", "1 <img/src=x>\n")
    result = replace(wrong.result, name=MARKUP, family=MARKUP, detail=MARKUP, stderr=MARKUP)
    texts = dict.fromkeys(("about", "input", "reproduce"), MARKUP)
    wrong = replace(wrong, result=result, explanation=(MARKUP,), **texts)
    findings = {"diagnoses": (Diagnosis(MARKUP, MARKUP, MARKUP),), "build_message": MARKUP}
    page(solution(MARKUP + "\udcff", [result], wrong, shrunk=wrong, **findings), solution("b.py", [case()]))
    (tmp_path / "inspector.html").write_text(INSPECTOR)
    flags = [*CHROMIUM_FLAGS.split(), f"--blink-settings=preferredColorScheme={int(not dark)}"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", *["--no-sandbox"] * (os.geteuid() == 0)]
    command = [CHROMIUM, *flags, "--dump-dom", (tmp_path / "inspector.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=200, check=True).stdout
    seen = json.loads(html.unescape(re.search(r'<pre id="result">(.*)</pre>', dom)[1]))
    assert seen["foreign"] == 0
    assert seen["text"].count(MARKUP[:-2] + r"\x1b\u202e") >= 20
    assert seen["marked"] == ["<img/src=x>"] * 2
    assert seen["opened"] == [True, False], "a link opens its solution"
    assert seen["overflow"] == 0
    ink, paper = (sum(map(int, re.findall(r"\d+", colour))) for colour in seen["colours"])
    assert (ink - paper if dark else paper - ink) > 500
