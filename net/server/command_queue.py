"""The queue that every move passes through: decide it, make it durable, and only then make it known."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from engine.dice import Throw
from engine.fold import Move, evolve
from engine.records import NOBODY, Event, Refusal
from engine.state import HOST, AnyTable
from engine.table import Intent, Refused, check, play
from net.errors import cause
from net.protocol.messages import UNSURE
from net.storage.format import linked_records
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, MoveRecord, folded, sender_of, written

log = logging.getLogger(__name__)

BUG: Refusal = "That move ran into a fault in the program, so it was not made. The game can go on."
_RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class QueuedCommand:
    """A command, or a new table code, on its way to the journal."""

    what: Intent | bytes
    device: str = HOST
    """Who is waiting for the answer."""
    number: int = 0
    track: bytes = b""
    routine: bool = False
    """Whether the host thought of it itself."""


@dataclass(frozen=True)
class DecidedMove:
    record: bytes
    content: MoveRecord[Any]
    after: AnyReplayState
    queued: QueuedCommand | None = None
    """None for a record that was made under an earlier host."""


class Office(Protocol):
    """What the clerk asks of the host."""

    def objection(self, intent: Intent) -> Refusal | None: ...

    def throw(self, queued: QueuedCommand, intent: Intent, throw: Throw) -> None: ...

    def refused(self, queued: QueuedCommand, reason: Refusal) -> None: ...

    def recorded(self, before: AnyTable, decided: DecidedMove) -> None: ...


class CommandQueue:
    def __init__(
        self, journal: Journal, state: AnyReplayState, office: Office, clock: Callable[[], float]
    ) -> None:
        self.state = state
        """Only ever what is durable."""
        self.trouble = ""
        """Why the table is paused, while the disk fails."""
        self.held = False
        """Orders wait while this is set."""
        self.has_moved = False
        self._journal = journal
        self._office = office
        self._clock = clock
        self._waiting: deque[QueuedCommand] = deque()
        self._unsaved: list[DecidedMove] = []
        self._retry_at: float | None = None
        self._working = False
        self._stopped = False

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._unsaved or self.held)

    @property
    def writing(self) -> bool:
        return bool(self._unsaved)

    def submit(self, queued: QueuedCommand) -> None:
        self._waiting.append(queued)
        self.work()

    def adopt(self, records: bytes) -> None:
        """Go on from a longer copy of the journal, as far as it verifies."""
        if self.has_moved or self._unsaved:
            return
        state = self.state
        for record in linked_records(state.link, records):
            try:
                content, state = folded(state, record)
            except Exception:
                log.exception("A player's copy cannot be replayed past move %d", state.length)
                break
            self._unsaved.append(DecidedMove(record, content, state))
        if self._unsaved:
            self._commit()

    def tick(self, now: float) -> None:
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._commit()
        self.work()

    def stop(self) -> None:
        self._stopped = True
        self._waiting.clear()

    def work(self) -> None:
        if self._working:
            return
        self._working = True
        try:
            while self._waiting and not self._stopped and (self.trouble or not (self._unsaved or self.held)):
                self._take(self._waiting.popleft())
        finally:
            self._working = False

    def _take(self, queued: QueuedCommand) -> None:
        try:
            if self.trouble:
                raise Refused(self.trouble)
            decided = self._decided(queued)
        except Refused as refusal:
            self._office.refused(queued, str(refusal))
        except Exception:
            log.exception("A command was discarded at move %d", self.state.length)
            self._office.refused(queued, BUG)
        else:
            if decided:
                self.has_moved = True
                self._unsaved = [decided]
                self._commit()

    def _decided(self, queued: QueuedCommand) -> DecidedMove | None:
        table, intent, code = self.state.table, queued.what, None
        is_landing = isinstance(intent, Intent) and intent.device == HOST
        # Looked at only now, since a player's copy may have brought this very move while it waited.
        if queued.device != HOST and not is_landing and queued.number <= self.state.number_of(queued.device):
            raise Refused(UNSURE)
        if isinstance(intent, bytes):
            move, code = Move(NOBODY, ()), intent
            after = evolve(table, move)
        elif objection := self._office.objection(intent):
            raise Refused(check(table, intent) or objection)
        elif isinstance(intent.command, Throw):
            if problem := check(table, intent):
                raise Refused(problem)
            self.has_moved = True
            self._office.throw(queued, intent, intent.command)
            return None
        else:
            move, after = play(table, intent)
        content: MoveRecord[Event] = MoveRecord(
            sender_of(queued.device), queued.number, move.seat, move.events, code
        )
        record, state = written(self.state, content, after)
        return DecidedMove(record, content, state, queued)

    def _commit(self) -> None:
        self._journal.commit(b"".join(decided.record for decided in self._unsaved), self._committed)

    def _committed(self, fault: OSError | None) -> None:
        if fault:
            self.trouble = (
                f"The table is paused: the host cannot write its save ({cause(fault)}). "
                "Play goes on by itself once that disk has room and can be written."
            )
            self._retry_at = self._clock() + _RETRY_SECONDS
        else:
            self.trouble = ""
            for decided in self._unsaved:
                before, self.state = self.state.table, decided.after
                if not self._stopped:
                    self._office.recorded(before, decided)
            self._unsaved = []
            self._journal.remember(self.state)
        self.work()
