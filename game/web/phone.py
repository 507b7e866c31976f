"""One phone's place at the table, with no socket: its session, its messages and whether it is awake."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from engine.presence import ComeBack, MarkAway
from engine.records import Refusal, SeatId
from engine.text import NAME_LIMIT, one_line
from game.web import messages
from game.web.driver import PhoneDriver, Sleepers
from game.web.encoding import Json
from game.web.view import view_of
from net.peer_session import PeerSession
from net.session import Declined, Notice

log = logging.getLogger(__name__)

ASLEEP_AFTER = 2.0
"""A reload is quicker than this."""
WATCHER_KEPT = 60.0
_MOST_NOTICES = 4


class Phone:
    """It stays connected to the table while its page is not, so a locked phone keeps its seat and drafts."""

    def __init__(
        self,
        join: Callable[[str, str], PeerSession],
        remote: str,
        hello: messages.SignIn,
        wake: Callable[[], None],
        asleep: Callable[[], Sleepers],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`join` takes a table code and the phone's address."""
        self.remote = remote
        self._join, self._wake, self._asleep, self._clock = join, wake, asleep, clock
        self._name = one_line(hello.name)[:NAME_LIMIT]
        self._flock = [card for card in hello.flock if not card.problem()]
        self._visit = secrets.token_hex(8)
        self._done = 0
        self._notices: list[str] = []
        self._gone_since: float | None = None
        self._dozed_off = False
        self._view: Json | None = None
        self._seen: object = None
        self._driver = self._joined("")

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return self._driver.session.seats if self._driver.session.status.state != "closed" else ()

    @property
    def due(self) -> float | None:
        """When to poll again, even if nothing new has come."""
        return self._driver.held_back.due

    @property
    def is_asleep(self) -> bool:
        return self._gone_for(ASLEEP_AFTER)

    @property
    def forgotten(self) -> bool:
        return not self.seats and self._gone_for(WATCHER_KEPT)

    def connected(self) -> None:
        self._gone_since = None
        if self._dozed_off:
            self._dozed_off = False
            for seat in self.seats:
                self._driver.session.submit(seat, ComeBack())

    def disconnected(self) -> None:
        self._gone_since = self._clock()
        self._driver.let_go()

    def close(self) -> None:
        self._driver.session.close()

    def go_away(self) -> None:
        for seat in self.seats:
            if not (self._driver.table.seat(seat).away or self._driver.table.seat(seat).bot):
                self._dozed_off = True
                self._driver.session.submit(seat, MarkAway(seat))

    def poll(self) -> bool:
        """Whether the view may have changed."""
        driver = self._driver
        updates = driver.poll()
        for update in updates:
            if isinstance(update, Declined | Notice):
                self._notify(update.reason if isinstance(update, Declined) else update.text)
        status = driver.session.status
        if self.is_asleep and not self._dozed_off and set(self.seats) & set(status.overdue):
            self.go_away()
        seen = (
            status,
            driver.held_back.throwing & set(self.seats),
            driver.moments.current,
            self.seats or list(self._asleep()),
        )
        changed, self._seen = bool(updates) or seen != self._seen, seen
        self._view = None if changed else self._view
        return changed

    def receive(self, message: messages.FromPhone) -> None:
        if isinstance(message, messages.Numbered):
            if message.number <= self._done:
                return
            self._done = message.number
        try:
            if refusal := self._act(message):
                self._notify(refusal)
        except Exception:
            log.exception("A phone's message could not be acted on")
        finally:
            self._driver.table = self._driver.session.table

    def update(self, sent: Json) -> Json:
        """The next message for a page. `sent` holds the parts of the view that it has, and is kept up."""
        self._view = self._view or view_of(self._driver)
        parts = {name: part for name, part in self._view.items() if name not in sent or sent[name] != part}
        sent |= parts
        notices, self._notices = self._notices, []
        download, self._driver.download = self._driver.download, None
        return {"visit": self._visit, "done": self._done, "view": parts, "notices": notices, "file": download}

    def _act(self, message: messages.FromPhone) -> Refusal | None:
        driver = self._driver
        if isinstance(message, messages.SignIn | messages.StillHere):
            return None
        if isinstance(message, messages.ShakeDice):
            driver.shake(message)
            return None
        self._view = None
        if isinstance(message, messages.Numbered):
            # The rules then refuse a late answer, just as they refuse a window's.
            driver.table = replace(driver.table, prompt=min(message.prompt, driver.table.prompt))
        match message:
            case messages.Work():
                return driver.work(message.key, message.value, message.label)
            case messages.LiftChips():
                driver.lifted = message if message.count else None
                return None
            case messages.DropChips() | messages.FlickDice() | messages.TapDie():
                return driver.release(message)
            case _:
                assert_never(message)

    def _joined(self, code: str) -> PhoneDriver:
        session = self._join(code, self.remote)
        session.wake = self._wake
        self._wake()
        return PhoneDriver(
            session, self._clock, self._name, self._flock, self._notify, self._rejoin, self._asleep
        )

    def _rejoin(self, code: str) -> None:
        self.close()
        self._driver = self._joined(code)

    def _notify(self, text: str) -> None:
        self._notices = [*self._notices, text][-_MOST_NOTICES:]

    def _gone_for(self, seconds: float) -> bool:
        return self._gone_since is not None and self._clock() - self._gone_since >= seconds
