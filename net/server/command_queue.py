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
from net.storage.replay import AnyLedger, Line, folded, sender_of, written

log = logging.getLogger(__name__)

BUG: Refusal = "That move ran into a fault in the program, so it was not made. The game can go on."
_RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class Order:
    """A command, or a new table code, on its way to the journal."""

    what: Intent | bytes
    device: str = HOST
    """Who is waiting for the answer."""
    number: int = 0
    track: bytes = b""
    routine: bool = False
    """Whether the host thought of it itself."""


@dataclass(frozen=True)
class Step:
    record: bytes
    line: Line[Any]
    after: AnyLedger
    order: Order | None = None
    """None for a record that was made under an earlier host."""


class Office(Protocol):
    """What the clerk asks of the host."""

    def objection(self, intent: Intent) -> Refusal | None: ...

    def throw(self, order: Order, intent: Intent, throw: Throw) -> None: ...

    def refused(self, order: Order, reason: Refusal) -> None: ...

    def recorded(self, before: AnyTable, step: Step) -> None: ...


class Clerk:
    def __init__(
        self, journal: Journal, ledger: AnyLedger, office: Office, clock: Callable[[], float]
    ) -> None:
        self.ledger = ledger
        """Only ever what is durable."""
        self.trouble = ""
        """Why the table is paused, while the disk fails."""
        self.held = False
        """Orders wait while this is set."""
        self.has_moved = False
        self._journal = journal
        self._office = office
        self._clock = clock
        self._queue: deque[Order] = deque()
        self._steps: list[Step] = []
        self._retry_at: float | None = None
        self._working = False
        self._stopped = False

    @property
    def idle(self) -> bool:
        return not (self._queue or self._steps or self.held)

    @property
    def writing(self) -> bool:
        return bool(self._steps)

    def submit(self, order: Order) -> None:
        self._queue.append(order)
        self.work()

    def adopt(self, records: bytes) -> None:
        """Go on from a longer copy of the journal, as far as it verifies."""
        if self.has_moved or self._steps:
            return
        ledger = self.ledger
        for record in linked_records(ledger.link, records):
            try:
                line, ledger = folded(ledger, record)
            except Exception:
                log.exception("A player's copy cannot be replayed past move %d", ledger.length)
                break
            self._steps.append(Step(record, line, ledger))
        if self._steps:
            self._commit()

    def tick(self, now: float) -> None:
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._commit()
        self.work()

    def stop(self) -> None:
        self._stopped = True
        self._queue.clear()

    def work(self) -> None:
        if self._working:
            return
        self._working = True
        try:
            while self._queue and not self._stopped and (self.trouble or not (self._steps or self.held)):
                self._take(self._queue.popleft())
        finally:
            self._working = False

    def _take(self, order: Order) -> None:
        try:
            if self.trouble:
                raise Refused(self.trouble)
            step = self._decided(order)
        except Refused as refusal:
            self._office.refused(order, str(refusal))
        except Exception:
            log.exception("A command was discarded at move %d", self.ledger.length)
            self._office.refused(order, BUG)
        else:
            if step:
                self.has_moved = True
                self._steps = [step]
                self._commit()

    def _decided(self, order: Order) -> Step | None:
        table, intent, code = self.ledger.table, order.what, None
        is_landing = isinstance(intent, Intent) and intent.device == HOST
        # Looked at only now, since a player's copy may have brought this very move while it waited.
        if order.device != HOST and not is_landing and order.number <= self.ledger.number_of(order.device):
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
            self._office.throw(order, intent, intent.command)
            return None
        else:
            move, after = play(table, intent)
        line: Line[Event] = Line(sender_of(order.device), order.number, move.seat, move.events, code)
        record, ledger = written(self.ledger, line, after)
        return Step(record, line, ledger, order)

    def _commit(self) -> None:
        self._journal.commit(b"".join(step.record for step in self._steps), self._committed)

    def _committed(self, fault: OSError | None) -> None:
        if fault:
            self.trouble = (
                f"The table is paused: the host cannot write its save ({cause(fault)}). "
                "Play goes on by itself once that disk has room and can be written."
            )
            self._retry_at = self._clock() + _RETRY_SECONDS
        else:
            self.trouble = ""
            for step in self._steps:
                before, self.ledger = self.ledger.table, step.after
                if not self._stopped:
                    self._office.recorded(before, step)
            self._steps = []
            self._journal.remember(self.ledger)
        self.work()
