"""Each case's result, kept as it arrives, so that a run can be resumed."""

import fcntl
import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from judge.cachedir import cache_directory
from judge.comparison.compare import Mismatch
from judge.errors import JudgeFault
from judge.grading.results import CaseResult
from judge.waits import waiting_for

KEPT_SECONDS = 14 * 24 * 3600
# To run such a case again on resuming costs about as much as to keep its output.
_MAX_OUTPUT = 4 << 20
_SCHEMA = """
CREATE TABLE IF NOT EXISTS results (
    run TEXT, question TEXT, at REAL, result BLOB, PRIMARY KEY (run, question)
);
CREATE INDEX IF NOT EXISTS by_age ON results (at);
"""


class Journal:
    """Safe to share between threads, and with other processes."""

    def __init__(self) -> None:
        self._path = cache_directory() / "results-1.sqlite"
        self._lock = threading.Lock()
        with (
            waiting_for(f"another judge, which is using {self._path}", after_seconds=3),
            self._access(),
            open(self._path.with_suffix(".lock"), "w") as turn,
        ):
            # SQLite's own waiting does not cover two processes that both switch to WAL.
            fcntl.flock(turn, fcntl.LOCK_EX)
            self._database = sqlite3.connect(
                self._path, timeout=60, isolation_level=None, check_same_thread=False
            )
            # Without a sync for each row, a killed judge loses nothing, and a power cut only the last rows.
            self._database.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; {_SCHEMA}")
            self._database.execute("DELETE FROM results WHERE at < ?", [time.time() - KEPT_SECONDS])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._access():
            self._database.close()

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            raise JudgeFault(
                f"cannot keep results in {self._path}: {error}. If the disk is full, make room and go on "
                "with --resume. If the file is damaged, delete it."
            ) from None

    def keep(self, run: str, ready: str, result: CaseResult) -> None:
        if len(result.output or "") > _MAX_OUTPUT:
            result = replace(result, output=None, output_dropped=True)
        plain = vars(result) | {"mismatch": result.mismatch and vars(result.mismatch)}
        row = [run, ready, time.time(), zlib.compress(json.dumps(plain).encode(), 1)]
        with self._access():
            self._database.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", row)

    def recall(self, run: str) -> dict[str, CaseResult]:
        with self._access():
            rows = self._database.execute(
                "SELECT question, result FROM results WHERE run = ?", [run]
            ).fetchall()
        return {ready: _result(blob) for ready, blob in rows}


def _result(blob: bytes) -> CaseResult:
    plain = json.loads(zlib.decompress(blob))
    if wrong := plain["mismatch"]:
        plain["mismatch"] = Mismatch(**wrong | {"accepted": wrong["accepted"] and tuple(wrong["accepted"])})
    return CaseResult(**plain)
