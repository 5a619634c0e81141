"""The manual's examples do as it says, its links resolve, and it stays short.

A fenced block after a paragraph such as "`gen.py`:" is a file. In a `console` or `pycon` block, the lines
after a command are an excerpt of what it prints, in which `...` stands for any text.
"""

import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from judge.mutants.mutant import FIXES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^(?:`([^`\n]+)`:\n\n)?(`{3,})(\w*)\n(.*?)^\2$", re.MULTILINE | re.DOTALL)
# Hunting mutants and shrinking would take most of the time, and have their own tests.
PRELUDE = """judge() {
    if [ "$1" = gen ]; then set -- "$@" --effort 0; fi
    if [ "$1" = run ]; then set -- "$@" --no-shrink; fi
    "$PYTHON" -m judge "$@"
}
"""


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [body for name, _, each, body in BLOCK.findall(read(page)) if each == language and not name]


def write_files(page, folder):
    for name, _, _, body in BLOCK.findall(read(page)):
        if name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(body, encoding="utf-8")


@cache
def run(command, folder):
    """A command that two pages show runs once."""
    env = os.environ | {"PYTHON": sys.executable}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=300)


def assert_prints(command, excerpt, folder):
    done = run(command, folder)
    printed = done.stdout + done.stderr
    assert done.returncode in ((0, 1) if excerpt else (0,)), printed
    remaining = iter(printed.splitlines())
    for line in excerpt:
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert any(re.fullmatch(pattern, each) for each in remaining), f"{line!r} is not in:\n{printed}"


def run_console(block, folder):
    examples = re.split(r"(?m)^\$ ", block)[1:]
    assert examples
    for example in examples:
        command, *excerpt = example.splitlines()
        assert_prints(("sh", "-c", PRELUDE + command), excerpt, folder)


def test_a_program_becomes_a_problem_as_the_readme_and_its_page_say(tmp_path):
    write_files(DOCS / "programs.md", tmp_path)
    run_console("".join(blocks(README, "console")), tmp_path)
    run_console("".join(blocks(DOCS / "programs.md", "console")), tmp_path)


def test_the_readme_tests_a_kernel(tmp_path):
    (block,) = blocks(README, "pycon")
    lines, prompts = block.splitlines(), (">>> ", "... ")
    script = "\n".join(line[4:] for line in lines if line.startswith(prompts))
    assert_prints((sys.executable, "-c", script), [x for x in lines if not x.startswith(prompts)], tmp_path)


def test_the_range_derived_by_hand_is_the_judges(tmp_path):
    write_files(DOCS / "verdicts.md", tmp_path)
    run_console("".join(blocks(DOCS / "verdicts.md", "console")), tmp_path)


def prose(page):
    return BLOCK.sub("", read(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path.name}#{anchor}"


def test_the_readme_links_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {path for path, _ in links(README)}


def test_every_kind_of_mutant_is_listed():
    assert not [name for name in FIXES if f"`{name}`" not in read(DOCS / "diagnoses.md")]


def test_the_manual_stays_under_17500_words():
    assert sum(len(read(page).split()) for page in PAGES) < 17_500
