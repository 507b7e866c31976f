"""Make Prophets, and bring them into and out of play. A player controls one at a time."""

from typing import assert_never

from msgspec.structs import replace

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.options import HUNGRY_PROPHECY
from engine.prophets.setting_up.casting import Casting
from engine.prophets.sheet import Prophet, same_god
from engine.prophets.state import (
    ProphetsTable,
    ProphetState,
    Score,
    find_prophet,
    players,
    plot,
    plot_pile,
    prophet,
    rewards,
    rewards_pile,
    with_character,
)
from engine.prophets.turns.plan import is_between_turns
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.seats import target_problem

MOST_OWNED = 8


class MakeProphet(Command, frozen=True, tag="make-prophet"):
    """It enters between turns, or at the end of the next break if the player has one in play."""

    timing = "free"
    sheet: Prophet


class ChooseProphet(Command, frozen=True, tag="choose-prophet"):
    """Play this owned Prophet next. Choosing the one in play calls a swap off."""

    timing = "free"
    number: Count


class ProphetMade(Event, frozen=True, tag="prophet-made"):
    seat: SeatId
    number: int
    sheet: Prophet


class ProphetChosen(Event, frozen=True, tag="prophet-chosen"):
    seat: SeatId
    number: int


class ProphetEntered(Event, frozen=True, tag="prophet-entered"):
    seat: SeatId
    number: int
    wrath: int
    career: int
    prophecy: int


class ProphetRested(Event, frozen=True, tag="prophet-rested"):
    number: int
    savings: int


class ProphetRetired(Event, frozen=True, tag="prophet-retired"):
    number: int


CastEvent = ProphetMade | ProphetChosen | ProphetEntered | ProphetRested | ProphetRetired


def owned(table: ProphetsTable, seat: SeatId) -> list[ProphetState]:
    return [c for c in table.rules.characters if c.seat == seat and c.status != "retired"]


def next_of(table: ProphetsTable, seat: SeatId) -> ProphetState | None:
    return next((c for c in table.rules.characters if c.seat == seat and c.status == "next"), None)


def taken_gods(table: ProphetsTable, seat: SeatId) -> list[str]:
    """The Gods of other players' Prophets that are in play, or about to be."""
    return [c.sheet.god for c in table.rules.characters if c.seat != seat and c.status in ("playing", "next")]


def check(table: ProphetsTable, seat: SeatId, command: MakeProphet | ChooseProphet) -> Refusal | None:
    if not table.started:
        return "Prophets are made once play has begun."
    if problem := target_problem(table, seat):
        return problem
    if isinstance(command, MakeProphet):
        if len(owned(table, seat)) >= MOST_OWNED:
            return f"A player owns at most {MOST_OWNED} Prophets at one table."
        return command.sheet.problem() or _god_problem(table, seat, command.sheet.god)
    chosen = next((c for c in owned(table, seat) if c.number == command.number), None)
    return _god_problem(table, seat, chosen.sheet.god) if chosen else "That Prophet is not yours to play."


def decide(table: ProphetsTable, seat: SeatId, command: MakeProphet | ChooseProphet) -> Events:
    if isinstance(command, MakeProphet):
        return [ProphetMade(seat, table.rules.characters_made + 1, command.sheet)]
    return [ProphetChosen(seat, command.number)]


def advance(table: ProphetsTable) -> Events:
    # A Prophet who ascends in the last turn stays for an epilogue.
    if table.rules.finish_agreed or not (is_between_turns(table) or isinstance(table.top, Casting)):
        return []
    return departures(table) or _arrival(table)


def departures(table: ProphetsTable) -> Events:
    """Ascended Prophets leave, as do those whose players have."""
    events: list[Event] = []
    for each in table.rules.characters:
        if each.status != "retired" and (each.ascended or table.seat(each.seat).status == "left"):
            events += _chips_returned(table, each.seat) if each.status == "playing" else []
            events.append(ProphetRetired(each.number))
    return events


def swaps(table: ProphetsTable) -> Events:
    """At the end of a break. Nobody comes in better fed than the Prophet they replace."""
    events: list[Event] = []
    for seat in players(table):
        if new := next_of(table, seat):
            old = prophet(table, seat)
            prophecy = old.prophecy if HUNGRY_PROPHECY in table.options else new.prophecy
            events += [
                *transfer(rewards_pile(seat), BANK, rewards(table, seat)),
                ProphetRested(old.number, rewards(table, seat)),
                ProphetEntered(
                    seat,
                    new.number,
                    min(new.wrath.current, old.wrath.current),
                    min(new.career.current, old.career.current),
                    min(new.prophecy.current, prophecy.current),
                ),
                *transfer(BANK, rewards_pile(seat), new.savings),
            ]
    return events


def evolve(table: ProphetsTable, event: CastEvent) -> ProphetsTable:
    match event:
        case ProphetMade(seat=seat, number=number, sheet=sheet):
            wrath, career, prophecy = (Score(n, n) for n in (sheet.wrath, sheet.career_score, sheet.prophecy))
            characters = (*table.rules.characters, ProphetState(number, seat, sheet, wrath, career, prophecy))
            return _chosen(table.with_rules(characters=characters, characters_made=number), seat, number)
        case ProphetChosen():
            return _chosen(table, event.seat, event.number)
        case ProphetEntered():
            entering = next(c for c in table.rules.characters if c.number == event.number)
            return with_character(
                table,
                event.number,
                status="playing",
                savings=0,
                may_refresh=0,
                wrath=replace(entering.wrath, current=event.wrath),
                career=replace(entering.career, current=event.career),
                prophecy=replace(entering.prophecy, current=event.prophecy),
            )
        case ProphetRested():
            return with_character(table, event.number, status="resting", savings=event.savings)
        case ProphetRetired():
            return with_character(table, event.number, status="retired")
        case _:
            assert_never(event)


def _god_problem(table: ProphetsTable, seat: SeatId, god: str) -> Refusal | None:
    taken = any(same_god(god, other) for other in taken_gods(table, seat))
    return f"Another player already serves {god}: choose a different God." if taken else None


def _chosen(table: ProphetsTable, seat: SeatId, number: int) -> ProphetsTable:
    for each in owned(table, seat):
        if each.status != "playing":
            table = with_character(table, each.number, status="next" if each.number == number else "resting")
    return table


def _chips_returned(table: ProphetsTable, seat: SeatId) -> list[Event]:
    return [
        *transfer(plot_pile(seat), BANK, plot(table, seat)),
        *transfer(rewards_pile(seat), BANK, rewards(table, seat)),
    ]


def _arrival(table: ProphetsTable) -> Events:
    for seat in table.playing:
        if (new := next_of(table, seat)) and not find_prophet(table, seat):
            hungry = HUNGRY_PROPHECY in table.options
            prophecy = new.prophecy.current if hungry else new.prophecy.maximum
            return [
                ProphetEntered(seat, new.number, new.wrath.current, new.career.current, prophecy),
                *transfer(BANK, plot_pile(seat), prophecy),
                *transfer(BANK, rewards_pile(seat), new.savings),
            ]
    return []


PROCEDURE = Procedure(
    None, MakeProphet | ChooseProphet, CastEvent, check=check, decide=decide, evolve=evolve, advance=advance
)
