"""The real network: an asyncio loop on its own thread, listening and connecting over TCP."""

import asyncio
import contextlib
import socket
import threading
import time
import weakref
from collections.abc import Callable, Sequence

from net.adapters import LOOPBACK, lan_is_off
from net.discovery import Announcement, Discovery
from net.limits import USUAL_PORT
from net.listener import TcpListener, bound
from net.machine import Address, Door, Job, Link
from net.runner import TICK, Runner, guarded
from net.sockets import SocketLink

_EVERYWHERE = "0.0.0.0"
_SPARE_PORTS = 8
_LAST_WORDS = 0.2


class TcpRunner(Runner):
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
        self, door: Door, table_id: str, title: str, liked_port: int, accept: Callable[[Link], None]
    ) -> TcpListener:
        def accepted(connection: socket.socket, peer: str) -> None:
            link = self._new_link()
            link.attach(connection, peer)
            accept(link)

        def announce(port: int, addresses: tuple[str, ...] | None) -> None:
            if door.announce and not self.isolated:
                wanted = None if addresses is None else Announcement(table_id, title, port, addresses)
                self._discover().announce(wanted)

        spares = [port + spare for port in self.usual_ports for spare in range(_SPARE_PORTS)]
        ports = [*filter(None, [liked_port]), *spares, 0] if door.port is None else [door.port]
        bind = door.bind or (LOOPBACK if self.isolated else _EVERYWHERE)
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
