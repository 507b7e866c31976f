"""The queue that every command passes through."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.records import Refusal
from engine.state import HOST, AnyTable
from engine.table import Intent, Refused
from net.errors import cause
from net.storage.journal import ChangedElsewhere, Journal
from net.storage.replay import AnyReplayState, MoveRecord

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
    automatic: bool = False
    """Whether it is one of `AutoMoves`."""


@dataclass(frozen=True)
class DecidedMove:
    """A move that is ready to be written, and the state after it."""

    record: bytes
    content: MoveRecord[Any]
    after: AnyReplayState
    queued: QueuedCommand


class CommandQueue:
    """Has each command decided, writes its move to the journal, and only then reports it.

    `decide` raises `Refused`, or returns None for a command whose move comes later.
    """

    def __init__(
        self,
        journal: Journal,
        state: AnyReplayState,
        clock: Callable[[], float],
        decide: Callable[[QueuedCommand], DecidedMove | None],
        refused: Callable[[QueuedCommand, Refusal], None],
        recorded: Callable[[AnyTable, DecidedMove], None],
    ) -> None:
        self.state = state
        """The state after the last move that is on disk."""
        self.trouble = ""
        """Why the table is paused, while the disk fails."""
        self.held = False
        """Commands wait while this is set."""
        self._journal = journal
        self._decide, self._refused, self._recorded = decide, refused, recorded
        self._clock = clock
        self._waiting: deque[QueuedCommand] = deque()
        self._unsaved: DecidedMove | None = None
        self._retry_at: float | None = None
        self._working = False
        self._stopped = False

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._unsaved or self.held)

    def submit(self, queued: QueuedCommand) -> None:
        self._waiting.append(queued)
        self.work()

    def tick(self, now: float) -> None:
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._commit()
        elif not self._unsaved:
            self.trouble = _paused_by(self._journal.fault) if self._journal.fault else ""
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
            decided = self._decide(queued)
        except Refused as refusal:
            self._refused(queued, str(refusal))
        except Exception:
            log.exception("A command was discarded at move %d", self.state.length)
            self._refused(queued, BUG)
        else:
            self._unsaved = decided
            self._commit()

    def _commit(self) -> None:
        if self._unsaved:
            self._journal.commit(self._unsaved.record, partial(self._committed, self._unsaved))

    def _committed(self, decided: DecidedMove, fault: OSError | None) -> None:
        if fault:
            self.trouble = _paused_by(fault)
            self._retry_at = self._clock() + _RETRY_SECONDS
        else:
            self.trouble = ""
            before, self.state = self.state.table, decided.after
            if not self._stopped:
                self._recorded(before, decided)
            self._unsaved = None
            self._journal.cache_state(self.state)
        self.work()


def _paused_by(fault: OSError) -> str:
    foreign = isinstance(fault, ChangedElsewhere)
    cure = "that file is moved away" if foreign else "that disk has room and can be written"
    return (
        f"The table is paused: the host cannot write its save ({cause(fault)}). "
        f"Play goes on by itself once {cure}."
    )
