"""The web server for phones: its thread, its sockets, and the limits on each phone."""

import asyncio
import contextlib
import logging
import socket
import threading
import time
from collections import Counter
from collections.abc import Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection, serve

from game.frames_first import let_the_frame_finish
from game.web import files, messages
from game.web.driver import Sleepers
from game.web.encoding import Json
from game.web.phone import Phone
from net.protocol import limits
from net.relay import Relay
from net.transport.addresses import LOOPBACK, own_addresses, typed

log = logging.getLogger(__name__)
# The library logs a traceback for every browser that first tries HTTPS.
_library_log = logging.Logger("websockets", logging.CRITICAL)

OPENED_ELSEWHERE = 4000
"""The close code for a page whose phone has opened another."""
SILENCE = 5.0
MOST_SOCKETS = 256
SOCKETS_AN_ADDRESS = 48
PHONES_AN_ADDRESS = 12
_LOOK_EVERY = 1.0
_ADAPTERS_EVERY = 2.0
_SHARE_OF_A_CORE = 0.2
_BURST = 1.0
_LEAST_COST = 0.001
"""So that an address may send 200 messages a second."""


@dataclass
class _Guest:
    """A phone, and the socket of its page while it has one."""

    phone: Phone
    news: asyncio.Event
    """Set when the phone's session has something to poll."""
    socket: ServerConnection | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class PhoneServer:
    """Serves the page and its WebSocket on a thread of its own. A phone's session outlives its sockets."""

    def __init__(self, relay: Relay, listening: socket.socket) -> None:
        self._relay = relay
        self._listening = listening
        self._guests: dict[str, _Guest] = {}
        self._sockets: Counter[str] = Counter()
        self._paid_until: dict[str, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        files.served_files()
        relay.advertise(self._address())
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2)
        self._relay.advertise("")

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await serve(
            self._talk,
            sock=self._listening,
            process_request=lambda _, request: files.answer(request),
            create_connection=partial(_CountedConnection, self._sockets),  # type: ignore[arg-type]
            compression=None,
            max_size=messages.LONGEST,
            ping_interval=None,
            close_timeout=0.5,
            server_header=None,
            logger=_library_log,
        )
        while not self._stopping.is_set():
            await _wait(self._stopping, _ADAPTERS_EVERY)
            self._relay.advertise(await asyncio.to_thread(self._address))
            now = time.monotonic()
            self._paid_until = {remote: until for remote, until in self._paid_until.items() if until > now}
        server.close()
        for guest in self._guests.values():
            guest.phone.close()
            if guest.socket:
                guest.socket.transport.abort()

    def _address(self) -> str:
        host, port = self._listening.getsockname()[:2]
        return typed(((*own_addresses(), LOOPBACK)[0] if host in ("0.0.0.0", "::") else host, port))

    async def _talk(self, socket: ServerConnection) -> None:
        remote = _remote(socket.transport)
        try:
            hello = await _receive(socket)
            if not isinstance(hello, messages.SignIn):
                raise msgspec.DecodeError
            if guest := self._guests.get(hello.secret) or self._admit(hello, remote):
                await self._listen(guest, socket, remote)
            else:
                await socket.close(
                    CloseCode.TRY_AGAIN_LATER, "This table has all the phones that it can take."
                )
        except (msgspec.DecodeError, RecursionError):
            await socket.close(CloseCode.POLICY_VIOLATION, "The table could not read that. Reload the page.")
        except (ConnectionClosed, TimeoutError):
            socket.transport.abort()
        except Exception:
            log.exception("A phone's connection failed")

    def _admit(self, hello: messages.SignIn, remote: str) -> _Guest | None:
        neighbours = sum(guest.phone.remote == remote for guest in self._guests.values())
        if len(self._guests) >= limits.CONNECTIONS or neighbours >= PHONES_AN_ADDRESS:
            return None
        news = asyncio.Event()
        join = partial(self._relay.join, bytes.fromhex(hello.secret))
        phone = Phone(join, remote, hello, partial(self._wake, news), self._asleep)
        guest = self._guests[hello.secret] = _Guest(phone, news)
        self._start(self._attend(hello.secret, guest))
        return guest

    async def _listen(self, guest: _Guest, socket: ServerConnection, remote: str) -> None:
        if old := guest.socket:
            self._start(old.close(OPENED_ELSEWHERE, "Your seat is open in another tab."))
        guest.socket, guest.changed = socket, asyncio.Event()
        guest.phone.connected()
        writer = self._start(_write(guest.phone, socket, guest.changed))
        try:
            while guest.socket is socket:
                guest.changed.set()
                message = await _receive(socket)
                began = time.thread_time()
                if guest.socket is socket:
                    guest.phone.receive(message)
                if rest := self._charge(remote, time.thread_time() - began):
                    await asyncio.sleep(rest)
        finally:
            writer.cancel()
            if guest.socket is socket:
                guest.socket = None
                guest.phone.disconnected()

    def _charge(self, remote: str, seconds: float) -> float:
        """How long an address must rest, so that its requests take no more than their share of a core."""
        now = time.monotonic()
        until = max(now, self._paid_until.get(remote, now)) + max(seconds, _LEAST_COST) / _SHARE_OF_A_CORE
        self._paid_until[remote] = until
        return max(0, until - now - _BURST)

    async def _attend(self, secret: str, guest: _Guest) -> None:
        try:
            while not guest.phone.forgotten:
                if guest.phone.poll():
                    guest.changed.set()
                due = guest.phone.due
                await _wait(guest.news, _LOOK_EVERY if due is None else due - time.monotonic())
                guest.news.clear()
        finally:
            del self._guests[secret]
            guest.phone.close()
            if guest.socket:
                guest.socket.transport.abort()

    def _asleep(self) -> Sleepers:
        phones = (guest.phone for guest in self._guests.values() if guest.phone.is_asleep)
        return {seat: phone.go_away for phone in phones for seat in phone.seats}

    def _wake(self, news: asyncio.Event) -> None:
        if not news.is_set():
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(news.set)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


class _CountedConnection(ServerConnection):
    """Hangs up at once on an address that holds too many sockets open."""

    def __init__(self, sockets: Counter[str], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._sockets = sockets

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._from = Counter([_remote(transport)])
        self._sockets += self._from
        if self._sockets[_remote(transport)] > SOCKETS_AN_ADDRESS or self._sockets.total() > MOST_SOCKETS:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._sockets -= self._from
        super().connection_lost(exc)


async def _write(phone: Phone, socket: ServerConnection, changed: asyncio.Event) -> None:
    """Only the newest view is ever sent, so nothing queues up behind a phone that has stalled."""
    sent: Json = {}
    try:
        while True:
            await changed.wait()
            changed.clear()
            let_the_frame_finish()
            await socket.send(msgspec.json.encode(phone.update(sent)), text=True)
    except ConnectionClosed:
        pass
    except Exception:
        log.exception("A phone's view could not be made")
        socket.transport.abort()


async def _receive(socket: ServerConnection) -> messages.FromPhone:
    async with asyncio.timeout(SILENCE):
        message: messages.FromPhone = messages.decode(await socket.recv())
        return message


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _remote(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or [""])[0]).removeprefix("::ffff:")
