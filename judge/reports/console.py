"""Lines, tables and progress. A bar appears only on a terminal, so piped output is plain."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from judge.text import harmless, one_line

_LOG_SECONDS = 3


def say(text: str) -> None:
    print(harmless(text), flush=True)


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


@contextmanager
def progress(
    title: str, *, after_seconds: float = 0.3, is_logged: bool = False
) -> Iterator[Callable[..., None]]:
    """Yield a function of (done, total, note) that moves a bar.

    The bar appears once the work drags on, and vanishes at the end. Without a total it only pulses. Off a
    terminal there is none, but work that `is_logged` writes a line now and then.
    """
    is_terminal = sys.stderr.isatty()
    if not is_terminal and not is_logged:
        yield lambda *_: None
        return
    state: dict[str, Any] = {"total": None, "note": ""}
    ended = threading.Event()

    def show() -> None:
        if is_terminal and not ended.wait(after_seconds):
            _show_bar(title, state, ended)
        while not ended.wait(_LOG_SECONDS):
            warn(f"{one_line(title)}: {state['note'] or 'starting'}")

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield lambda done, total, note="": state.update(
            completed=done, total=total, note=f"{done}/{total} {one_line(note)}"
        )
    finally:
        ended.set()
        thread.join()


def _show_bar(title: str, state: dict[str, Any], ended: threading.Event) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(24),
        TextColumn("{task.fields[note]}", markup=False),
    )
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(one_line(title), **state)
        while not ended.wait(0.1):
            bar.update(task, **state)
