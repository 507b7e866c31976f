"""The winner of a round tells what happens, and the last narrator tells how the turn came out."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.options import GENEROUS_BANK
from engine.prophets.state import ProphetsFrame, ProphetsTable, is_absent, rewards_pile
from engine.prophets.turn import Outcome, Turn, completed
from engine.records import Command, Event, Refusal, SeatId


class Narrating(ProphetsFrame, frozen=True, tag="narrating"):
    calm = True
    outcome: Outcome | None = None
    """Set when it is the turn's result that is to be told."""


class Narrate(Command, frozen=True, tag="narrate"):
    text: str


class NarrationSought(Event, frozen=True, tag="narration-sought"):
    pass


class TurnJudged(Event, frozen=True, tag="turn-judged"):
    outcome: Outcome


class Narrated(Event, frozen=True, tag="narrated"):
    seat: SeatId
    text: str | None
    """None from a player who is away."""


NarrationEvent = NarrationSought | TurnJudged | Narrated


def of_result(table: ProphetsTable) -> Events:
    turn = table.frame(Turn)
    events: list[Event] = [TurnJudged(turn.outcome)]
    for seat in dict.fromkeys(turn.taken) if GENEROUS_BANK in table.options else ():
        events += transfer(BANK, rewards_pile(seat), turn.taken.count(seat))
    return events


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).narrator,)


def check(table: ProphetsTable, seat: SeatId, command: Narrate) -> Refusal | None:
    narrator = table.frame(Turn).narrator
    return None if seat == narrator else f"{table.name(narrator)} is the narrator."


def decide(table: ProphetsTable, seat: SeatId, command: Narrate) -> Events:
    return [Narrated(seat, command.text)]


def advance(table: ProphetsTable) -> Events:
    narrator = table.frame(Turn).narrator
    if is_absent(table, narrator):
        return [Narrated(narrator, None)]
    # At a table that talks, the next throw or the next plan is what ends the telling.
    return [Narrated(narrator, "")] if table.speaks(narrator) else []


def evolve(table: ProphetsTable, event: NarrationEvent) -> ProphetsTable:
    match event:
        case NarrationSought():
            return table.pushed(Narrating())
        case TurnJudged():
            return table.pushed(Narrating(event.outcome))
        case Narrated():
            return completed(table, "result" if table.frame(Narrating).outcome else "narration")
        case _:
            assert_never(event)


PROCEDURE = Procedure(Narrating, Narrate, NarrationEvent, waiting_on, check, decide, evolve, advance)
