"""The files of the two validators."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from judge.comparison.expected import Expected
from judge.export.carried.check_output import RANGES, key_of
from judge.export.declaration import Declaration

Files = dict[str, bytes]

_PACKAGE = Path(__file__).parent.parent
_FUTURE = "from __future__ import annotations\n"
# Each tool has its own way to pick a folder's main source, but all of them obey these two scripts.
_SCRIPTS = {
    "build": b"#!/bin/sh\n# There is nothing to compile.\n",
    "run": b'#!/bin/sh\nexec "$(command -v python3 || command -v pypy3)" -B "$(dirname "$0")/main.py" "$@"\n',
}


def _carry(relative: str) -> bytes:
    """One of our modules, as it must read to stand beside its siblings and run on Python 3.9."""
    source = (_PACKAGE / relative).read_text(encoding="utf-8")
    source = re.sub(r",\s*strict=(True|False)", "", re.sub(r"from judge\.(comparison\.)?", "from ", source))
    if _FUTURE not in source:
        source = re.sub(r"(?m)^(?=import |from \S+ import )", _FUTURE + "\n", source, count=1)
    return source.encode()


def with_scripts(validator: Files) -> Files:
    return validator | _SCRIPTS


def output_validator(cases: Iterable[tuple[bytes, Expected]]) -> Files:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as ranges:
        for stdin, expected in cases:
            # A bare ZipInfo has a fixed date, so that exporting twice gives the same bytes.
            ranges.writestr(zipfile.ZipInfo(key_of(stdin)), expected.to_json(), zipfile.ZIP_DEFLATED)
    return {
        "main.py": _carry("export/carried/check_output.py"),
        "compare.py": _carry("comparison/compare.py"),
        "outline.py": _carry("comparison/outline.py"),
        "expected.py": _carry("comparison/expected.py"),
        "spelling.py": _carry("spelling.py"),
        RANGES: archive.getvalue(),
    }


def input_validator(declaration: Declaration) -> Files:
    files = {
        "main.py": _carry("export/carried/check_input.py"),
        "declaration.py": declaration.source.encode(),
    }
    if declaration.unchecked:
        rules = "".join(f"- {rule}\n" for rule in declaration.unchecked)
        note = f"This validator does not check:\n\n{rules}\nThe exported cases have passed these rules too.\n"
        files["README.md"] = note.encode()
    return files
