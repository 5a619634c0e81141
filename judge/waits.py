"""A wait that drags on says why."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from judge.text import one_line


@contextmanager
def waiting_for(what: str, after_seconds: float = 1) -> Iterator[None]:
    def say_why() -> None:
        print(f"judge: waiting for {one_line(what)}.", file=sys.stderr, flush=True)

    timer = threading.Timer(after_seconds, say_why)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
