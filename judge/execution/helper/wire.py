"""Messages between the judge and its helper: plain data with file descriptors attached."""

from __future__ import annotations

import _socket
import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    class View(TypedDict):
        """The files that exist for a program. Where paths nest, the deepest one decides."""

        readable: list[str]
        writable: list[str]
        hidden: list[str]
        listable: list[str]  # only the names in them, which Python needs to import from a folder

    class Setup(TypedDict):
        """Sent once: how to confine everything that this helper starts."""

        view: View
        linux: bool
        namespaces: bool
        landlock_abi: int  # 0 for none
        seccomp: bool
        shares_memory: bool
        scratch: str  # a folder to create, where there is no private /tmp
        judge_ids: list[int]  # the arguments of kill() that would reach the judge
        script: str | None  # the Python file to start warm
        preload: list[str]  # statements to run ahead of it

    class Ready(TypedDict):
        """The answer to the setup: what the kernel offers."""

        landlock_abi: int
        seccomp: bool

    class Request(TypedDict):
        """Sent for each run, with the program's stdin and stdout attached."""

        argv: list[str]
        files: list[tuple[str, bytes | None]]  # to make in the scratch folder, and to name after argv
        arguments: list[str]  # to follow those
        data: list[tuple[str, bytes | None]]  # to make there, and not to name
        environment: dict[str, str]
        folder: str | None  # where to run, if not in the scratch folder
        cpu_seconds: float
        wall_seconds: float
        memory_bytes: int
        output_bytes: int

    class Report(TypedDict):
        """The answer to a request. A helper that fails sends {"fault": reason} instead."""

        exit_code: int  # negative for a signal
        stopped_for: str  # the limit at which the helper ended the program, or ""
        stderr: bytes  # its end
        stderr_bytes: int
        feedback: bytes  # the start of what it wrote into the request's folders
        cpu_seconds: float
        wall_seconds: float
        memory_bytes: int


INT_BYTES = 4
# The two sides may be different versions of Python.
MARSHAL_VERSION = 4
MOST_DESCRIPTORS = 2


def send(channel: _socket.socket, message: object, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message, MARSHAL_VERSION)  # type: ignore[arg-type, unused-ignore]
    data = len(body).to_bytes(INT_BYTES, "little") + body
    # Linux and macOS run little-endian on every machine that the judge supports.
    rights = b"".join(descriptor.to_bytes(INT_BYTES, "little") for descriptor in descriptors)
    attached = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if rights else []
    sent = channel.sendmsg([data], attached, getattr(_socket, "MSG_NOSIGNAL", 0))
    if sent < len(data):
        channel.sendall(data[sent:])


def receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """Return the next message and its descriptors. The two sides take turns, so messages never queue."""
    first, attached, _, _ = channel.recvmsg(1 << 14, _socket.CMSG_SPACE(MOST_DESCRIPTORS * INT_BYTES))
    data = bytearray(first)
    while len(data) < INT_BYTES + int.from_bytes(data[:INT_BYTES], "little"):
        more = channel.recv(1 << 16)
        if not more:
            raise EOFError
        data += more
    descriptors = [descriptor for _, _, rights in attached for descriptor in memoryview(rights).cast("i")]
    return marshal.loads(data[INT_BYTES:]), descriptors
