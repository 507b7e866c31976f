"""Timed pauses, so that players can see a break's dice or an ascension."""

from engine.dice import clear_dice
from engine.procedure import Events, Procedure, Timer
from engine.prophets.state import ProphetsFrame, ProphetsTable
from engine.records import NOBODY, Command, Event, SeatId

LOOK_SECONDS = 3
ASCENSION_SECONDS = 8


class Pause(ProphetsFrame, frozen=True, tag="pause"):
    ascending: SeatId = NOBODY


class EndPause(Command, frozen=True, tag="end-pause"):
    host_only = True


class Paused(Event, frozen=True, tag="paused"):
    pass


class PauseEnded(Event, frozen=True, tag="pause-ended"):
    pass


def decide(table: ProphetsTable, seat: SeatId, command: EndPause) -> Events:
    return [*([] if table.frame(Pause).ascending else clear_dice(table.felt.dice)), PauseEnded()]


def timer(table: ProphetsTable) -> Timer:
    return Timer(ASCENSION_SECONDS if table.frame(Pause).ascending else LOOK_SECONDS, EndPause())


def evolve(table: ProphetsTable, event: Paused | PauseEnded) -> ProphetsTable:
    return table.pushed(Pause()) if isinstance(event, Paused) else table.popped()


PROCEDURE = Procedure(Pause, EndPause, Paused | PauseEnded, decide=decide, evolve=evolve, timer=timer)
