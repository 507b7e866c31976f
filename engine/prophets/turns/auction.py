"""Rivals for the Antagonist's role raise or give way. The one who is left pays the ante and the bid."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.options import NO_TIES
from engine.prophets.state import STAKES, ProphetsFrame, ProphetsTable, is_absent, plot, plot_pile
from engine.prophets.turn import Turn, completed
from engine.records import Command, Count, Event, Refusal, SeatId


class Auction(ProphetsFrame, frozen=True, tag="auction"):
    rivals: tuple[SeatId, ...]
    """The first holds the role, and the second is asked."""
    bid: int = 0
    step: int = 0


class Raise(Command, frozen=True, tag="raise"):
    bid: Count
    """On top of the ante."""


class GiveWay(Command, frozen=True, tag="give-way"):
    pass


class AuctionOpened(Event, frozen=True, tag="auction-opened"):
    rivals: tuple[SeatId, ...]


class BidRaised(Event, frozen=True, tag="bid-raised"):
    seat: SeatId
    bid: int


class WayGiven(Event, frozen=True, tag="way-given"):
    seat: SeatId


class RoleWon(Event, frozen=True, tag="role-won"):
    seat: SeatId
    paid: int


class OddChipAdded(Event, frozen=True, tag="odd-chip-added"):
    pass


AuctionEvent = OddChipAdded | AuctionOpened | BidRaised | WayGiven | RoleWon


def highest_raise(table: ProphetsTable, seat: SeatId) -> int:
    return plot(table, seat) - table.frame(Turn).bid


def begin(table: ProphetsTable) -> Events:
    return [AuctionOpened(table.frame(Turn).rivals)]


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return table.frame(Auction).rivals[1:2]


def check(table: ProphetsTable, seat: SeatId, command: Raise | GiveWay) -> Refusal | None:
    auction = table.frame(Auction)
    if seat not in auction.rivals:
        return "You are not bidding for this twist."
    if isinstance(command, GiveWay):
        return "Your bid stands until someone tops it." if seat == auction.rivals[0] and auction.bid else None
    if seat not in waiting_on(table):
        return "It is not your turn to raise."
    if command.bid <= auction.bid:
        return f"Bid at least {auction.bid + 1} on top of the ante."
    if command.bid > highest_raise(table, seat):
        return f"You can pay at most {highest_raise(table, seat)} on top of the ante."
    return None


def decide(table: ProphetsTable, seat: SeatId, command: Raise | GiveWay) -> Events:
    return [BidRaised(seat, command.bid) if isinstance(command, Raise) else WayGiven(seat)]


def advance(table: ProphetsTable) -> Events:
    auction = table.frame(Auction)
    holder, *others = auction.rivals
    if not others:
        price = table.frame(Turn).bid + auction.bid
        return [*transfer(plot_pile(holder), STAKES, price), RoleWon(holder, price), *_odd_chip(table, price)]
    if is_absent(table, holder) and not auction.bid:
        return [WayGiven(holder)]
    asked = others[0]
    return [WayGiven(asked)] if is_absent(table, asked) or highest_raise(table, asked) <= auction.bid else []


def evolve(table: ProphetsTable, event: AuctionEvent) -> ProphetsTable:
    match event:
        case AuctionOpened():
            return table.pushed(Auction(event.rivals))
        case BidRaised():
            auction = table.frame(Auction)
            rivals = (*auction.rivals[1:], auction.rivals[0])
            return table.with_frame(Auction, rivals=rivals, bid=event.bid, step=auction.step + 1)
        case WayGiven():
            auction = table.frame(Auction)
            rivals = tuple(seat for seat in auction.rivals if seat != event.seat)
            return table.with_frame(Auction, rivals=rivals, step=auction.step + 1)
        case RoleWon():
            turn = table.frame(Turn)
            table = table.with_frame(Turn, blanks=0, rounds=0, taken_before=len(turn.taken), voted_on=())
            return completed(table, "ante", antagonist=event.seat, rivals=(), twists=turn.twists + 1)
        case OddChipAdded():
            return table
        case _:
            assert_never(event)


def _odd_chip(table: ProphetsTable, ante: int) -> Events:
    """Keep the turn's chips odd. It is the first ante that needs one, unless a raise has made that odd."""
    in_the_turn = len(table.frame(Turn).taken) + table.count(STAKES) + ante
    return (
        [*transfer(BANK, STAKES, 1), OddChipAdded()]
        if NO_TIES in table.options and in_the_turn % 2 == 0
        else []
    )


PROCEDURE = Procedure(Auction, Raise | GiveWay, AuctionEvent, waiting_on, check, decide, evolve, advance)
