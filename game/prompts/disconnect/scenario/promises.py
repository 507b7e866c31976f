"""Promising a share of the Kitty, with its chips or with buttons."""

from dataclasses import dataclass
from functools import partial

from engine.disconnect.roles import agents
from engine.disconnect.scenario.promises import (
    MOST_CHIPS,
    AnswerOffer,
    OfferShare,
    WithdrawOffer,
    counter_offers,
    giver_problem,
    open_offers,
)
from engine.disconnect.scenes import scene_of
from engine.disconnect.state import KITTY, Share, experience_of
from engine.felt.layout import Place
from engine.records import NOBODY, SeatId
from engine.text import counted
from game.prompts.context import Context
from game.prompts.forms.decks import disconnect_deck
from game.prompts.nodes import Button, Column, Dialog, Node, Row, Rule, Stepper, Text, TextField
from game.prompts.targets import Lift, Target, pile_box
from game.prompts.wording import name

OFFER_PROP = "offer:"
_TERMS = "promise:terms"
_RULE = "An accepted promise is paid from the Kitty, and only if its giver wins the Scenario."
_PERK = "Whoever is paid rolls 6 dice to open the next one."


@dataclass
class _Draft:
    giver: SeatId
    taker: SeatId
    chips: int


def buttons(at: Context) -> list[Button]:
    laid = [
        Button(
            f"Offer of {counted(offer.chips, 'chip')}…",
            partial(at.open_dialog, partial(answer_dialog, offer)),
            primary=True,
            compact=True,
            hotkey="y",
            hint=_told(at, offer, "offers"),
            key="offer",
        )
        for offer in _offers_here(at)[:1]
    ]
    if givers := _givers(at):
        for asked in [each for giver in givers for each in counter_offers(at.table, giver)][-1:]:
            label = f"{name(at, asked.taker)} asks for {asked.chips}…"
            again = partial(_open_offer, at, asked.giver, asked.taker, asked.chips)
            laid.append(Button(label, again, compact=True, key="counter-offer"))
        offer = partial(_open_offer, at, givers[0], NOBODY, 1)
        hint = "Or drop a chip from the Kitty on their place"
        laid.append(Button("Promise a share…", offer, compact=True, hotkey="s", hint=hint, key="promise"))
    return laid


def targets(at: Context, lift: Lift) -> list[Target]:
    layout = at.table.felt.layout
    if lift.prop.startswith(OFFER_PROP):
        mine = [offer for offer in _offers_here(at) if offer.taker == lift.seat][:1]
        box = pile_box(layout, experience_of(lift.seat))
        return [Target(box, "Accept", partial(_accept, at, offer)) for offer in mine]
    return [_place_target(at, lift, place) for place in layout.places] if lift.pile == KITTY else []


def ledger(at: Context, seat: SeatId = NOBODY) -> list[Node]:
    """The promises and offers that concern a seat, or all of them."""
    play = at.table.rules.play
    shares = [(share, "promises") for share in play.promises] if play else []
    shares += [(offer, "offers") for offer in open_offers(at.table)]
    return [Text(_told(at, s, verb), "small") for s, verb in shares if seat in (NOBODY, s.giver, s.taker)]


def _told(at: Context, share: Share, verb: str) -> str:
    terms = f": “{share.terms}”" if share.terms else "."
    return f"{name(at, share.giver)} {verb} {name(at, share.taker)} {counted(share.chips, 'chip')}{terms}"


def _offers_here(at: Context) -> list[Share]:
    return [offer for offer in open_offers(at.table) if offer.taker in at.seats]


def _givers(at: Context) -> list[SeatId]:
    """Whoever's turn it is comes first."""
    able = (seat for seat in at.seats if giver_problem(at.table, seat) is None)
    return sorted(able, key=lambda seat: seat not in at.awaited)


def _accept(at: Context, offer: Share, _lift: Lift) -> int:
    return at.send(offer.taker, AnswerOffer(offer, accept=True))


def _place_target(at: Context, lift: Lift, place: Place) -> Target:
    giver = next((seat for seat in _givers(at) if seat != place.seat), lift.seat)
    refusal = at.why_not(giver, OfferShare(place.seat, 1))
    label = f"Promise {name(at, place.seat)} a share"
    return Target(
        place.box, label, lambda held: _open_offer(at, giver, place.seat, held.count), refusal=refusal
    )


def _open_offer(at: Context, giver: SeatId, taker: SeatId, chips: int) -> None:
    at.open_dialog(partial(_offer_dialog, _Draft(giver, taker, min(chips, MOST_CHIPS))))


def _offer_dialog(draft: _Draft, at: Context) -> Dialog | None:
    def offer(terms: str) -> None:
        at.close_dialog()
        at.texts.forget(_TERMS)
        at.send(draft.giver, OfferShare(draft.taker, draft.chips, terms))

    takers = [seat for seat in agents(at.table) if seat != draft.giver]
    if draft.giver not in _givers(at) or not takers:
        return None
    draft.taker = draft.taker if draft.taker in takers else takers[0]
    terms = disconnect_deck().terms(at.random(), scene_of(at.table, draft.giver, draft.taker), 2)
    body = [
        Text(f"{_RULE} {_PERK}", "small", "dim"),
        _seat_row(at, draft, "giver", "From", _givers(at)) if len(_givers(at)) > 1 else None,
        _seat_row(at, draft, "taker", "To", takers),
        Stepper("Chips", draft.chips, partial(setattr, draft, "chips"), 1, MOST_CHIPS),
        Text("In return", "label", "dim"),
        *(
            Button(line, partial(offer, line), compact=True, hotkey=str(n), key=f"terms:{n}")
            for n, line in enumerate(terms, 1)
        ),
        TextField(_TERMS, "Your own terms, or say them aloud", on_submit=offer) if at.typing else None,
        *([Rule(), *ledger(at)] if ledger(at) else []),
    ]
    standing = any((each.giver, each.taker) == (draft.giver, draft.taker) for each in open_offers(at.table))
    buttons = [
        at.button("Withdraw my offer", draft.giver, WithdrawOffer(draft.taker)) if standing else None,
        Button("Close", at.close_dialog),
        Button("Offer it", lambda: offer(at.texts.text(_TERMS)), primary=True, hotkey="return"),
    ]
    return Dialog("Promise a share", Column(body), buttons, at.close_dialog, width=680)


def _seat_row(at: Context, draft: _Draft, field: str, label: str, seats: list[SeatId]) -> Node:
    def button(seat: SeatId) -> Button:
        choose, selected = partial(setattr, draft, field, seat), seat == getattr(draft, field)
        return Button(name(at, seat), choose, selected=selected, key=f"{field}:{seat}")

    return Row([Text(label), *map(button, sorted(seats))])


def answer_dialog(offer: Share, at: Context) -> Dialog | None:
    if offer not in open_offers(at.table):
        return None
    body = Column([Text(_told(at, offer, "offers")), Text(f"{_RULE} {_PERK}", "small", "dim")])
    buttons = [
        Button("Later", at.close_dialog),
        at.button("Decline", offer.taker, AnswerOffer(offer, accept=False), hotkey="n"),
        at.button(
            f"Ask for {offer.chips + 1}",
            offer.taker,
            AnswerOffer(offer, False, offer.chips + 1),
            key="haggle",
        ),
        at.button("Accept", offer.taker, AnswerOffer(offer, accept=True), primary=True, hotkey="y"),
    ]
    return Dialog("A share of the Kitty", body, buttons, at.close_dialog)
