"""At a break the traits drain and are refilled from Rewards. With all full, a player may try to advance."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.break_time.breaks import Attempt, Break, completed
from engine.prophets.options import HUNGRY_PROPHECY
from engine.prophets.state import (
    ROLLED_TRAITS,
    TRAITS,
    ProphetsFrame,
    ProphetsTable,
    Trait,
    is_absent,
    player_problem,
    players,
    prophet,
    rewards,
    rewards_pile,
    with_score,
)
from engine.records import Command, Event, Refusal, SeatId

ADVANCE_COST = 5
HIGHEST_SCORE = 12


class Feeding(ProphetsFrame, frozen=True, tag="feeding"):
    calm = True
    done: tuple[SeatId, ...] = ()


class Feed(Command, frozen=True, tag="feed"):
    points: tuple[Trait, ...]
    """A trait for each Reward paid."""


class TryAdvance(Command, frozen=True, tag="try-advance"):
    trait: Trait


class FinishFeeding(Command, frozen=True, tag="finish-feeding"):
    pass


class TraitsDrained(Event, frozen=True, tag="traits-drained"):
    seats: tuple[SeatId, ...]
    prophecy: bool


class TraitsFed(Event, frozen=True, tag="traits-fed"):
    seat: SeatId
    points: tuple[Trait, ...]


class AdvancePaid(Event, frozen=True, tag="advance-paid"):
    seat: SeatId
    trait: Trait


class FeedingFinished(Event, frozen=True, tag="feeding-finished"):
    seat: SeatId


class FeedingClosed(Event, frozen=True, tag="feeding-closed"):
    pass


FeedingCommand = Feed | TryAdvance | FinishFeeding
FeedingEvent = TraitsDrained | TraitsFed | AdvancePaid | FeedingFinished | FeedingClosed


def hungry_traits(table: ProphetsTable) -> tuple[Trait, ...]:
    return TRAITS if HUNGRY_PROPHECY in table.options else ROLLED_TRAITS


def lacking(table: ProphetsTable, seat: SeatId) -> int:
    return sum(prophet(table, seat).score(trait).lacking for trait in hungry_traits(table))


def even_meal(table: ProphetsTable, seat: SeatId) -> tuple[Trait, ...]:
    """As many points as the seat can pay for, each going to the trait that is then lowest."""
    scores = [(trait, prophet(table, seat).score(trait)) for trait in hungry_traits(table)]
    gaps = [(level, trait) for trait, score in scores for level in range(score.current, score.maximum)]
    return tuple(trait for _, trait in sorted(gaps, key=lambda gap: gap[0]))[: rewards(table, seat)]


def best_meal(table: ProphetsTable, seat: SeatId) -> tuple[Trait, ...]:
    """The points that buy the most dice, in the higher trait first, and then Plot.

    A trait at 0 still rolls one die, so its first point buys nothing without a second.
    """
    character, meal = prophet(table, seat), list[Trait]()
    rolled = sorted(ROLLED_TRAITS, key=lambda t: (-character.score(t).maximum, -character.score(t).current))
    for trait in (*rolled, *(each for each in hungry_traits(table) if each == "prophecy")):
        score = character.score(trait)
        points = min(score.lacking, rewards(table, seat) - len(meal))
        meal += [trait] * points if score.current + points > 1 else []
    return tuple(meal)


def advance_problem(table: ProphetsTable, seat: SeatId, trait: Trait) -> Refusal | None:
    if lacking(table, seat):
        return "Fill your traits before you try to raise one."
    maximum, spare = prophet(table, seat).score(trait).maximum, rewards(table, seat) - ADVANCE_COST
    if maximum >= HIGHEST_SCORE:
        return f"No trait passes {HIGHEST_SCORE}."
    if spare < 0:
        return f"A try costs {ADVANCE_COST} Rewards."
    if 6 + spare <= maximum:
        return f"Even with a 6, this try and its bumps would take {ADVANCE_COST + maximum - 5} Rewards."
    return None


def begin(table: ProphetsTable) -> Events:
    return [TraitsDrained(players(table), HUNGRY_PROPHECY in table.options)]


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    return [seat for seat in players(table) if seat not in table.frame(Feeding).done]


def check(table: ProphetsTable, seat: SeatId, command: FeedingCommand) -> Refusal | None:
    if seat not in waiting_on(table):
        return player_problem(table, seat) or "You have finished feeding your traits."
    match command:
        case Feed():
            return _meal_problem(table, seat, command.points)
        case TryAdvance():
            return advance_problem(table, seat, command.trait)
        case FinishFeeding():
            return None
        case _:
            assert_never(command)


def decide(table: ProphetsTable, seat: SeatId, command: FeedingCommand) -> Events:
    match command:
        case Feed():
            return [*transfer(rewards_pile(seat), BANK, len(command.points)), TraitsFed(seat, command.points)]
        case TryAdvance():
            fee = transfer(rewards_pile(seat), BANK, ADVANCE_COST)
            return [*fee, AdvancePaid(seat, command.trait), FeedingFinished(seat)]
        case FinishFeeding():
            return [FeedingFinished(seat)]
        case _:
            assert_never(command)


def advance(table: ProphetsTable) -> Events:
    for seat in waiting_on(table):
        meal, absent = even_meal(table, seat), is_absent(table, seat)
        if meal and absent:
            return decide(table, seat, Feed(meal))
        if not meal and (absent or all(advance_problem(table, seat, trait) for trait in TRAITS)):
            return [FeedingFinished(seat)]
    return [] if waiting_on(table) else [FeedingClosed()]


def evolve(table: ProphetsTable, event: FeedingEvent) -> ProphetsTable:
    match event:
        case TraitsDrained():
            for seat in event.seats:
                table = with_score(with_score(table, seat, "wrath", current=0), seat, "career", current=0)
                table = with_score(table, seat, "prophecy", current=1) if event.prophecy else table
            return table.pushed(Feeding())
        case TraitsFed(seat=seat):
            for trait in event.points:
                table = with_score(table, seat, trait, current=prophet(table, seat).score(trait).current + 1)
            return table
        case AdvancePaid():
            attempts = (*table.frame(Break).attempts, Attempt(event.seat, event.trait))
            return table.with_frame(Break, attempts=attempts)
        case FeedingFinished():
            return table.with_frame(Feeding, done=(*table.frame(Feeding).done, event.seat))
        case FeedingClosed():
            return completed(table, "feeding")
        case _:
            assert_never(event)


def _meal_problem(table: ProphetsTable, seat: SeatId, points: tuple[Trait, ...]) -> Refusal | None:
    if not 1 <= len(points) <= rewards(table, seat):
        return f"Each point costs a Reward, and you have {rewards(table, seat)}."
    for trait in dict.fromkeys(points):
        room = prophet(table, seat).score(trait).lacking if trait in hungry_traits(table) else 0
        if points.count(trait) > room:
            return f"{trait.title()} has room for only {room} more." if room else f"{trait.title()} is full."
    return None


PROCEDURE = Procedure(Feeding, FeedingCommand, FeedingEvent, waiting_on, check, decide, evolve, advance)
