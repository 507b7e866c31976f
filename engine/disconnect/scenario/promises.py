"""Negotiating a share of the Kitty. It goes on beside the turns, and never holds them up."""

from typing import assert_never

from msgspec.structs import replace

from engine.disconnect.roles import agents, is_in
from engine.disconnect.state import DisconnectTable, Share, play_of, with_play
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId

MOST_CHIPS = 99
MOST_PROMISES = 10
"""By one Agent in one Scenario."""


class OfferShare(Command, frozen=True, tag="offer-share"):
    """It replaces any unanswered offer to the same Agent."""

    timing = "free"
    taker: Count
    chips: Count
    terms: str = ""


class AnswerOffer(Command, frozen=True, tag="answer-offer"):
    """It repeats the offer, so that one which has just been changed is not accepted unseen."""

    timing = "free"
    offer: Share
    accept: bool
    asking: Count = 0
    """In declining, how many chips would do."""


class WithdrawOffer(Command, frozen=True, tag="withdraw-offer"):
    timing = "free"
    taker: Count


class ShareOffered(Event, frozen=True, tag="share-offered"):
    offer: Share


class OfferAccepted(Event, frozen=True, tag="offer-accepted"):
    offer: Share


class OfferDropped(Event, frozen=True, tag="offer-dropped"):
    offer: Share
    seat: SeatId
    asking: int = 0


PromiseCommand = OfferShare | AnswerOffer | WithdrawOffer
PromiseEvent = ShareOffered | OfferAccepted | OfferDropped


def open_offers(table: DisconnectTable) -> list[Share]:
    """An offer cannot be taken up once its giver is out, or has made too many promises."""
    offers = table.rules.play.offers if table.rules.play else ()
    return [offer for offer in offers if giver_problem(table, offer.giver) is None]


def counter_offers(table: DisconnectTable, giver: SeatId) -> list[Share]:
    """What those who declined this Agent's offers have asked for instead."""
    declined = () if giver_problem(table, giver) else play_of(table).declined
    return [
        share for share in declined if share.giver == giver and share.chips and share.taker in table.playing
    ]


def giver_problem(table: DisconnectTable, seat: SeatId) -> Refusal | None:
    play = table.rules.play
    if play is None or play.over:
        return "Shares are promised during a Scenario."
    if not is_in(table, seat):
        return "Only an Agent who is still in the Scenario can promise a share."
    if sum(share.giver == seat for share in play.promises) >= MOST_PROMISES:
        return f"An Agent makes at most {MOST_PROMISES} promises in a Scenario."
    return None


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    """A person may leave an offer unanswered, but a bot answers at once."""
    return [
        offer.taker
        for offer in open_offers(table)
        if offer.taker in table.present and table.seat(offer.taker).bot
    ]


def check(table: DisconnectTable, seat: SeatId, command: PromiseCommand) -> Refusal | None:
    match command:
        case OfferShare():
            if not 1 <= command.chips <= MOST_CHIPS:
                return f"A promise is from 1 to {MOST_CHIPS} chips."
            another = command.taker != seat and command.taker in agents(table)
            return giver_problem(table, seat) or (None if another else "Promise a share to another Agent.")
        case AnswerOffer():
            if command.offer not in open_offers(table):
                return "That offer no longer stands."
            return None if command.offer.taker == seat else "That offer was not made to you."
        case WithdrawOffer():
            return None if _offer(table, seat, command.taker) else "An accepted promise binds."
        case _:
            assert_never(command)


def decide(table: DisconnectTable, seat: SeatId, command: PromiseCommand) -> Events:
    match command:
        case OfferShare():
            return [ShareOffered(Share(seat, command.taker, command.chips, command.terms))]
        case AnswerOffer():
            return [
                OfferAccepted(command.offer)
                if command.accept
                else OfferDropped(command.offer, seat, min(command.asking, MOST_CHIPS))
            ]
        case WithdrawOffer():
            return [OfferDropped(offer, seat) for offer in _offer(table, seat, command.taker)]
        case _:
            assert_never(command)


def evolve(table: DisconnectTable, event: PromiseEvent) -> DisconnectTable:
    play, offer = play_of(table), event.offer
    others, declined = _without(play.offers, offer), _without(play.declined, offer)
    match event:
        case ShareOffered():
            return with_play(table, offers=(*others, offer), declined=declined)
        case OfferAccepted():
            return with_play(table, offers=others, promises=(*play.promises, offer))
        case OfferDropped() if event.seat == offer.taker:
            return with_play(table, offers=others, declined=(*declined, replace(offer, chips=event.asking)))
        case OfferDropped():
            return with_play(table, offers=others)
        case _:
            assert_never(event)


def _without(shares: tuple[Share, ...], offer: Share) -> tuple[Share, ...]:
    return tuple(each for each in shares if (each.giver, each.taker) != (offer.giver, offer.taker))


def _offer(table: DisconnectTable, giver: SeatId, taker: SeatId) -> list[Share]:
    return [offer for offer in open_offers(table) if (offer.giver, offer.taker) == (giver, taker)]


PROCEDURE = Procedure(None, PromiseCommand, PromiseEvent, waiting_on, check, decide, evolve)
