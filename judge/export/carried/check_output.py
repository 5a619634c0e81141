"""Judges an output by the accepted ranges that `judge export` stored in ranges.zip.

    main.py INPUT ANSWER FEEDBACK_DIR < OUTPUT     exits 42 if the output is right, and 43 if not
    main.py --oj INPUT OUTPUT ANSWER               exits 0 if the output is right, and 1 if not

Status 2 says that the output could not be judged.
"""

from __future__ import annotations

import os
import sys

RANGES = "ranges.zip"


def key_of(content: bytes) -> str:
    """Tools rename test files, and git may change their line ends, so an input is known by its words."""
    import hashlib

    return hashlib.sha256(b"\n".join(b" ".join(line.split()) for line in content.splitlines())).hexdigest()


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _complaint(input_path: str, answer_path: str, output: bytes) -> str | None:
    # Most outputs are the answer itself, and the imports below take longer than all the rest.
    if output == _read(answer_path):
        return None
    import zipfile

    from judge.comparison.compare import compare
    from judge.comparison.expected import Expected

    with zipfile.ZipFile(os.path.join(os.path.dirname(os.path.abspath(__file__)), RANGES)) as ranges:
        key = key_of(_read(input_path))
        if key not in ranges.namelist():
            raise LookupError(
                f"{input_path} has no stored ranges: keep it with `judge add`, and export again"
            )
        expected = Expected.from_json(ranges.read(key).decode())
    result = compare(expected, output.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    wrong = result.mismatch
    if wrong is None or result.verdict == "NV":  # other judges know no third outcome
        return None
    wanted = " to ".join(wrong.accepted) if wrong.accepted else wrong.answer
    return f"{result.verdict}, {wrong.place}: {wrong.message} (got {wrong.got!a}, expected {wanted!a})"


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--oj"] and len(arguments) == 4:
        complaint = _complaint(arguments[1], arguments[3], _read(arguments[2]))
        print(complaint or "AC")
        return 1 if complaint else 0
    if len(arguments) < 3 or arguments[0] == "--oj":
        raise LookupError(__doc__)
    complaint = _complaint(arguments[0], arguments[1], sys.stdin.buffer.read())
    if complaint:
        with open(os.path.join(arguments[2], "judgemessage.txt"), "w", encoding="utf-8") as feedback:
            print(complaint, file=feedback)
    return 43 if complaint else 42


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (LookupError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
