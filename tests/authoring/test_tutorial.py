import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.slow

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"
# A fenced block, with the name of its file if the paragraph before it is just that.
BLOCK = re.compile(r"^(?:`([^`\n]+)`:\n\n)?(`{3,})(\w+)\n(.*?)^\2$", re.MULTILINE | re.DOTALL)


def test_the_tutorial_works_as_written(tmp_path):
    prelude = 'judge() { [ "$1" = gen ] && set -- "$@" --effort 0; "$PYTHON" -m judge "$@"; }\n'
    printed = ""
    for name, _, language, body in BLOCK.findall(TUTORIAL.read_text(encoding="utf-8")):
        if name:
            assert (tmp_path / name).exists(), "each file replaces one that `judge new` wrote"
            (tmp_path / name).write_text(body, encoding="utf-8")
        elif language == "sh":
            done = subprocess.run(
                ["sh", "-ec", prelude + body],
                cwd=tmp_path,
                env=os.environ | {"PYTHON": sys.executable},
                capture_output=True,
                text=True,
                timeout=500,
            )
            printed = done.stdout
            assert done.returncode == 0, body + printed + done.stderr
        else:
            assert language == "text"
            assert all(line in printed for line in body.splitlines()), printed
    checked = {case.get("name") for case in ElementTree.parse(tmp_path / "verify.xml").iter("testcase")}
    assert any("eps_outside_root" in name for name in checked)
