"""Divine Intervention: a twist is settled by a bidding war instead of dice."""

from engine.chips import transfer
from engine.procedure import Events, Procedure
from engine.prophets.options import DIVINE_INTERVENTION
from engine.prophets.payment import Payment, paid, payment_problem
from engine.prophets.sheet import COMMANDMENTS
from engine.prophets.state import (
    STAKES,
    ProphetsFrame,
    ProphetsTable,
    chips,
    is_absent,
    prophet,
    rewards_pile,
    with_prophet,
)
from engine.prophets.turn import Turn, completed
from engine.prophets.turns.answer import Answering
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.text import counted


class Intervention(ProphetsFrame, frozen=True, tag="intervention"):
    """A bidding war in progress, with its highest bid so far."""

    leader: SeatId
    bid: Payment
    commandment: int

    @property
    def step(self) -> int:
        return self.bid.total


class Intervene(Command, frozen=True, tag="intervene"):
    """The Protagonist's opening bid, in place of an answer."""

    bid: Payment
    commandment: Count


class Invoke(Command, frozen=True, tag="invoke"):
    bid: Payment
    commandment: Count


class Concede(Command, frozen=True, tag="concede"):
    pass


class GodInvoked(Event, frozen=True, tag="god-invoked"):
    seat: SeatId
    bid: Payment
    commandment: int


class InterventionWon(Event, frozen=True, tag="intervention-won"):
    seat: SeatId
    stakes: int


def lowest_bid(table: ProphetsTable) -> int:
    war = table.find_frame(Intervention)
    return war.bid.total + 1 if war else table.frame(Turn).bid


def highest_bid(table: ProphetsTable, seat: SeatId) -> int:
    return min(prophet(table, seat).wrath.current, chips(table, seat))


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).opponent(table.frame(Intervention).leader),)


def check_opening(table: ProphetsTable, seat: SeatId, command: Intervene) -> Refusal | None:
    if DIVINE_INTERVENTION not in table.options:
        return "Divine Intervention is switched off at this table."
    if not isinstance(table.top, Answering) or seat != table.frame(Turn).protagonist:
        return "Only the Protagonist can call on their God, in answer to a twist."
    if prophet(table, seat).intervened:
        return "Your God has already intervened in this game session."
    if (held := chips(table, seat)) < lowest_bid(table):
        return f"It takes a bid of at least {lowest_bid(table)}, and you have {counted(held, 'chip')}."
    return _bid_problem(table, seat, command)


def check(table: ProphetsTable, seat: SeatId, command: Invoke | Concede) -> Refusal | None:
    if seat not in waiting_on(table):
        return "It is not your turn to bid."
    return _bid_problem(table, seat, command) if isinstance(command, Invoke) else None


def decide(table: ProphetsTable, seat: SeatId, command: Intervene | Invoke | Concede) -> Events:
    if not isinstance(command, Concede):
        return [GodInvoked(seat, command.bid, command.commandment)]
    war, stakes = table.frame(Intervention), table.count(STAKES)
    return [
        *paid(war.leader, seat, war.bid),
        *transfer(STAKES, rewards_pile(war.leader), stakes),
        InterventionWon(war.leader, stakes),
    ]


def advance(table: ProphetsTable) -> Events:
    (seat,) = waiting_on(table)
    beaten = is_absent(table, seat) or highest_bid(table, seat) < lowest_bid(table)
    return decide(table, seat, Concede()) if beaten else []


def evolve(table: ProphetsTable, event: GodInvoked | InterventionWon) -> ProphetsTable:
    turn = table.frame(Turn)
    if isinstance(event, GodInvoked):
        table = with_prophet(table, turn.protagonist, intervened=True)
        return table.popped().pushed(Intervention(event.seat, event.bid, event.commandment))
    taken = turn.taken + (event.seat,) * event.stakes
    return completed(table, "round", narrator=event.seat, taken=taken)


def _bid_problem(table: ProphetsTable, seat: SeatId, command: Intervene | Invoke) -> Refusal | None:
    wrath = prophet(table, seat).wrath.current
    if command.commandment >= COMMANDMENTS:
        return "Invoke one of your three Commandments."
    if command.bid.total < lowest_bid(table):
        return f"Bid at least {lowest_bid(table)}."
    if command.bid.total > wrath:
        return f"A bid cannot be higher than your Wrath, which is {wrath}."
    return payment_problem(table, seat, command.bid)


OPENING = Procedure(commands=Intervene, check=check_opening, decide=decide)
PROCEDURE = Procedure(
    Intervention, Invoke | Concede, GodInvoked | InterventionWon, waiting_on, check, decide, evolve, advance
)
