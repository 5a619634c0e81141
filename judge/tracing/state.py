"""The one traced run of this process: its settings, and what it has found so far."""

import json
import os
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from typing import NoReturn

from judge.numerics.precisions import BOUNDED_TYPES, FLOAT64
from judge.tracing.messages import SEPARATOR, Report, Request

# A radius of more roundings than this may be one that the bound of the whole computation shrinks.
_LOOSE_ROUNDINGS = 1 << 12
_LEAST_ADDITIONS = 24


class Run:
    def __init__(self) -> None:
        self.additions = 0  # of single cells
        self.work = 0  # that of all else
        self.fault_place = ""  # the first step at which a sound program may crash or overflow
        self.drawn = 0  # the place in the pool of deviates
        self.divides_like_numpy = False
        self.rounds_explicitly = False
        self.folder = ""  # of the author's files
        self.output = 1
        self.started = 0.0
        self.report = Report()
        self.configure(Request(""))

    def configure(self, request: Request) -> None:
        self.request, self.whole = request, request.whole
        self.float_type = BOUNDED_TYPES.get(request.precision, FLOAT64)
        self.unit, self.tiny = self.float_type.unit, self.float_type.tiny
        self.exact_below = 2.0**self.float_type.bits
        # While a radius is below this, its value is far from overflowing.
        self.safe_radius = self.float_type.largest * self.unit / 16

    def place(self) -> str:
        """The author's line that is running."""
        frame = sys._getframe()
        while frame.f_back and not frame.f_code.co_filename.startswith(self.folder):
            frame = frame.f_back
        return f"{frame.f_code.co_filename.removeprefix(self.folder)}, line {frame.f_lineno}"

    def make_advisory(self, reason: str) -> None:
        self.report.advisory = self.report.advisory or f"{reason} at {self.place()}"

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

    def refuse(self, what: str) -> NoReturn:
        """Not an exception, which the program might catch."""
        self.report.refusal = f"{self.place()}: {what}"
        self.finish()

    def finish(self) -> NoReturn:
        for stream in (sys.stdout, sys.__stdout__):
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        self.report.work = self.work + self.additions // 16
        self.report.seconds = time.perf_counter() - self.started
        with open(self.output, "ab") as file:
            file.write(SEPARATOR + json.dumps(asdict(self.report)).encode())
        os._exit(0)


run = Run()
