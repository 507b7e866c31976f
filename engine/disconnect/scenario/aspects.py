"""Narrate an Aspect: one unused Success die is spent, and rates it."""

from typing import assert_never

from msgspec.structs import replace

from engine.disconnect import keeping
from engine.disconnect.options import SUITED_ASPECTS
from engine.disconnect.roles import agent_of, turn_problem
from engine.disconnect.state import (
    Aspect,
    DisconnectTable,
    Skill,
    best_skill,
    play_of,
    with_entrant,
    with_play,
)
from engine.disconnect.successes import rating_of
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Frame, Refusal, SeatId


class NarratingAspect(Frame, frozen=True, tag="narrating"):
    seat: SeatId


class NarrateAspect(Command, frozen=True, tag="narrate-aspect"):
    die: Count
    text: str = ""
    skill: Skill | None = None
    """The kind that it is to suit. None means the narrator's best."""


class AspectAsked(Event, frozen=True, tag="aspect-asked"):
    seat: SeatId


class AspectNarrated(Event, frozen=True, tag="aspect-narrated"):
    seat: SeatId
    die: int
    discarded: tuple[int, ...]
    rating: int
    text: str
    skill: Skill | None = None


class AspectSkipped(Event, frozen=True, tag="aspect-skipped"):
    pass


AspectEvent = AspectAsked | AspectNarrated | AspectSkipped


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    return [table.frame(NarratingAspect).seat]


def check(table: DisconnectTable, seat: SeatId, command: NarrateAspect) -> Refusal | None:
    if problem := turn_problem(table, seat, table.frame(NarratingAspect).seat):
        return problem
    if all(die.id != command.die for die in play_of(table).entrant(seat).unused):
        return "Use a lone Success, or the highest die of the fifteen."
    return None


def decide(table: DisconnectTable, seat: SeatId, command: NarrateAspect) -> Events:
    entrant = play_of(table).entrant(seat)
    die = next(die for die in entrant.unused if die.id == command.die)
    rest = [each for each in entrant.part("fifteen") if each != die and die.part == "fifteen"]
    skill = command.skill or best_skill(agent_of(table, seat)) if SUITED_ASPECTS in table.options else None
    narrated = AspectNarrated(
        seat, die.id, tuple(each.id for each in rest), rating_of(die.face), command.text, skill
    )
    return [narrated, *keeping.discard(table, rest)]


def advance(table: DisconnectTable) -> Events:
    return [] if table.seat(table.frame(NarratingAspect).seat).present else [AspectSkipped()]


def evolve(table: DisconnectTable, event: AspectEvent) -> DisconnectTable:
    match event:
        case AspectAsked():
            return with_play(table, turn=event.seat).pushed(NarratingAspect(event.seat))
        case AspectNarrated():
            return _narrated(table, event).popped()
        case AspectSkipped():
            return table.popped()
        case _:
            assert_never(event)


def _narrated(table: DisconnectTable, event: AspectNarrated) -> DisconnectTable:
    play = play_of(table)
    pool = play.entrant(event.seat).pool
    kept = tuple(die for die in pool if die.id not in (event.die, *event.discarded))
    used = tuple(replace(die, part="used") for die in pool if die.id == event.die)
    aspect = Aspect(len(play.dossier) + 1, event.seat, event.rating, event.text, event.skill)
    return with_play(with_entrant(table, event.seat, pool=kept + used), dossier=(*play.dossier, aspect))


PROCEDURE = Procedure(NarratingAspect, NarrateAspect, AspectEvent, waiting_on, check, decide, evolve, advance)
