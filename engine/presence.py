"""Mark players away or back, and set preferences such as automatic throws."""

from typing import assert_never

from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.seats import target_problem
from engine.state import AnyTable, Habit

PATIENCE_SECONDS = 30
"""How long a player is awaited before anyone may mark them away. The host has the clock, and enforces it."""


class MarkAway(Command, frozen=True, tag="mark-away"):
    timing = "free"
    target: Count


class ComeBack(Command, frozen=True, tag="come-back"):
    """Any move brings a player back; this one does nothing else."""

    timing = "free"


class SetHabit(Command, frozen=True, tag="set-habit"):
    timing = "free"
    habit: Habit
    on: bool


class AwaySet(Event, frozen=True, tag="away-set"):
    seat: SeatId
    away: bool


class HabitSet(Event, frozen=True, tag="habit-set"):
    seat: SeatId
    habit: Habit
    on: bool


PresenceCommand = MarkAway | ComeBack | SetHabit


def check(table: AnyTable, seat: SeatId, command: PresenceCommand) -> Refusal | None:
    if not isinstance(command, MarkAway):
        return target_problem(table, seat)
    if problem := target_problem(table, command.target):
        return problem
    target = table.seat(command.target)
    if target.bot:
        return "A bot is never away."
    return f"{target.name} is already away." if target.away else None


def decide(table: AnyTable, seat: SeatId, command: PresenceCommand) -> Events:
    match command:
        case MarkAway():
            return [AwaySet(command.target, True)]
        case ComeBack():
            return []
        case SetHabit():
            return [HabitSet(seat, command.habit, command.on)]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: AwaySet | HabitSet) -> AnyTable:
    if isinstance(event, AwaySet):
        return table.with_seat(event.seat, away=event.away)
    others = tuple(habit for habit in table.seat(event.seat).habits if habit != event.habit)
    return table.with_seat(event.seat, habits=(*others, event.habit) if event.on else others)


PROCEDURE = Procedure(
    commands=PresenceCommand, events=AwaySet | HabitSet, check=check, decide=decide, evolve=evolve
)
