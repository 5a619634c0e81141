"""The one traced run of this process: its settings, and what it has found so far."""

import json
import math
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict, replace
from typing import NoReturn

from judge.numerics.precisions import BOUNDED_TYPES, FLOAT64
from judge.tracing.messages import BRANCH, SEPARATOR, SIDES, Report, Request

# A radius of more roundings than this may be one that the bound of the whole computation shrinks.
_LOOSE_ROUNDINGS = 1 << 12
_LEAST_ADDITIONS = 24
_WORTH_A_FORK = 5000
# A fork may take this much longer than the run did up to it.
_GRACE_SECONDS = 0.5


class TracedRun:
    def __init__(self) -> None:
        self.additions = 0  # of single cells
        self._in_arrays = 0  # of those
        self.work = 0  # that of all else
        self.fault_place = ""  # the first step at which a sound program may crash or overflow
        self.tested: set[tuple[float, float]] = set()  # the size and radius of each closely compared number
        self.drawn = 0  # the place in the pool of deviates
        self.means: set[float] = set()  # those that came out exact
        self.rounds_explicitly = False
        self.folder = ""  # of the author's files
        self.output = 1
        self.started = 0.0
        self.report = Report()
        self.configure(Request(""))

    def configure(self, request: Request) -> None:
        self.request, self.whole = request, request.whole
        self.is_exact = request.precision == "exact"
        self.float_type = BOUNDED_TYPES.get(request.precision, FLOAT64)
        self.unit, self.tiny = self.float_type.unit, self.float_type.tiny
        self.exact_below = 2.0**self.float_type.bits
        self.largest_exponent = -math.log(self.tiny) - 1
        # While a radius is below this, its value is far from overflowing.
        self.safe_radius = self.float_type.largest * self.unit / 16

    @property
    def total_work(self) -> int:
        return self.work + 3 * (self.additions - self._in_arrays) + self._in_arrays // 16

    def count_array_additions(self, count: int) -> None:
        self.additions += count
        self._in_arrays += count

    def place(self) -> str:
        """The author's line that is running."""
        frame = sys._getframe()
        while frame.f_back and not frame.f_code.co_filename.startswith(self.folder):
            frame = frame.f_back
        return f"{frame.f_code.co_filename.removeprefix(self.folder)}, line {frame.f_lineno}"

    def make_advisory(self, reason: str) -> None:
        self.report.advisory = self.report.advisory or f"{reason} at {self.place()}"

    def lose_track(self, reason: str) -> None:
        self.report.lost = self.report.lost or f"{reason} at {self.place()}"

    def heed_fault(self) -> None:
        """A number that nothing bounds is in use, and a fault may be the cause."""
        if self.fault_place and not self.report.advisory:
            self.report.advisory = f"a sound program may crash or overflow at {self.fault_place}"

    def want_sharp(self, radius: float, size: float) -> None:
        """A radius is about to cost sharpness. If it may only be loose, start again with the better bound."""
        is_loose = not radius <= _LOOSE_ROUNDINGS * self.unit * size
        if is_loose and not self.whole and self.additions > _LEAST_ADDITIONS:
            self.report.needs_whole = True
            self.finish()

    def show_sides(self) -> None:
        """Let a fork print each end of the ranges from here on, which saves the judge two replays."""
        is_alone = self.started and threading.active_count() == 1
        if not is_alone or self.request.side or self.total_work < _WORTH_A_FORK:
            return
        with suppress(OSError):  # the judge replays whichever side is missing
            place, forked = os.lseek(0, 0, os.SEEK_CUR), time.perf_counter()
            try:
                for side in SIDES:
                    os.write(self.output, BRANCH)
                    if not (fork := os.fork()):
                        self.request = replace(self.request, side=side)
                        signal.setitimer(signal.ITIMER_PROF, forked - self.started + _GRACE_SECONDS)
                        return
                    os.waitpid(fork, 0)
                    os.lseek(0, place, os.SEEK_SET)
            finally:
                if not self.request.side:
                    os.write(self.output, BRANCH)
                    self.started += time.perf_counter() - forked

    def refuse(self, what: str) -> NoReturn:
        """Not an exception, which the program might catch."""
        self.report.refusal = f"{self.place()}: {what}"
        self.finish()

    def finish(self) -> NoReturn:
        for stream in (sys.stdout, sys.__stdout__):
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        self.report.work = self.total_work
        self.report.seconds = time.perf_counter() - self.started
        with open(self.output, "ab") as file:
            file.write(SEPARATOR + json.dumps(asdict(self.report)).encode())
        os._exit(0)


run = TracedRun()
