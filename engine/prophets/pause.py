"""A moment to look at a break's dice before they are cleared away."""

from engine.dice import clear_dice
from engine.procedure import Events, Procedure, Timer
from engine.prophets.state import ProphetsTable, Stage
from engine.records import Command, Event, SeatId

SECONDS = 3.5


class Pause(Stage, frozen=True, tag="pause"):
    pass


class EndPause(Command, frozen=True, tag="end-pause"):
    host_only = True


class Paused(Event, frozen=True, tag="paused"):
    pass


class PauseEnded(Event, frozen=True, tag="pause-ended"):
    pass


def begin() -> Events:
    return [Paused()]


def decide(table: ProphetsTable, seat: SeatId, command: EndPause) -> Events:
    return [*clear_dice(table.felt.dice), PauseEnded()]


def timer(table: ProphetsTable) -> Timer:
    return Timer(SECONDS, EndPause())


def evolve(table: ProphetsTable, event: Paused | PauseEnded) -> ProphetsTable:
    return table.pushed(Pause()) if isinstance(event, Paused) else table.popped()


PROCEDURE = Procedure(Pause, EndPause, Paused | PauseEnded, decide=decide, evolve=evolve, timer=timer)
