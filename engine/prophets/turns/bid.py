"""The Protagonist bids Plot into the Stakes."""

from typing import assert_never

from engine.chips import transfer
from engine.dice import clear_dice
from engine.procedure import Events, Procedure
from engine.prophets.state import STAKES, ProphetsFrame, ProphetsTable, is_absent, plot, plot_pile
from engine.prophets.turn import Turn, completed, richest_rival
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId


class Bidding(ProphetsFrame, frozen=True, tag="bidding"):
    pass


class PlaceBid(Command, frozen=True, tag="place-bid"):
    count: Count


class StopPlan(Command, frozen=True, tag="stop-plan"):
    """Keep one's last Plot chip, and have the plan judged on the steps played so far."""


class BidSought(Event, frozen=True, tag="bid-sought"):
    pass


class BidPlaced(Event, frozen=True, tag="bid-placed"):
    seat: SeatId
    count: int
    opposable: bool


class BidSkipped(Event, frozen=True, tag="bid-skipped"):
    """The Protagonist has gone away, or keeps their last chip."""


BidEvent = BidSought | BidPlaced | BidSkipped


def highest_bid(table: ProphetsTable, hero: SeatId) -> int:
    return max(1, min(plot(table, hero), richest_rival(table, hero)))


def is_last_chip(table: ProphetsTable) -> bool:
    """Whether a later step of the plan would take all the Plot that the Protagonist has left."""
    turn = table.frame(Turn)
    return turn.twists > 0 and plot(table, turn.protagonist) == 1


def begin(table: ProphetsTable) -> Events:
    return [*clear_dice(table.felt.dice), BidSought()]


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).protagonist,)


def check(table: ProphetsTable, seat: SeatId, command: PlaceBid | StopPlan) -> Refusal | None:
    if seat not in waiting_on(table):
        return "Only the Protagonist bids now."
    if isinstance(command, StopPlan):
        return None if is_last_chip(table) else "A plan can be stopped only to keep your last Plot chip."
    if command.count < 1:
        return "Bid at least 1 Plot."
    if command.count > plot(table, seat):
        return f"You have only {plot(table, seat)} Plot."
    if command.count > highest_bid(table, seat):
        return f"Bid at most {highest_bid(table, seat)}: nobody could match more."
    return None


def decide(table: ProphetsTable, seat: SeatId, command: PlaceBid | StopPlan) -> Events:
    if isinstance(command, StopPlan):
        return [BidSkipped()]
    placed = BidPlaced(seat, command.count, richest_rival(table, seat) >= command.count)
    return [*transfer(plot_pile(seat), STAKES, command.count), placed]


def advance(table: ProphetsTable) -> Events:
    hero = table.frame(Turn).protagonist
    if is_absent(table, hero):
        return [BidSkipped()]
    return (
        decide(table, hero, PlaceBid(1)) if highest_bid(table, hero) == 1 and not is_last_chip(table) else []
    )


def evolve(table: ProphetsTable, event: BidEvent) -> ProphetsTable:
    turn = table.frame(Turn)
    match event:
        case BidSought():
            return table.with_frame(Turn, antagonist=NOBODY, twist=None).pushed(Bidding())
        case BidPlaced():
            return completed(table, "bid", bid=event.count, opposable=turn.opposable or event.opposable)
        case BidSkipped():
            return completed(table, "steps" if turn.twists else "pass")
        case _:
            assert_never(event)


PROCEDURE = Procedure(Bidding, PlaceBid | StopPlan, BidEvent, waiting_on, check, decide, evolve, advance)
