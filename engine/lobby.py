"""Commands before play begins: readiness, turn order, options and starting the game."""

from typing import assert_never

from msgspec.structs import replace

from engine.games import game_of
from engine.options import OptionsSet, options_problem
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.seats import owner_problem, target_problem
from engine.state import AnyTable
from engine.text import listed


class SetReady(Command, frozen=True, tag="set-ready"):
    timing = "free"
    ready: bool = True


class SetOrder(Command, frozen=True, tag="set-order"):
    timing = "free"
    order: tuple[Count, ...]


class SetOptions(Command, frozen=True, tag="set-options"):
    timing = "free"
    options: tuple[str, ...]


class StartGame(Command, frozen=True, tag="start-game"):
    """The owner's start. Everyone on another device must be ready, which is their consent to the order."""

    timing = "free"


class ReadySet(Event, frozen=True, tag="ready-set"):
    seat: SeatId
    ready: bool


class OrderSet(Event, frozen=True, tag="order-set"):
    order: tuple[SeatId, ...]


class GameStarted(Event, frozen=True, tag="game-started"):
    pass


LobbyCommand = SetReady | SetOrder | SetOptions | StartGame
LobbyEvent = ReadySet | OrderSet | GameStarted


def waiting_on(table: AnyTable) -> tuple[SeatId, ...]:
    return tuple(seat.id for seat in table.seats if not (seat.ready or seat.away or seat.bot))


def check(table: AnyTable, seat: SeatId, command: LobbyCommand) -> Refusal | None:
    if table.started:
        return "Play has already begun."
    match command:
        case SetReady():
            return target_problem(table, seat)
        case SetOrder():
            stale = sorted(command.order) != sorted(table.playing)
            return owner_problem(table, seat) or ("The order must name each player once." if stale else None)
        case SetOptions():
            return owner_problem(table, seat) or options_problem(game_of(table).options, command.options)
        case StartGame():
            return owner_problem(table, seat) or _start_problem(table, seat)
        case _:
            assert_never(command)


def decide(table: AnyTable, seat: SeatId, command: LobbyCommand) -> Events:
    match command:
        case SetReady():
            return [ReadySet(seat, command.ready)]
        case SetOrder():
            # Being ready is a person's consent to the order, so a new order asks for it again.
            asked = (each.id for each in table.seats if each.ready and not each.bot and each.id != seat)
            return [OrderSet(command.order), *(ReadySet(each, False) for each in asked)]
        case SetOptions():
            return [
                OptionsSet(tuple(each.key for each in game_of(table).options if each.key in command.options))
            ]
        case StartGame():
            # The options are recorded, so that a save does not depend on a later release's defaults.
            return [OptionsSet(table.options), GameStarted()]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: LobbyEvent) -> AnyTable:
    match event:
        case ReadySet():
            return table.with_seat(event.seat, ready=event.ready)
        case OrderSet():
            return replace(table, seats=tuple(map(table.seat, event.order)))
        case GameStarted():
            return replace(table, started=True)
        case _:
            assert_never(event)


def _start_problem(table: AnyTable, seat: SeatId) -> Refusal | None:
    fewest = game_of(table).fewest_players
    if len(table.playing) < fewest:
        return f"The game needs {fewest} players: add a bot, or wait for a friend."
    here = table.seats_of(table.seat(seat).device) if seat else ()
    unready = [table.name(each) for each in waiting_on(table) if each not in here]
    return f"Waiting for {listed(unready)} to be ready." if unready else None


PROCEDURE = Procedure(commands=LobbyCommand, events=LobbyEvent, check=check, decide=decide, evolve=evolve)
