"""The helper's main loop.

Theory of operation. The judge is large, has threads and holds the answers, so it never forks a solution
itself. For each program, a runner starts this small process and keeps it for all of the cases:

1. It builds the sandbox once. With namespaces it becomes process 1 of a world that holds only the program's
   files. Without them it prepares a Landlock ruleset and a system call filter for its children.
2. For each case it receives two open files, stdin and stdout, and spawns the program on them. For a warm
   Python start it forks instead, and the child gives up its privileges and becomes the program. Files cannot
   deadlock or break as pipes do. Only stderr is a pipe, so that a flood of it can be dropped without harm.
3. It samples the child's whole family for CPU time and memory, ends whatever is left when the first
   process ends, empties the scratch folder and reports plain facts. The judge turns them into a status.

The socket is also the lifeline: when it closes, because the judge aborts or was killed, the helper ends
the run, cleans up and exits. The helper has a session of its own, which a terminal's Ctrl-C never reaches.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found, unused-ignore]
import _socket
import gc
import os
import resource
import sys

from . import scratch, wire
from .call_files import make_files, read_feedback
from .sandbox import Sandbox
from .warm import WarmStart
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wire import Request, Setup

COULD_NOT_START = 127
# The helper opens few descriptors, and gets the lowest free numbers.
DESCRIPTORS_IN_USE = 256


def serve(descriptor: int, modules_at_start: set[str]) -> WarmStart:
    """Serve until the judge hangs up, then exit. Return only in the child of a warm start."""
    channel = _socket.socket(fileno=os.dup(descriptor))  # a low number, and closed by exec
    os.close(descriptor)
    sandbox = None
    fault = None
    try:
        setup: Setup = wire.receive(channel)[0]
        sandbox = Sandbox(setup, channel.fileno())
        warm = None
        if setup["script"]:
            warm = WarmStart(setup["script"], setup["preload"], sandbox.scratch.path, modules_at_start)
            sandbox.scratch.empty()
        server = _Server(channel, sandbox, warm)
        wire.send(channel, sandbox.offered)
        return server.serve()
    except (EOFError, ConnectionError):
        pass
    except Exception as error:
        fault = f"{type(error).__name__}: {error}"
    try:
        if sandbox:
            sandbox.close()
        if fault:
            wire.send(channel, {"fault": fault})
    finally:
        os._exit(0)


class _Server:
    def __init__(self, channel: _socket.socket, sandbox: Sandbox, warm: WarmStart | None) -> None:
        self._channel = channel
        self._sandbox = sandbox
        self._warm = warm
        self._child_ended = _take_over_signals()
        # A child that cannot start says why here, where the program itself can never write.
        self._start_errors, self._start_error_writer = os.pipe()
        os.set_blocking(self._start_errors, False)
        os.umask(0o022)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        gc.freeze()  # or a child's first collection would copy every page

    def serve(self) -> WarmStart:
        while True:
            request, (stdin, stdout) = wire.receive(self._channel)
            place = self._sandbox.scratch.path
            request["environment"].update(HOME=place, TMPDIR=place)
            if self._warm:
                self._warm.set_environment(request["environment"])
            _bound_file_size(max(request["output_bytes"], scratch.MOST_BYTES) + 1)
            os.chdir(request["folder"] or place)
            make_files(place, self._warm.preload.files if self._warm else [])
            make_files(place, request["data"])
            paths = make_files(place, request["files"])
            request["argv"] += paths + request["arguments"]
            stderr, stderr_writer = os.pipe()
            if not self._warm:
                leader = self._sandbox.spawn(request, (stdin, stdout, stderr_writer))
                self._sandbox.family.bound_cpu(leader, request["cpu_seconds"])
            elif not (leader := os.fork()):
                self._leave_helper_behind(self._warm, request, (stdin, stdout, stderr_writer))
                return self._warm
            os.close(stdin)
            os.close(stderr_writer)
            preloaded_bytes = self._warm.preload.memory_bytes if self._warm else 0
            watch = Watch(self._sandbox, request, leader, stdout, stderr, preloaded_bytes)
            report = watch.follow(self._channel.fileno(), self._child_ended)
            report["feedback"] = read_feedback(paths)
            os.close(stdout)
            os.close(stderr)
            if report["exit_code"] == COULD_NOT_START:
                self._raise_start_error()
            self._sandbox.scratch.check_disk(
                has_failed=report["exit_code"] != 0 and not report["stopped_for"]
            )
            self._sandbox.scratch.empty()
            wire.send(self._channel, report)

    def _leave_helper_behind(self, warm: WarmStart, request: Request, streams: tuple[int, int, int]) -> None:
        """In the child of a warm start: do what spawn and exec do for a cold one."""
        try:
            os.setsid()
            for new, old in enumerate(streams):
                os.dup2(old, new)
            sys.argv[:] = request["argv"][1:]
            self._sandbox.family.bound_cpu(0, request["cpu_seconds"])
            self._sandbox.confine()
            _restore_python_signals()
            self._channel.detach()
            first = 3
            for kept in (*sorted(warm.preload.descriptors), DESCRIPTORS_IN_USE):
                os.closerange(first, kept)
                first = kept + 1
        except BaseException as error:
            os.write(self._start_error_writer, os.fsencode(str(error)))
            os._exit(COULD_NOT_START)

    def _raise_start_error(self) -> None:
        try:
            reason = os.read(self._start_errors, 4096)
        except BlockingIOError:  # the program chose this exit status itself
            return
        raise OSError(f"cannot start the program: {os.fsdecode(reason)}")


def _take_over_signals() -> int:
    """Undo what the caller blocked or ignored, and return a pipe that fills when a child ends."""
    _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
    for number in range(1, 32):
        if number not in (_signal.SIGKILL, _signal.SIGSTOP):
            _signal.signal(number, _signal.SIG_DFL)
    # Exec resets a handler, whereas SIG_IGN would pass on to the program.
    for number in (_signal.SIGCHLD, _signal.SIGPIPE):
        _signal.signal(number, lambda *_: None)
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    _signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    return reader


def _restore_python_signals() -> None:
    _signal.set_wakeup_fd(-1)
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    _signal.signal(_signal.SIGPIPE, _signal.SIG_IGN)
    _signal.signal(_signal.SIGXFSZ, _signal.SIG_IGN)


def _bound_file_size(size: int) -> None:
    """A backstop for the time between two samples. Children inherit it."""
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.setrlimit(
        resource.RLIMIT_FSIZE, (size if hard == resource.RLIM_INFINITY else min(size, hard), hard)
    )
