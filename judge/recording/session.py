"""The recording that is under way in a generator's process."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import lru_cache, wraps
from types import CodeType
from typing import Any

from judge.recording.recorder import Recorder

# A helper function serves several callers, and each is a place of its own.
_CALLERS = 3
# Plain runs go this many standard deviations out, so a forced draw may too.
NORMAL_REACH = 3
BELOW_ONE = 1 - 2**-53


class Session:
    recorder = Recorder()
    folder = ""  # of the generator's files
    is_inside = False  # one of the library's functions, whose own draws are no concern


@lru_cache(maxsize=4096)
def _call_at(code: CodeType, offset: int) -> int:
    """Once Python 3.11 has warmed up, it makes a call from an earlier instruction with the same position."""
    if not hasattr(code, "co_positions"):
        return offset
    positions = list(code.co_positions())
    return positions.index(positions[offset // 2])


def _site() -> str:
    frame: Any = sys._getframe(2)
    places: list[str] = []
    while frame and len(places) < _CALLERS:
        if frame.f_code.co_filename.startswith(Session.folder):
            places.append(f"{frame.f_lineno}.{_call_at(frame.f_code, frame.f_lasti)}")
        frame = frame.f_back
    return " ".join(places)


def recorded(native: Callable[..., Any], rule: Callable[..., Any] | None) -> Callable[..., Any]:
    """`rule` gets the place, the native function and the arguments. Without one, the draw is never forced.

    Each rule makes the native draw first, so that a run with nothing forced is the generator's own.
    """

    @wraps(native)
    def function(*args: Any, **options: Any) -> Any:
        if Session.is_inside:
            return native(*args, **options)
        site, Session.is_inside = _site(), True
        try:
            return rule(site, native, *args, **options) if rule else native(*args, **options)
        finally:
            Session.is_inside = False

    return function
