"""At a break, each 6 saves one unspent Plot chip as a Reward. Everyone rolls at once."""

from typing import assert_never

from engine.chips import BANK, ChipsMoved, transfer
from engine.dice import arrange_dice
from engine.felt.pieces import Die
from engine.procedure import Events, OwedRoll, Procedure
from engine.prophets import bumps
from engine.prophets.break_time.breaks import completed
from engine.prophets.bumps import NUMBER_OF_THE_BEST, Roll, cost_of_next_six, is_asked, sixes
from engine.prophets.layout import die_size, in_front_of
from engine.prophets.state import ProphetsTable, players, plot, plot_pile, prophet, rewards_pile
from engine.records import Event, SeatId


class Recuperation(Roll, frozen=True, tag="recuperation"):
    pass


class RecuperationOpened(Event, frozen=True, tag="recuperation-opened"):
    rollers: tuple[SeatId, ...]


class Recuperated(Event, frozen=True, tag="recuperated"):
    seat: SeatId
    saved: int
    lost: int


class RecuperationClosed(Event, frozen=True, tag="recuperation-closed"):
    pass


RecuperationEvent = RecuperationOpened | Recuperated | RecuperationClosed


def dice_of(table: ProphetsTable, seat: SeatId) -> int:
    roller = prophet(table, seat)
    return min(roller.wrath.current, roller.career.current)


def begin(table: ProphetsTable) -> Events:
    return [RecuperationOpened(tuple(s for s in players(table) if plot(table, s) and dice_of(table, s)))]


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    roll = table.frame(Recuperation)
    return [s for s in roll.rollers if s in roll.to_throw or is_asked(table, s, _useful_cost(table, s))]


def owed_roll(table: ProphetsTable, seat: SeatId) -> OwedRoll | None:
    roll = table.frame(Recuperation)
    if seat not in roll.to_throw:
        return None
    size = die_size(sum(dice_of(table, roller) for roller in roll.rollers))
    return OwedRoll(dice_of(table, seat), in_front_of(table, seat), size=size)


def rolled(table: ProphetsTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    """With everyone's dice on the felt at once, each player draws their own back in front of them."""
    in_order = sorted(dice, key=lambda die: -die.face)
    return [*bumps.rolled(table, seat, dice), arrange_dice(table.felt, in_order, in_front_of(table, seat))]


def advance(table: ProphetsTable) -> Events:
    if waiting_on(table):
        return []
    events: list[Event] = []
    for seat in (each.seat for each in table.rules.characters if each.status == "playing"):
        if held := plot(table, seat):
            saving = sixes(table, seat)[:held]
            events += [ChipsMoved(plot_pile(seat), rewards_pile(seat), 1, die=die.id) for die in saving]
            events += transfer(plot_pile(seat), BANK, held - len(saving))
            events.append(Recuperated(seat, len(saving), held - len(saving)))
    return [*events, RecuperationClosed()]


def evolve(table: ProphetsTable, event: RecuperationEvent) -> ProphetsTable:
    match event:
        case RecuperationOpened():
            return table.pushed(Recuperation(event.rollers))
        case Recuperated():
            return table
        case RecuperationClosed():
            return completed(table, "recuperation")
        case _:
            assert_never(event)


def _useful_cost(table: ProphetsTable, seat: SeatId) -> int | None:
    """Ascension aside, a 6 saves one chip, so it is worth only Plot that would be lost."""
    cost = cost_of_next_six(table, seat)
    doomed = plot(table, seat) - len(sixes(table, seat))
    return cost if cost and (cost < doomed or dice_of(table, seat) >= NUMBER_OF_THE_BEST) else None


PROCEDURE = Procedure(
    Recuperation,
    events=RecuperationEvent,
    waiting_on=waiting_on,
    evolve=evolve,
    advance=advance,
    owed_roll=owed_roll,
    rolled=rolled,
)
