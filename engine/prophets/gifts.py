"""Giving chips to another player."""

from engine.procedure import Events, Procedure
from engine.prophets.payment import Payment, paid, payment_problem
from engine.prophets.state import ProphetsTable, player_problem, players
from engine.prophets.turns import refresh
from engine.records import Command, Count, Event, Refusal, SeatId


class Give(Command, frozen=True, tag="give"):
    timing = "free"
    receiver: Count
    gift: Payment


class GiftGiven(Event, frozen=True, tag="gift-given"):
    seat: SeatId
    receiver: SeatId
    gift: Payment


def check(table: ProphetsTable, seat: SeatId, command: Give) -> Refusal | None:
    if problem := player_problem(table, seat):
        return problem
    if not refresh.is_open(table):
        return "Chips can be given only between turns."
    if command.receiver == seat or command.receiver not in players(table):
        return "Give them to another player who is in the story."
    return payment_problem(table, seat, command.gift)


def decide(table: ProphetsTable, seat: SeatId, command: Give) -> Events:
    return [*paid(seat, command.receiver, command.gift), GiftGiven(seat, command.receiver, command.gift)]


PROCEDURE = Procedure(commands=Give, events=GiftGiven, check=check, decide=decide)
