"""The end of a break: the moment to swap Prophets, change the options, finish the story or play on."""

from typing import assert_never

from engine.procedure import Events, Procedure
from engine.prophets.break_time.breaks import completed
from engine.prophets.state import ProphetsFrame, ProphetsTable, present_players
from engine.records import Command, Event, Refusal, SeatId


class RestingAtBreak(ProphetsFrame, frozen=True, tag="resting"):
    calm = True
    ready: tuple[SeatId, ...] = ()


class PlayOn(Command, frozen=True, tag="play-on"):
    pass


class RestBegun(Event, frozen=True, tag="rest-begun"):
    pass


class Rested(Event, frozen=True, tag="rested"):
    seat: SeatId


class RestEnded(Event, frozen=True, tag="rest-ended"):
    pass


RestEvent = RestBegun | Rested | RestEnded


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    return [seat for seat in present_players(table) if seat not in table.frame(RestingAtBreak).ready]


def check(table: ProphetsTable, seat: SeatId, command: PlayOn) -> Refusal | None:
    return None if seat in waiting_on(table) else "The table is not waiting for you."


def decide(table: ProphetsTable, seat: SeatId, command: PlayOn) -> Events:
    return [Rested(seat)]


def advance(table: ProphetsTable) -> Events:
    return [RestEnded()] if table.rules.finish_agreed or not waiting_on(table) else []


def evolve(table: ProphetsTable, event: RestEvent) -> ProphetsTable:
    match event:
        case RestBegun():
            return table.pushed(RestingAtBreak())
        case Rested():
            return table.with_frame(RestingAtBreak, ready=(*table.frame(RestingAtBreak).ready, event.seat))
        case RestEnded():
            return completed(table, "rest")
        case _:
            assert_never(event)


PROCEDURE = Procedure(RestingAtBreak, PlayOn, RestEvent, waiting_on, check, decide, evolve, advance)
