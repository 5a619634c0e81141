"""Standard streams that never cut the work short: a report is written also when nobody reads the terminal."""

import io
import os
import sys
from typing import Any


class _Outlet(io.FileIO):
    """Drops what it cannot write, and remembers why."""

    error: OSError | None = None

    def write(self, data: Any, /) -> int:
        if self.error is None:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
        return len(data)


def secure_streams() -> None:
    # A closed stream's number would go to the next file that is opened.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    for number, name in ((1, "stdout"), (2, "stderr")):
        stream = io.TextIOWrapper(
            io.BufferedWriter(_Outlet(number, "w", closefd=False)),
            encoding=getattr(getattr(sys, name), "encoding", None),
            errors="backslashreplace",
            line_buffering=True,
        )
        setattr(sys, name, stream)


def stdout_error() -> OSError | None:
    """Why standard output takes no more, if it does not."""
    sys.stdout.flush()
    return getattr(getattr(sys.stdout.buffer, "raw", None), "error", None)
