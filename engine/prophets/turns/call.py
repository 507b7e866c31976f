"""Each player who can afford the ante says twist or pass, and may first buy screen time."""

from typing import assert_never

from engine.chips import BANK, transfer
from engine.procedure import Events, Procedure
from engine.prophets.options import SCREEN_TIME
from engine.prophets.state import (
    STAKES,
    ProphetsFrame,
    ProphetsTable,
    player_problem,
    plot,
    plot_pile,
    present_players,
)
from engine.prophets.turn import Turn, completed
from engine.records import Command, Count, Event, Refusal, SeatId


class TwistCall(ProphetsFrame, frozen=True, tag="call"):
    twisting: tuple[SeatId, ...] = ()
    passing: tuple[SeatId, ...] = ()


class OfferTwist(Command, frozen=True, tag="offer-twist"):
    pass


class PassTwist(Command, frozen=True, tag="pass-twist"):
    whole_turn: bool = False
    """Do not wait for this player at the plan's later steps either."""


class BuyScreenTime(Command, frozen=True, tag="buy-screen-time"):
    count: Count = 1


class TwistsCalled(Event, frozen=True, tag="twists-called"):
    pass


class TwistOffered(Event, frozen=True, tag="twist-offered"):
    seat: SeatId


class TwistPassed(Event, frozen=True, tag="twist-passed"):
    seat: SeatId
    whole_turn: bool


class ScreenTimeBought(Event, frozen=True, tag="screen-time-bought"):
    seat: SeatId
    count: int


class CallClosed(Event, frozen=True, tag="call-closed"):
    rivals: tuple[SeatId, ...]
    """In turn order after the Protagonist. With none, the rest of the plan goes through."""


CallCommand = OfferTwist | PassTwist | BuyScreenTime
CallEvent = TwistsCalled | TwistOffered | TwistPassed | ScreenTimeBought | CallClosed


def sells_screen_time(table: ProphetsTable) -> bool:
    return SCREEN_TIME in table.options and not table.frame(Turn).twists


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    turn, call = table.frame(Turn), table.frame(TwistCall)
    price = 1 if sells_screen_time(table) else turn.bid
    settled = (turn.protagonist, *turn.sitting_out, *call.twisting, *call.passing)
    return [seat for seat in present_players(table) if seat not in settled and plot(table, seat) >= price]


def check(table: ProphetsTable, seat: SeatId, command: CallCommand) -> Refusal | None:
    turn, call, held = table.frame(Turn), table.frame(TwistCall), plot(table, seat)
    if problem := player_problem(table, seat):
        return problem
    if seat == turn.protagonist:
        return "It is your own plan: the others decide whether to twist it."
    if seat in call.twisting + call.passing:
        return "You have already answered."
    match command:
        case OfferTwist():
            return None if held >= turn.bid else f"A twist costs {turn.bid} Plot, and you have {held}."
        case PassTwist():
            return None
        case BuyScreenTime():
            if not sells_screen_time(table):
                return "Screen time is sold only after a turn’s first bid, with that option on."
            return None if 1 <= command.count <= held else f"A fact costs 1 Plot, and you have {held}."
        case _:
            assert_never(command)


def decide(table: ProphetsTable, seat: SeatId, command: CallCommand) -> Events:
    match command:
        case OfferTwist():
            return [TwistOffered(seat)]
        case PassTwist():
            return [TwistPassed(seat, command.whole_turn)]
        case BuyScreenTime():
            # These chips wait in the ring. The ante is the bid, so they do not raise it.
            return [*transfer(plot_pile(seat), STAKES, command.count), ScreenTimeBought(seat, command.count)]
        case _:
            assert_never(command)


def advance(table: ProphetsTable) -> Events:
    if waiting_on(table):
        return []
    turn, twisting = table.frame(Turn), table.frame(TwistCall).twisting
    rivals = tuple(
        seat for seat in table.after(turn.protagonist) if seat in twisting and seat in table.present
    )
    if rivals:
        return [CallClosed(rivals)]
    return [
        CallClosed(()),
        *transfer(STAKES, plot_pile(turn.protagonist), turn.bid),
        *transfer(STAKES, BANK, table.count(STAKES) - turn.bid),
    ]


def evolve(table: ProphetsTable, event: CallEvent) -> ProphetsTable:
    turn = table.frame(Turn)
    match event:
        case TwistsCalled():
            return table.pushed(TwistCall())
        case TwistOffered():
            return table.with_frame(TwistCall, twisting=(*table.frame(TwistCall).twisting, event.seat))
        case TwistPassed():
            if event.whole_turn:
                table = table.with_frame(Turn, sitting_out=(*turn.sitting_out, event.seat))
            return table.with_frame(TwistCall, passing=(*table.frame(TwistCall).passing, event.seat))
        case ScreenTimeBought():
            return table.with_frame(Turn, screen_time=turn.screen_time + (event.seat,) * event.count)
        case CallClosed(rivals=()):
            return completed(table, "no-twist", narrator=turn.protagonist)
        case CallClosed():
            return completed(table, "call", rivals=event.rivals)
        case _:
            assert_never(event)


PROCEDURE = Procedure(TwistCall, CallCommand, CallEvent, waiting_on, check, decide, evolve, advance)
