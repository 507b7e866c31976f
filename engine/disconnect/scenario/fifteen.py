"""Choosing which dice make the fifteen, until the first of them is used."""

from engine.disconnect import keeping
from engine.disconnect.state import DisconnectTable, PoolDie, play_of, with_entrant
from engine.disconnect.successes import Faces, fifteens
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId


class ChooseFifteen(Command, frozen=True, tag="choose-fifteen"):
    timing = "free"
    faces: tuple[Count, ...]


class FifteenChosen(Event, frozen=True, tag="fifteen-chosen"):
    seat: SeatId
    pool: tuple[PoolDie, ...]


def rolled_dice(table: DisconnectTable, seat: SeatId) -> tuple[PoolDie, ...]:
    """The dice of a seat's Scenario Test, without the die that broke a tie."""
    entrant = play_of(table).entrant(seat)
    return entrant.pool[: entrant.dice]


def choices(table: DisconnectTable, seat: SeatId) -> list[Faces]:
    play = table.rules.play
    entrant = play.find_entrant(seat) if play and not play.over else None
    if entrant is None or entrant.part("used"):
        return []
    return fifteens(keeping.faces_of(rolled_dice(table, seat)))


def check(table: DisconnectTable, seat: SeatId, command: ChooseFifteen) -> Refusal | None:
    if not (possible := choices(table, seat)):
        return "A fifteen is chosen after the Scenario Test, before its first Aspect."
    if tuple(sorted(command.faces, reverse=True)) not in possible:
        return "A fifteen is as few of your dice as will reach 15."
    return None


def decide(table: DisconnectTable, seat: SeatId, command: ChooseFifteen) -> Events:
    dice = rolled_dice(table, seat)
    added = play_of(table).entrant(seat).pool[len(dice) :]
    return [FifteenChosen(seat, keeping.split(dice, command.faces) + added)]


def evolve(table: DisconnectTable, event: FifteenChosen) -> DisconnectTable:
    return with_entrant(table, event.seat, pool=event.pool)


PROCEDURE = Procedure(commands=ChooseFifteen, events=FifteenChosen, check=check, decide=decide, evolve=evolve)
