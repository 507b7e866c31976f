"""The `Session` that a window or a bot holds."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from engine.fold import Move
from engine.records import Command, SeatId
from engine.state import AnyTable
from engine.text import clean
from net.client.client import Client
from net.environment import Job
from net.errors import TableError
from net.peer import Peer
from net.protocol import auth
from net.protocol.messages import TYPED_SHOWN, Hand, Typing
from net.session import Declined, HandSeen, Moved, Reset, Status, Update
from net.storage.replay import moves_in

_FARTHEST = 100_000
_MOST_UNREAD_GESTURES = 2000


class PeerSession:
    """Queues a peer's updates until they are polled, and posts commands to the peer's thread."""

    def __init__(
        self,
        peer: Peer,
        post: Callable[[Job], None],
        stop: Job,
        pump: Job = lambda: None,
        save: Path | None = None,
    ) -> None:
        self.peer = peer
        self.save = save
        self.table: AnyTable = ((peer.client and peer.client.state) or peer.journal.opening()).table
        if peer.client:
            self.table = peer.client.secrets.seen(self.table)
        self.wake: Callable[[], None] = lambda: None
        self._unread: deque[Update] = deque()
        self._news = threading.Event()
        peer.on_update, peer.on_status = self._put, self._ring
        self._post = post
        self._stop = stop
        self._pump = pump
        self._tickets = 0
        self._kept: list[Update] = []
        self._closed = False

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return self.table.seats_of(self.peer.client.device) if self.peer.client else ()

    @property
    def status(self) -> Status:
        return self.peer.status

    def poll(self, timeout: float = 0) -> list[Update]:
        self._pump()
        updates, self._kept = self._kept + self._take(0 if self._kept else timeout), []
        return updates

    def has_arrived(self, seated: bool, timeout: float = 0) -> bool:
        """Poll while the table opens, keeping only what its player should still hear. Raises `TableError`."""
        live = self.status.state in ("live", "paused")
        updates = self._take(0 if live and (self.seats or not seated) else timeout)
        self._kept += [update for update in updates if not isinstance(update, Moved | Reset)]
        if failure := self.peer.failure:
            raise TableError(str(failure), needs_code=failure.needs_code)
        for update in updates:
            if seated and isinstance(update, Declined):
                raise TableError(update.reason)
        return live and (bool(self.seats) or not seated)

    def moves(self) -> Iterator[Move]:
        journal = self.peer.journal
        return islice(moves_in(journal.header, journal.chain.bytes_from(0)), self.table.moves)

    def submit(self, seat: SeatId, command: Command, *, prompt: int | None = None, stack: int = 0) -> int:
        self._tickets += 1
        ticket, answering = self._tickets, self.table.prompt if prompt is None else prompt
        if self.status.state == "closed":
            self._kept.append(Declined(ticket, command, self.status.text))
        else:
            self._post(lambda: self._client.submit(ticket, seat, command, answering, stack))
        return ticket

    def show_hand(self, hand: Hand) -> None:
        # The host hangs up on a value out of range, and a pointer can be anywhere.
        x, y = (max(-_FARTHEST, min(round(each), _FARTHEST)) for each in (hand.x, hand.y))
        shown = replace(hand, hand=hand.hand % 1_000_000, x=x, y=y)
        self._post(lambda: self._client.show_gesture(shown))

    def show_typing(self, seat: SeatId, text: str | None) -> None:
        typing = Typing(seat, text and clean(text)[-TYPED_SHOWN:])
        self._post(lambda: self._client.show_gesture(typing))

    def set_code(self, code: str) -> None:
        verifier = auth.verifier_of(code, self.peer.journal.header.id)
        self._post(lambda: self._client.set_code(verifier))

    def claim(self, seat: SeatId, grant: bool = False) -> None:
        self._post(lambda: self._client.claim(seat, grant))

    def choose_copy(self, switch: bool) -> None:
        self._post(lambda: self._client.choose_copy(switch))

    def take_over(self) -> None:
        self._post(self.peer.take_over)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._stop()

    @property
    def _client(self) -> Client:
        assert self.peer.client
        return self.peer.client

    def _put(self, update: Update) -> None:
        stale = len(self._unread) > _MOST_UNREAD_GESTURES
        fleeting = isinstance(update, Typing) or (isinstance(update, HandSeen) and not update.hand.gone)
        if not (stale and fleeting):
            self._unread.append(update)
            self._ring()

    def _ring(self) -> None:
        if not self._news.is_set():
            self._news.set()
        self.wake()

    def _take(self, timeout: float) -> list[Update]:
        if timeout > 0:
            self._news.wait(timeout)
        if self._news.is_set():
            self._news.clear()
        updates = [self._unread.popleft() for _ in range(len(self._unread))]
        for update in updates:
            if isinstance(update, Moved):
                self.table = update.after
            elif isinstance(update, Reset):
                self.table = update.table
        return updates
