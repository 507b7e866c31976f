"""The state that a break's procedures share. Their order is in `flow`."""

from typing import Any, Literal

from engine.procedure import Procedure
from engine.prophets.state import ProphetsFrame, ProphetsTable, Trait
from engine.records import Event, Record, SeatId

Done = Literal["session", "recuperation", "feeding", "advancement", "rest"]


class Attempt(Record, frozen=True):
    """A player has paid to try to advance a trait."""

    seat: SeatId
    trait: Trait


class Break(ProphetsFrame, frozen=True, tag="break"):
    """A break in progress: its last finished step, and who has paid to try an advance."""

    done: Done = "session"
    attempts: tuple[Attempt, ...] = ()

    def trait_tried(self, seat: SeatId) -> Trait:
        return next(attempt.trait for attempt in self.attempts if attempt.seat == seat)


class BreakBegun(Event, frozen=True, tag="break-begun"):
    pass


class BreakEnded(Event, frozen=True, tag="break-ended"):
    pass


def completed(table: ProphetsTable, done: Done, **changes: Any) -> ProphetsTable:
    """Close the procedure on top, and tell the break what came of it."""
    return table.popped().with_frame(Break, done=done, **changes)


def evolve(table: ProphetsTable, event: BreakBegun | BreakEnded) -> ProphetsTable:
    if isinstance(event, BreakEnded):
        return table.popped()
    return table.pushed(Break()).with_rules(in_session=False, break_agreed=False)


PROCEDURE = Procedure(Break, events=BreakBegun | BreakEnded, evolve=evolve)
