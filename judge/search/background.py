"""Arithmetic on threads that can be left behind, since a huge input may take seconds."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def in_background(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    threading.Thread(target=_fulfil, args=(future, work), daemon=True).start()
    return future


def repeated_ahead(work: Callable[[], T], lead: int) -> Generator[Future[T], None, None]:
    """One thread calls `work` again and again, at most `lead` times ahead of the reader, until closed."""
    orders: SimpleQueue[Future[T] | None] = SimpleQueue()
    unread: deque[Future[T]] = deque()

    def serve() -> None:
        while future := orders.get():
            _fulfil(future, work)

    in_background(serve)
    try:
        while True:
            while len(unread) <= lead:
                unread.append(Future())
                orders.put(unread[-1])
            yield unread.popleft()
    finally:
        for future in unread:
            future.cancel()
        orders.put(None)
