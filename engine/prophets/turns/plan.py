"""The Protagonist states a plan, or passes. Until then the table is between turns."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets import cards
from engine.prophets.acts import yet_to_play
from engine.prophets.options import SECOND_WIND, act_count
from engine.prophets.state import ProphetsFrame, ProphetsTable, is_absent, players, plot, plot_pile
from engine.prophets.turn import Turn
from engine.records import Command, Count, Event, Refusal, SeatId

MOST_STEPS = 5


class Planning(ProphetsFrame, frozen=True, tag="planning"):
    calm = True
    seat: SeatId


class StatePlan(Command, frozen=True, tag="state-plan"):
    goal: str
    steps: tuple[str, ...] = ("",)
    card: Count = 0
    """A card of the story that the plan is about."""


class PassTurn(Command, frozen=True, tag="pass-turn"):
    pass


class PlanSought(Event, frozen=True, tag="plan-sought"):
    seat: SeatId


class PlanStated(Event, frozen=True, tag="plan-stated"):
    seat: SeatId
    goal: str
    steps: tuple[str, ...]
    card: int = 0


class TurnPassed(Event, frozen=True, tag="turn-passed"):
    seat: SeatId


class TurnPutOff(Event, frozen=True, tag="turn-put-off"):
    pass


class SecondWindGiven(Event, frozen=True, tag="second-wind-given"):
    seats: tuple[SeatId, ...]


PlanEvent = SecondWindGiven | PlanSought | PlanStated | TurnPassed | TurnPutOff


def is_between_turns(table: ProphetsTable) -> bool:
    return table.top is None or isinstance(table.top, Planning)


def next_protagonist(table: ProphetsTable, last: SeatId) -> SeatId:
    cast = (yet_to_play(table) if act_count(table.options) else ()) or players(table)
    return next((seat for seat in (table.after(last) if last else cast) if seat in cast), last)


def begin(table: ProphetsTable) -> Events:
    spent = tuple(seat for seat in players(table) if SECOND_WIND in table.options and not plot(table, seat))
    chips = (event for seat in spent for event in transfer(BANK, plot_pile(seat), 1))
    return [
        *chips,
        *([SecondWindGiven(spent)] if spent else []),
        PlanSought(next_protagonist(table, table.rules.last_protagonist)),
    ]


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Planning).seat,)


def check(table: ProphetsTable, seat: SeatId, command: StatePlan | PassTurn) -> Refusal | None:
    protagonist = table.frame(Planning).seat
    if seat != protagonist:
        return f"It is {table.name(protagonist)}’s turn."
    if isinstance(command, StatePlan) and not 1 <= len(command.steps) <= MOST_STEPS:
        return f"A plan has 1 to {MOST_STEPS} steps."
    return cards.play_problem(table, command.card) if isinstance(command, StatePlan) else None


def decide(table: ProphetsTable, seat: SeatId, command: StatePlan | PassTurn) -> Events:
    if isinstance(command, PassTurn):
        return [TurnPassed(seat)]
    return [
        PlanStated(seat, command.goal, command.steps, command.card),
        *cards.played(table, seat, "\n".join((command.goal, *command.steps)), command.card),
    ]


def advance(table: ProphetsTable) -> Events:
    seat, cast = table.frame(Planning).seat, players(table)
    if table.rules.break_agreed or table.rules.finish_agreed or seat not in cast or len(cast) < 2:
        return [TurnPutOff()]
    return [TurnPassed(seat)] if is_absent(table, seat) or not plot(table, seat) else []


def evolve(table: ProphetsTable, event: PlanEvent) -> ProphetsTable:
    match event:
        case SecondWindGiven():
            return table
        case PlanSought():
            return table.pushed(Planning(event.seat))
        case PlanStated():
            turn = Turn(event.seat, "plan", event.goal, event.steps)
            offered = table.rules.break_offered and table.seat(event.seat).bot
            return (
                table.popped().pushed(turn).with_rules(chapter=table.rules.chapter + 1, break_offered=offered)
            )
        case TurnPassed():
            return table.popped().pushed(Turn(event.seat, "pass"))
        case TurnPutOff():
            return table.popped()
        case _:
            assert_never(event)


PROCEDURE = Procedure(Planning, StatePlan | PassTurn, PlanEvent, waiting_on, check, decide, evolve, advance)
