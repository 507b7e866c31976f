"""Notice a turn in which only bots have a part, and let anyone skip to its end."""

from engine.procedure import BotsTurn, Events, Procedure
from engine.prophets.state import ProphetsTable
from engine.prophets.turn import Turn
from engine.prophets.turns import call
from engine.records import Command, Event, Refusal, SeatId


class SkipTurn(Command, frozen=True, tag="skip-turn"):
    """Have the bots play this turn out at once. Whoever asks sits out its later steps."""

    timing = "free"


class TurnSkipped(Event, frozen=True, tag="turn-skipped"):
    seat: SeatId


def bots_turn(table: ProphetsTable) -> BotsTurn | None:
    turn, top = table.find_frame(Turn), table.top
    if turn is None or not turn.steps:
        return None
    twisting = top.twisting if isinstance(top, call.TwistCall) else ()
    involved = (turn.protagonist, turn.antagonist, *turn.rivals, *twisting)
    if any(seat in table.present and not table.seat(seat).bot for seat in involved):
        return None
    return BotsTurn(table.rules.chapter, turn.skipped)


def check(table: ProphetsTable, seat: SeatId, command: SkipTurn) -> Refusal | None:
    if seat not in table.playing:
        return "Only seated players can skip a turn."
    if (turn := bots_turn(table)) is None:
        return "Only a turn between bots can be skipped."
    return "This turn is being skipped already." if turn.skipped else None


def decide(table: ProphetsTable, seat: SeatId, command: SkipTurn) -> Events:
    return [TurnSkipped(seat)]


def evolve(table: ProphetsTable, event: TurnSkipped) -> ProphetsTable:
    return table.with_frame(Turn, skipped=True, sitting_out=(*table.frame(Turn).sitting_out, event.seat))


PROCEDURE = Procedure(commands=SkipTurn, events=TurnSkipped, check=check, decide=decide, evolve=evolve)
