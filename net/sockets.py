"""A `Link` on a TCP socket."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import Callable

from net.errors import cause
from net.machine import Address, Link

_READ_BYTES = 64 * 1024
_LINGER = 1.0
_CAUSES = {
    errno.ECONNREFUSED: "nothing is listening there",
    errno.ENETUNREACH: "this machine has no network that reaches it",
    errno.EHOSTUNREACH: "no machine has that address",
}


class SocketLink(Link):
    def __init__(self, loop: asyncio.AbstractEventLoop, flush_soon: Callable[["SocketLink"], None]) -> None:
        super().__init__()
        self._loop = loop
        self._flush_soon = flush_soon
        self._socket: socket.socket | None = None
        self._dialling: asyncio.Task[None] | None = None
        self._unsent = bytearray()
        self._blocked = False
        self._open = True

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    @property
    def lingering(self) -> bool:
        return self._socket is not None and not self._open

    def attach(self, connected: socket.socket, peer: str) -> None:
        connected.setblocking(False)
        with contextlib.suppress(OSError):
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self.peer = connected, peer
        self._loop.add_reader(connected, self._read)
        self.flush()

    def dial(self, address: Address) -> None:
        self.peer = address[0]
        self._dialling = self._loop.create_task(self._dial(address))

    def send(self, data: bytes) -> None:
        if self._open:
            # All that one turn of the loop sends goes out in one system call.
            if not self._unsent:
                self._flush_soon(self)
            self._unsent += data

    def flush(self) -> None:
        if self._socket is None or not self._unsent:
            return
        try:
            del self._unsent[: self._socket.send(self._unsent)]
        except (BlockingIOError, InterruptedError):
            pass
        except OSError:
            # The read that follows reports it, after any last words from the other end.
            self._unsent.clear()
        if self._blocked != bool(self._unsent):
            self._blocked = not self._blocked
            if self._blocked:
                self._loop.add_writer(self._socket, self.flush)
            else:
                self._loop.remove_writer(self._socket)

    def close(self) -> None:
        if not self._open:
            return
        self._open = False
        if self._dialling:
            self._dialling.cancel()
        self.flush()
        if self._socket is None or self._unsent:
            self._release()
            return
        # Closing with unread bytes resets the connection, which can destroy a farewell on its way.
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
        self._loop.call_later(_LINGER, self._release)

    def abort(self) -> None:
        self.close()
        self._release()

    async def _dial(self, address: Address) -> None:
        try:
            with contextlib.ExitStack() as unless_connected:
                family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
                candidate = unless_connected.enter_context(socket.socket(family))
                candidate.setblocking(False)
                await self._loop.sock_connect(candidate, address)
                unless_connected.pop_all()
        except (OSError, ValueError, OverflowError) as fault:
            self._dialling = None
            self._lose(_explained(fault))
        else:
            self._dialling = None
            self.attach(candidate, address[0])

    def _read(self) -> None:
        assert self._socket
        try:
            data = self._socket.recv(_READ_BYTES)
        except (BlockingIOError, InterruptedError):
            return
        except OSError:
            data = b""
        if not data:
            self._lose("")
        elif self._open:
            self.on_data(data)

    def _lose(self, why: str) -> None:
        was_open, self._open = self._open, False
        self._release()
        if was_open:
            self.on_close(why)

    def _release(self) -> None:
        released, self._socket = self._socket, None
        self._unsent.clear()
        if released:
            self._loop.remove_reader(released)
            self._loop.remove_writer(released)
            released.close()


def _explained(fault: Exception) -> str:
    if isinstance(fault, socket.gaierror) or not isinstance(fault, OSError):
        return "no machine has that name"
    if isinstance(fault, ConnectionRefusedError):
        return _CAUSES[errno.ECONNREFUSED]
    return _CAUSES.get(fault.errno or 0) or cause(fault)
