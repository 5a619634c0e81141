"""Start a program without copying the helper, which would double the cost of a small case."""

from __future__ import annotations

import _thread
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .wire import Request


def spawn(request: Request, streams: tuple[int, int, int]) -> int:
    actions: list[tuple[int, ...]] = [(os.POSIX_SPAWN_DUP2, old, new) for new, old in enumerate(streams)]
    actions += [(os.POSIX_SPAWN_CLOSE, old) for old in streams]
    argv, environment = request["argv"], request["environment"]
    try:
        return os.posix_spawn(argv[0], argv, environment, file_actions=actions, setsid=True)
    except NotImplementedError:  # Python was built against an old C library
        return os.posix_spawn(argv[0], argv, environment, file_actions=actions, setpgroup=0)


class ConfinedThread:
    """Landlock, seccomp and capabilities belong to a thread, and pass to the processes that it starts.

    So one thread gives them up for good and does all the spawning, while the main one stays free to watch
    and to clean up.
    """

    def __init__(self, confine: Callable[[], None]) -> None:
        self._asked, self._answered = _thread.allocate_lock(), _thread.allocate_lock()
        self._asked.acquire()
        self._answered.acquire()
        self._result: int | Exception | None = None
        _thread.start_new_thread(self._serve, ())
        self._call(confine)

    def spawn(self, request: Request, streams: tuple[int, int, int]) -> int:
        pid = self._call(lambda: spawn(request, streams))
        assert pid is not None
        return pid

    def _call(self, task: Callable[[], int | None]) -> int | None:
        self._task = task
        self._asked.release()
        self._answered.acquire()
        if isinstance(self._result, Exception):
            raise self._result
        return self._result

    def _serve(self) -> None:
        while self._asked.acquire():
            try:
                self._result = self._task()
            except Exception as error:
                self._result = error
            self._answered.release()
