"""The real network: an asyncio loop on its own thread, listening and connecting over TCP."""

import asyncio
import contextlib
import errno
import ipaddress
import socket
import sys
import threading
import time
import weakref
from collections.abc import Awaitable, Callable, Sequence
from typing import cast

from net.environment import Address, Job, Link, ListenOptions
from net.errors import TableError, cause
from net.protocol.limits import SPARE_PORTS, USUAL_PORT
from net.transport.addresses import LOOPBACK, is_ip, lan_is_off, own_addresses, own_firewall_hint
from net.transport.mdns import Announcement, Discovery
from net.transport.thread import TICK, TableThread, guarded

_EVERYWHERE = "0.0.0.0"
_ADAPTERS_EVERY = 2.0
_READ_BYTES = 64 * 1024
_LINGER = 1.0
_LINGER_AT_EXIT = 0.2
_CAUSES = {
    errno.ENETUNREACH: "this machine has no network that reaches it",
    errno.EHOSTUNREACH: "no machine has that address",
}


class TcpThread(TableThread):
    """A table thread that runs an asyncio loop, and so has a network."""

    def __init__(self) -> None:
        # Windows's other kind of loop cannot watch a plain listening socket.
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
    """A `Network` of TCP sockets, with discovery by multicast DNS."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.isolated = lan_is_off()
        self.usual_ports: tuple[int, ...] = () if self.isolated else (USUAL_PORT,)
        self._loop = loop
        self._discovery: Discovery | None = None
        self._links: weakref.WeakSet[TcpLink] = weakref.WeakSet()
        self._unflushed: list[TcpLink] = []

    def connect(self, address: Address) -> Link:
        host, port = address
        return self._link(
            host, lambda link: self._loop.create_connection(lambda: link, host, port, family=_family(host))
        )

    def listen(
        self,
        options: ListenOptions,
        table_id: str,
        title: str,
        usual_port: int,
        accept: Callable[[Link], None],
    ) -> "TcpListener":
        def accepted(client: socket.socket, host: str) -> None:
            accept(self._link(host, lambda link: self._loop.connect_accepted_socket(lambda: link, client)))

        def announce(port: int, addresses: tuple[str, ...] | None) -> None:
            if options.announce and not self.isolated:
                wanted = None if addresses is None else Announcement(table_id, title, port, addresses)
                self._discover().announce(wanted)

        spares = [port + spare for port in self.usual_ports for spare in range(SPARE_PORTS)]
        ports = [*filter(None, [usual_port]), *spares, 0] if options.port is None else [options.port]
        bind = options.bind or (LOOPBACK if self.isolated else _EVERYWHERE)
        return TcpListener(self._loop, listening_socket(bind, ports), accepted, announce)

    def announced(self, table_id: str | None) -> Sequence[Address]:
        return () if self.isolated else self._discover().announced(table_id)

    async def close(self) -> None:
        if self._discovery:
            self._discovery.close()
        deadline = time.monotonic() + _LINGER_AT_EXIT
        while any(link.lingering for link in self._links) and time.monotonic() < deadline:
            await asyncio.sleep(0.005)
        for link in tuple(self._links):
            link.abort()
        await asyncio.sleep(0.001)  # The sockets close on the loop's next turn.

    def _discover(self) -> Discovery:
        self._discovery = self._discovery or Discovery()
        return self._discovery

    def _link(self, remote: str, connect: Callable[["TcpLink"], Awaitable[object]]) -> "TcpLink":
        link = TcpLink(self._loop, remote, connect, self._flush_soon)
        self._links.add(link)
        return link

    def _flush_soon(self, link: "TcpLink") -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(link)

    def _flush(self) -> None:
        links, self._unflushed = self._unflushed, []
        for link in links:
            link.flush()


class TcpLink(Link, asyncio.BufferedProtocol):
    """A `Link` on a TCP socket. What is sent before it has connected waits."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        remote: str,
        connect: Callable[["TcpLink"], Awaitable[object]],
        flush_soon: Callable[["TcpLink"], None],
    ) -> None:
        super().__init__()
        self.remote = remote
        self._loop = loop
        self._flush_soon = flush_soon
        self._transport: asyncio.Transport | None = None
        self._unsent = bytearray()
        self._received = memoryview(bytearray(_READ_BYTES))
        self._open = True
        self._connecting = loop.create_task(self._connect(connect))

    @property
    def backlog(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport else 0

    @property
    def lingering(self) -> bool:
        return self._transport is not None and not self._open

    def send(self, data: bytes) -> None:
        if self._open:
            # All that one turn of the loop sends goes out in one system call.
            if not self._unsent:
                self._flush_soon(self)
            self._unsent += data

    def close(self) -> None:
        """Closing with unread bytes resets a connection and can destroy a goodbye, so it lingers."""
        if self._open:
            self._open = False
            self._flush_soon(self)
            self._loop.call_later(_LINGER, self.abort)

    def abort(self) -> None:
        self._open = False
        self._connecting.cancel()
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.flush()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._received

    def buffer_updated(self, nbytes: int) -> None:
        if self._open:
            self.on_data(bytes(self._received[:nbytes]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._lose("")

    async def _connect(self, connect: Callable[["TcpLink"], Awaitable[object]]) -> None:
        try:
            await connect(self)
        except (OSError, ValueError, OverflowError) as fault:
            self._lose(_explained(fault))

    def flush(self) -> None:
        if self._transport and not self._transport.is_closing():
            if self._unsent:
                self._transport.write(bytes(self._unsent))
                self._unsent.clear()
            if not self._open:
                with contextlib.suppress(OSError):
                    self._transport.write_eof()

    def _lose(self, why: str) -> None:
        was_open, self._open, self._transport = self._open, False, None
        if was_open:
            self.on_close(why)


class TcpListener:
    """A host's listening socket. It announces its addresses again whenever the adapters change."""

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


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def listening_socket(bind: str, ports: Sequence[int], flag: str = "--port") -> socket.socket:
    dual = bind == "::" and socket.has_dualstack_ipv6()
    for port in ports:
        try:
            return socket.create_server((bind, port), family=_family(bind), backlog=128, dualstack_ipv6=dual)
        except (OSError, ValueError, TypeError, OverflowError) as fault:
            if port == ports[-1]:
                raise _cannot_listen(bind, port, fault, flag) from None
    raise ValueError("there is no port to try")


def _cannot_listen(bind: str, port: int, fault: Exception, flag: str) -> TableError:
    number = fault.errno if isinstance(fault, OSError) else None
    if number == errno.EADDRINUSE:
        return TableError(f"Port {port} is taken: choose another with {flag}, or leave it out.")
    if isinstance(fault, OverflowError) or number == errno.EACCES:
        return TableError(f"Port {port} cannot be used: choose another from 1024 to 65535.")
    # Each system has its own numbers for a name that cannot be looked up.
    if number in (None, errno.EADDRNOTAVAIL) or not is_ip(bind):
        return TableError(f"{bind} is not an address of this machine: correct --bind, or leave it out.")
    assert isinstance(fault, OSError)
    return TableError(f"Cannot listen on {bind} ({cause(fault)}): check this machine’s network.")


def _explained(fault: Exception) -> str:
    """A phrase, or a whole sentence if the fault is this machine's own."""
    if isinstance(fault, socket.gaierror) or not isinstance(fault, OSError):
        return "no machine has that name"
    if isinstance(fault, ConnectionRefusedError):
        return "nothing is listening there"
    if isinstance(fault, PermissionError):
        return f"This machine blocked the connection: check that {own_firewall_hint()}."
    # A Mac that denies a program the local network gives the same error as an address that nobody has.
    if sys.platform == "darwin" and fault.errno == errno.EHOSTUNREACH:
        return (
            f"This Mac cannot reach that address: check that {own_firewall_hint()}, and the address itself."
        )
    return _CAUSES.get(fault.errno or 0) or cause(fault)
