"""Add, rename, admit and remove players and bots."""

from itertools import count
from typing import assert_never

from msgspec.structs import replace

from engine.games import MOST_SEATS, game_of
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId
from engine.state import HOST, AnyTable, Seat
from engine.text import NAME_LIMIT, name_problem, one_line


class AddPlayer(Command, frozen=True, tag="add-player"):
    """Take a seat. It is sent for no seat, and `device` is filled in from the connection."""

    timing = "free"
    name: str
    device: str = HOST


class AddBot(Command, frozen=True, tag="add-bot"):
    timing = "free"
    name: str


class Rename(Command, frozen=True, tag="rename"):
    timing = "free"
    name: str


class Admit(Command, frozen=True, tag="admit"):
    """The owner seats a latecomer."""

    timing = "free"
    target: Count


class Remove(Command, frozen=True, tag="remove"):
    """Leave for good, or as the owner send someone away."""

    timing = "free"
    target: Count


class SeatTaken(Event, frozen=True, tag="seat-taken"):
    seat: SeatId
    name: str
    device: str
    colour: int
    waiting: bool


class SeatRenamed(Event, frozen=True, tag="seat-renamed"):
    seat: SeatId
    name: str


class SeatAdmitted(Event, frozen=True, tag="seat-admitted"):
    seat: SeatId


class SeatLeft(Event, frozen=True, tag="seat-left"):
    seat: SeatId


SeatCommand = AddPlayer | AddBot | Rename | Admit | Remove
SeatEvent = SeatTaken | SeatRenamed | SeatAdmitted | SeatLeft


def owner_problem(table: AnyTable, seat: SeatId) -> Refusal | None:
    """The host, which acts for no seat, may do whatever the owner may."""
    if seat in (table.owner, NOBODY):
        return None
    return f"Only {table.name(table.owner)}, who owns the table, can do that."


def target_problem(table: AnyTable, target: SeatId) -> Refusal | None:
    seat = table.find_seat(target)
    return None if seat and seat.status != "left" else "That player is no longer at the table."


def check(table: AnyTable, seat: SeatId, command: SeatCommand) -> Refusal | None:
    match command:
        case AddPlayer():
            if table.locked and not table.seats_of(command.device):
                return "This table is locked: ask its owner to unlock it."
            return name_problem(command.name) or _full_problem(table)
        case AddBot():
            if game_of(table).free_play:
                return "Bots need a game with rules."
            return owner_problem(table, seat) or name_problem(command.name) or _full_problem(table)
        case Rename():
            return target_problem(table, seat) or name_problem(command.name)
        case Admit():
            problem = owner_problem(table, seat) or target_problem(table, command.target)
            return problem or ("They are already seated." if command.target in table.playing else None)
        case Remove():
            problem = None if seat == command.target else owner_problem(table, seat)
            return problem or target_problem(table, command.target)
        case _:
            assert_never(command)


def decide(table: AnyTable, seat: SeatId, command: SeatCommand) -> Events:
    match command:
        case AddPlayer():
            return [_taken(table, command.name, command.device)]
        case AddBot():
            return [_taken(table, command.name, HOST)]
        case Rename():
            return [SeatRenamed(seat, _unique(table, command.name, seat))]
        case Admit():
            return [SeatAdmitted(command.target)]
        case Remove():
            return [SeatLeft(command.target)]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: SeatEvent) -> AnyTable:
    match event:
        case SeatTaken():
            bot = event.device == HOST
            seat = Seat(
                event.seat,
                event.name,
                event.device,
                event.colour,
                status="waiting" if event.waiting else "playing",
                bot=bot,
                ready=bot,
            )
            return _owned(replace(table, seats=(*table.seats, seat), seats_made=event.seat))
        case SeatRenamed():
            return table.with_seat(event.seat, name=event.name)
        case SeatAdmitted():
            seat = replace(table.seat(event.seat), status="playing")
            return _owned(replace(table, seats=(*_without(table, event.seat), seat)))
        case SeatLeft() if table.started and not game_of(table).free_play:
            # The seat stays in the list, since the rules may still name it until the turn ends.
            return _owned(table.with_seat(event.seat, status="left"))
        case SeatLeft():
            return _owned(replace(table, seats=_without(table, event.seat)))
        case _:
            assert_never(event)


def _seated(table: AnyTable) -> list[Seat]:
    return [seat for seat in table.seats if seat.status != "left"]


def _without(table: AnyTable, seat: SeatId) -> tuple[Seat, ...]:
    return tuple(each for each in table.seats if each.id != seat)


def _full_problem(table: AnyTable) -> Refusal | None:
    if len(_seated(table)) >= MOST_SEATS:
        return f"The table is full: it seats {MOST_SEATS} players. You can still watch."
    return None


def _taken(table: AnyTable, name: str, device: str) -> SeatTaken:
    colours = {seat.colour for seat in _seated(table)}
    colour = next(colour for colour in count() if colour not in colours)
    # Nobody need approve of the owner's own guests, and with no owner nobody could.
    vouched = table.owner == NOBODY or device in (HOST, table.seat(table.owner).device)
    waiting = table.started and not game_of(table).free_play and not vouched
    return SeatTaken(table.seats_made + 1, _unique(table, name, NOBODY), device, colour, waiting)


def _unique(table: AnyTable, name: str, seat: SeatId) -> str:
    name = one_line(name)
    used = {each.name.casefold() for each in _seated(table) if each.id != seat}
    numbered = (f"{name[: NAME_LIMIT - 2]} {number}" for number in count(2))
    return name if name.casefold() not in used else next(n for n in numbered if n.casefold() not in used)


def _owned(table: AnyTable) -> AnyTable:
    """A table without its owner passes to the first person still at it, one who is playing if possible."""
    people = [seat for seat in _seated(table) if seat.device != HOST]
    if any(seat.id == table.owner for seat in people):
        return table
    heir = min(people, key=lambda seat: seat.status != "playing", default=None)
    return replace(table, owner=heir.id if heir else NOBODY)


PROCEDURE = Procedure(commands=SeatCommand, events=SeatEvent, check=check, decide=decide, evolve=evolve)
