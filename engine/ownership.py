"""Commands of the table's owner: lock it, pass it on, and hand a seat to a bot or a newcomer."""

from typing import assert_never

from msgspec.structs import replace

from engine.games import game_of
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.seats import SeatLeft, owner_problem, target_problem
from engine.state import HOST, AnyTable


class SetLock(Command, frozen=True, tag="lock"):
    timing = "free"
    locked: bool


class PassOwnership(Command, frozen=True, tag="pass-ownership"):
    timing = "free"
    target: Count


class HandToBot(Command, frozen=True, tag="hand-to-bot"):
    """Have a bot play a person's seat, or give it back."""

    timing = "free"
    target: Count
    bot: bool


class GiveSeat(Command, frozen=True, tag="give-seat"):
    """Give an old seat to a newcomer who is waiting, as when a player comes back on a new device."""

    timing = "free"
    target: Count
    newcomer: Count


class ReturnSeat(Command, frozen=True, tag="return-seat"):
    """Move a seat to another device, once the host has had its claim granted."""

    timing = "free"
    host_only = True
    target: Count
    device: str


class LockSet(Event, frozen=True, tag="lock-set"):
    locked: bool


class OwnershipPassed(Event, frozen=True, tag="ownership-passed"):
    seat: SeatId


class BotSet(Event, frozen=True, tag="bot-set"):
    seat: SeatId
    bot: bool


class SeatGiven(Event, frozen=True, tag="seat-given"):
    seat: SeatId
    device: str


OwnerCommand = SetLock | PassOwnership | HandToBot | GiveSeat | ReturnSeat
OwnerEvent = LockSet | OwnershipPassed | BotSet | SeatGiven


def check(table: AnyTable, seat: SeatId, command: OwnerCommand) -> Refusal | None:
    if isinstance(command, SetLock):
        return owner_problem(table, seat)
    unasked = isinstance(command, HandToBot) and (command.target == seat or _stands_in(table, seat, command))
    if problem := (None if unasked else owner_problem(table, seat)) or target_problem(table, command.target):
        return problem
    target = table.seat(command.target)
    match command:
        case PassOwnership():
            return (
                "Only a seated person can own the table."
                if target.bot or target.status != "playing"
                else None
            )
        case HandToBot() if game_of(table).free_play:
            return "Bots need a game with rules."
        case HandToBot():
            return "That seat has always been a bot’s." if target.device == HOST else None
        case GiveSeat():
            newcomer = table.find_seat(command.newcomer)
            if newcomer is None or newcomer.status != "waiting" or target.status != "playing":
                return "A seat in the game can be given only to someone who is waiting for one."
            return None
        case ReturnSeat():
            return "That seat has always been a bot’s." if HOST in (target.device, command.device) else None
        case _:
            assert_never(command)


def decide(table: AnyTable, seat: SeatId, command: OwnerCommand) -> Events:
    match command:
        case SetLock():
            return [LockSet(command.locked)]
        case PassOwnership():
            return [OwnershipPassed(command.target)]
        case HandToBot():
            return [BotSet(command.target, command.bot)]
        case GiveSeat():
            return [
                SeatGiven(command.target, table.seat(command.newcomer).device),
                SeatLeft(command.newcomer),
            ]
        case ReturnSeat():
            return [SeatGiven(command.target, command.device)]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: OwnerEvent) -> AnyTable:
    match event:
        case LockSet():
            return replace(table, locked=event.locked)
        case OwnershipPassed():
            return replace(table, owner=event.seat)
        case BotSet():
            return table.with_seat(event.seat, bot=event.bot, away=False)
        case SeatGiven():
            return table.with_seat(event.seat, device=event.device, bot=False, away=False)
        case _:
            assert_never(event)


def _stands_in(table: AnyTable, seat: SeatId, command: HandToBot) -> bool:
    """With the owner away too, any player may have a bot stand in, or the table could be frozen."""
    away = set(table.playing) - set(table.present)
    return command.bot and seat in table.playing and {command.target, table.owner} <= away


PROCEDURE = Procedure(commands=OwnerCommand, events=OwnerEvent, check=check, decide=decide, evolve=evolve)
