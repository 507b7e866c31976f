"""The real network: an asyncio loop on its own thread, listening and connecting over TCP."""

import asyncio
import contextlib
import errno
import ipaddress
import socket
import threading
import time
import weakref
from collections.abc import Callable, Sequence

from net.environment import Address, Job, Link, ListenOptions
from net.errors import TableError, cause
from net.protocol.limits import USUAL_PORT
from net.transport.addresses import LOOPBACK, is_ip, lan_is_off, own_addresses
from net.transport.mdns import Announcement, Discovery
from net.transport.thread import TICK, TableThread, guarded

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

    def attach(self, connected: socket.socket, remote: str) -> None:
        connected.setblocking(False)
        with contextlib.suppress(OSError):
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self.remote = connected, remote
        self._loop.add_reader(connected, self._read)
        self.flush()

    def dial(self, address: Address) -> None:
        self.remote = address[0]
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


_ADAPTERS_EVERY = 2.0


class TcpListener:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        server: socket.socket,
        accepted: Callable[[socket.socket, str], None],
        announce: Callable[[int, tuple[str, ...] | None], None],
    ) -> None:
        self._loop = loop
        self._server = server
        self._accepted = accepted
        self._announce = announce
        self.port: int = server.getsockname()[1]
        self._addresses: tuple[Address, ...] = ()
        server.setblocking(False)
        loop.add_reader(server, self._accept)
        bind = server.getsockname()[0]
        everywhere = ipaddress.ip_address(bind).is_unspecified
        self._reachable_at(own_addresses() if everywhere else (bind,))
        self._watching = loop.create_task(self._watch_adapters()) if everywhere else None

    def addresses(self) -> tuple[Address, ...]:
        return self._addresses

    def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        self._announce(self.port, None)
        self._loop.remove_reader(self._server)
        self._server.close()

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(_ADAPTERS_EVERY)
            # On Windows, listing adapters takes long enough to make gestures stutter.
            self._reachable_at(await asyncio.to_thread(own_addresses))

    def _reachable_at(self, hosts: tuple[str, ...]) -> None:
        hosts = hosts or (LOOPBACK,)
        addresses = tuple((host, self.port) for host in hosts)
        if addresses != self._addresses:
            self._addresses = addresses
            self._announce(self.port, hosts)

    def _accept(self) -> None:
        try:
            connection, address = self._server.accept()
        except OSError:
            return
        self._accepted(connection, address[0].removeprefix("::ffff:"))


def bound(bind: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    dual = bind == "::" and socket.has_dualstack_ipv6()
    for port in ports:
        try:
            return socket.create_server((bind, port), family=family, backlog=128, dualstack_ipv6=dual)
        except (OSError, ValueError, TypeError, OverflowError) as fault:
            if port == ports[-1]:
                raise _cannot_listen(bind, port, fault) from None
    raise ValueError("there is no port to try")


def _cannot_listen(bind: str, port: int, fault: Exception) -> TableError:
    number = fault.errno if isinstance(fault, OSError) else None
    if number == errno.EADDRINUSE:
        return TableError(f"Port {port} is taken: choose another with --port, or leave it out.")
    if isinstance(fault, OverflowError) or number == errno.EACCES:
        return TableError(f"Port {port} cannot be used: choose another from 1024 to 65535.")
    # Each system has its own numbers for a name that cannot be looked up.
    if number in (None, errno.EADDRNOTAVAIL) or not is_ip(bind):
        return TableError(f"{bind} is not an address of this machine: correct --bind, or leave it out.")
    assert isinstance(fault, OSError)
    return TableError(f"Cannot listen on {bind} ({cause(fault)}): check this machine’s network.")


_EVERYWHERE = "0.0.0.0"
_SPARE_PORTS = 8
_LAST_WORDS = 0.2


class TcpThread(TableThread):
    def __init__(self) -> None:
        # Windows's other kind of loop cannot watch plain sockets.
        self._loop = asyncio.SelectorEventLoop()
        self.network: TcpNetwork = TcpNetwork(self._loop)
        super().__init__()

    def post(self, job: Job) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            if threading.get_ident() == self._thread.ident:
                self._loop.call_soon(job)
            else:
                self._loop.call_soon_threadsafe(job)

    def _interrupt(self) -> None:
        self.post(self._loop.stop)

    def _run(self) -> None:
        self._loop.call_soon(self._tick)
        self._loop.run_forever()
        self.tick = lambda: None
        self._loop.run_until_complete(self.network.close())
        self._loop.close()

    def _tick(self) -> None:
        self._loop.call_later(TICK, self._tick)
        guarded(self.tick)


class TcpNetwork:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.isolated = lan_is_off()
        self.usual_ports: tuple[int, ...] = () if self.isolated else (USUAL_PORT,)
        self._loop = loop
        self._discovery: Discovery | None = None
        self._links: weakref.WeakSet[SocketLink] = weakref.WeakSet()
        self._unflushed: list[SocketLink] = []

    def connect(self, address: Address) -> Link:
        link = self._new_link()
        link.dial(address)
        return link

    def listen(
        self,
        listening: ListenOptions,
        table_id: str,
        title: str,
        liked_port: int,
        accept: Callable[[Link], None],
    ) -> TcpListener:
        def accepted(connection: socket.socket, remote: str) -> None:
            link = self._new_link()
            link.attach(connection, remote)
            accept(link)

        def announce(port: int, addresses: tuple[str, ...] | None) -> None:
            if listening.announce and not self.isolated:
                wanted = None if addresses is None else Announcement(table_id, title, port, addresses)
                self._discover().announce(wanted)

        spares = [port + spare for port in self.usual_ports for spare in range(_SPARE_PORTS)]
        ports = [*filter(None, [liked_port]), *spares, 0] if listening.port is None else [listening.port]
        bind = listening.bind or (LOOPBACK if self.isolated else _EVERYWHERE)
        return TcpListener(self._loop, bound(bind, ports), accepted, announce)

    def sightings(self, table_id: str | None) -> Sequence[Address]:
        return () if self.isolated else self._discover().sightings(table_id)

    async def close(self) -> None:
        if self._discovery:
            self._discovery.close()
        deadline = time.monotonic() + _LAST_WORDS
        while any(link.lingering for link in self._links) and time.monotonic() < deadline:
            await asyncio.sleep(0.005)
        for link in tuple(self._links):
            link.abort()
        await asyncio.sleep(0.001)  # Calls that were just cancelled close their sockets.

    def _discover(self) -> Discovery:
        self._discovery = self._discovery or Discovery()
        return self._discovery

    def _new_link(self) -> SocketLink:
        link = SocketLink(self._loop, self._flush_soon)
        self._links.add(link)
        return link

    def _flush_soon(self, link: SocketLink) -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(link)

    def _flush(self) -> None:
        links, self._unflushed = self._unflushed, []
        for link in links:
            link.flush()
