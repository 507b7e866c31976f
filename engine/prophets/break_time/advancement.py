"""A try at advancing: one die, which must beat the trait's maximum and may be bumped past 6."""

from typing import assert_never

from engine.procedure import Events, OwedRoll, Procedure
from engine.prophets.break_time.breaks import Break, completed
from engine.prophets.break_time.recuperation import rolled
from engine.prophets.bumps import Roll, is_asked, value_of
from engine.prophets.layout import in_front_of
from engine.prophets.state import ProphetsTable, Trait, prophet, with_score
from engine.records import Event, SeatId


class Advancement(Roll, frozen=True, tag="advancement"):
    past_six = True


class AdvancementOpened(Event, frozen=True, tag="advancement-opened"):
    rollers: tuple[SeatId, ...]


class AdvanceJudged(Event, frozen=True, tag="advance-judged"):
    seat: SeatId
    trait: Trait
    risen: bool


class AdvancementClosed(Event, frozen=True, tag="advancement-closed"):
    pass


AdvancementEvent = AdvancementOpened | AdvanceJudged | AdvancementClosed


def to_beat(table: ProphetsTable, seat: SeatId) -> int:
    return prophet(table, seat).score(table.frame(Break).trait_tried(seat)).maximum


def shortfall(table: ProphetsTable, seat: SeatId) -> int:
    """How many bumps a thrown die is from success."""
    (die,) = table.felt.loose_dice(seat)
    return max(to_beat(table, seat) + 1 - value_of(table, die), 0)


def begin(table: ProphetsTable) -> Events:
    return [AdvancementOpened(tuple(attempt.seat for attempt in table.frame(Break).attempts))]


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    roll = table.frame(Advancement)
    return [s for s in roll.rollers if s in roll.to_throw or _is_asked(table, s)]


def owed_roll(table: ProphetsTable, seat: SeatId) -> OwedRoll | None:
    owed = seat in table.frame(Advancement).to_throw
    return OwedRoll(1, in_front_of(table, seat)) if owed else None


def advance(table: ProphetsTable) -> Events:
    if waiting_on(table):
        return []
    attempts = table.frame(Break).attempts
    judged = (AdvanceJudged(each.seat, each.trait, not shortfall(table, each.seat)) for each in attempts)
    return [*judged, AdvancementClosed()]


def evolve(table: ProphetsTable, event: AdvancementEvent) -> ProphetsTable:
    match event:
        case AdvancementOpened():
            return table.pushed(Advancement(event.rollers))
        case AdvanceJudged(risen=True):
            score = prophet(table, event.seat).score(event.trait)
            return with_score(
                table, event.seat, event.trait, current=score.current + 1, maximum=score.maximum + 1
            )
        case AdvanceJudged():
            return table
        case AdvancementClosed():
            return completed(table, "advancement")
        case _:
            assert_never(event)


def _is_asked(table: ProphetsTable, seat: SeatId) -> bool:
    """Whoever paid for a try that only bumps can win means to bump."""
    return is_asked(table, seat, shortfall(table, seat), despite_habit=to_beat(table, seat) >= 6)


PROCEDURE = Procedure(
    Advancement,
    events=AdvancementEvent,
    waiting_on=waiting_on,
    evolve=evolve,
    advance=advance,
    owed_roll=owed_roll,
    rolled=rolled,
)
