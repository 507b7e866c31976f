"""Keeps a phone from knowing a result before the dice have stopped on the big screen."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from engine.dice import DiceThrown
from engine.fold import Move
from engine.records import SeatId
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track_header import frames
from net.session import Moved, Reset, Session, Update

_MARGIN = 0.1
"""The window starts a track a frame or two late, and its last frame is its dearest."""


class HeldBackSession:
    """A session whose moves arrive only once their tracks have played. All else is the real session's."""

    def __init__(self, session: Session, clock: Callable[[], float]) -> None:
        self.table = session.table
        self._session = session
        self._clock = clock
        self._held: deque[tuple[float, Moved | Reset]] = deque()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._session, name)

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self._session.seats if self.table.find_seat(seat))

    @property
    def due(self) -> float | None:
        """When the next move will be shown."""
        return self._held[0][0] if self._held else None

    @property
    def throwing(self) -> set[SeatId]:
        """The seats whose dice are still tumbling."""
        events = (event for _, held in self._held if isinstance(held, Moved) for event in held.move.events)
        return {event.seat for event in events if isinstance(event, DiceThrown)}

    def moves(self) -> Iterator[Move]:
        return islice(self._session.moves(), self.table.moves)

    def poll(self, timeout: float = 0) -> list[Update]:
        now, shown = self._clock(), list[Update]()
        for update in self._session.poll(timeout):
            if isinstance(update, Moved | Reset):
                seconds = frames(update.track) / FRAMES_PER_SECOND if isinstance(update, Moved) else 0
                self._held.append((now + seconds + _MARGIN * bool(seconds), update))
            else:
                shown.append(update)
        while self._held and self._held[0][0] <= now:
            _, update = self._held.popleft()
            self.table = update.after if isinstance(update, Moved) else update.table
            shown.append(update)
        return shown
