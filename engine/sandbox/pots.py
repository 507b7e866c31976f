"""Bets by amount, buying in, side pots, and sharing a pot out."""

from itertools import count
from typing import assert_never

from engine.chips import BANK
from engine.procedure import Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.sandbox.holders import MOST_SIDE_POTS, counts, pot_holder, pots, worth
from engine.sandbox.paying import amount_problem, crowding_problem, fewest_chips, handed, paid
from engine.sandbox.state import SandboxTable


class Bet(Command, frozen=True, tag="bet"):
    """Move an amount from one's place to a pot: the newest, unless one is named. The main pot is 0."""

    amount: Count
    pot: Count | None = None


class Pay(Command, frozen=True, tag="pay"):
    """Move an amount from one's place to another player's."""

    amount: Count
    target: Count


class BuyIn(Command, frozen=True, tag="buy-in"):
    """Take an amount from the rack, or with 0 the setup's own buy-in."""

    amount: Count = 0


class AddSidePot(Command, frozen=True, tag="add-side-pot"):
    """Start a side pot, with an amount out of the newest pot."""

    amount: Count = 0


class AwardPot(Command, frozen=True, tag="award-pot"):
    """Share a pot equally. What does not divide goes to the winners named first. A side pot then goes."""

    winners: tuple[Count, ...]
    pot: Count = 0


class SidePotsSet(Event, frozen=True, tag="side-pots-set"):
    numbers: tuple[int, ...]


PotCommand = Bet | Pay | BuyIn | AddSidePot | AwardPot


def check(table: SandboxTable, seat: SeatId, command: PotCommand) -> Refusal | None:
    if not table.rules.setup.places:
        return "This table has no places for chips."
    return _problem(table, seat, command) or crowding_problem(table, decide(table, seat, command))


def _problem(table: SandboxTable, seat: SeatId, command: PotCommand) -> Refusal | None:
    if not (isinstance(command, Pay | BuyIn) or pots(table)):
        return "This table has no pot."
    if isinstance(command, Bet | AwardPot) and command.pot not in (None, *pots(table)):
        return "That pot has been shared out."
    match command:
        case Pay() if command.target not in table.playing or command.target == seat:
            return "Pay another player at the table."
        case Bet() | Pay():
            return amount_problem(table, command.amount, str(seat))
        case BuyIn():
            usual = table.rules.setup.buy_in and not command.amount
            return None if usual else amount_problem(table, command.amount, BANK)
        case AddSidePot() if len(table.rules.side_pots) >= MOST_SIDE_POTS:
            return f"There are at most {MOST_SIDE_POTS} side pots."
        case AddSidePot():
            return (
                amount_problem(table, command.amount, pot_holder(pots(table)[-1])) if command.amount else None
            )
        case AwardPot():
            winners = set(command.winners)
            if not winners or len(winners) < len(command.winners) or not winners <= set(table.playing):
                return "Name each winner once."
            return None if command.pot or worth(table, pot_holder(0)) else "The pot is empty."
        case _:
            assert_never(command)


def decide(table: SandboxTable, seat: SeatId, command: PotCommand) -> list[Event]:
    setup, own = table.rules.setup, str(seat)
    match command:
        case Bet():
            pot = pot_holder(pots(table)[-1] if command.pot is None else command.pot)
            return paid(setup, seat, counts(table, own), command.amount, own, pot)
        case Pay():
            return paid(setup, seat, counts(table, own), command.amount, own, str(command.target))
        case BuyIn():
            chips = fewest_chips(setup, command.amount) if command.amount else usual_buy_in(table)
            return handed(table, seat, chips, BANK, own)
        case AddSidePot():
            number = next(number for number in count(1) if number not in table.rules.side_pots)
            newest = pot_holder(pots(table)[-1])
            filled = paid(setup, seat, counts(table, newest), command.amount, newest, pot_holder(number))
            return [SidePotsSet((*table.rules.side_pots, number)), *filled]
        case AwardPot():
            return _awarded(table, seat, command)
        case _:
            assert_never(command)


def usual_buy_in(table: SandboxTable) -> dict[str, int]:
    setup = table.rules.setup
    return {
        colour: sum(each.count for each in setup.buy_in if each.colour == colour) for colour in setup.colours
    }


def shares(table: SandboxTable, pot: int, winners: int) -> list[int]:
    setup = table.rules.setup
    smallest = setup.value(setup.colours[0])
    each, odd = divmod(worth(table, pot_holder(pot)) // smallest, winners)
    return [(each + (index < odd)) * smallest for index in range(winners)]


def _awarded(table: SandboxTable, seat: SeatId, command: AwardPot) -> list[Event]:
    pot, events = pot_holder(command.pot), []
    held = counts(table, pot)
    for winner, share in zip(command.winners, shares(table, command.pot, len(command.winners)), strict=True):
        events += paid(table.rules.setup, seat, held, share, pot, str(winner))
    others = tuple(number for number in table.rules.side_pots if number != command.pot)
    return [*events, SidePotsSet(others)] if command.pot else events


def evolve(table: SandboxTable, event: SidePotsSet) -> SandboxTable:
    return table.with_rules(side_pots=event.numbers)


PROCEDURE = Procedure(commands=PotCommand, events=SidePotsSet, check=check, decide=decide, evolve=evolve)
