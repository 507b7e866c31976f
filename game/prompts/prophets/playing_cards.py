"""Playing a Flock card or one of the story's cards, with a button or by dragging it into the ring."""

import re
from collections.abc import Callable

from engine.prophets.cards import find_card
from engine.prophets.deck import ANY_HERO
from engine.prophets.state import StoryCard, prophet
from engine.prophets.turn import Turn
from engine.prophets.turns.call import OfferTwist, TwistCall
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.twist import TellTwist, Twisting
from engine.records import Refusal, SeatId
from engine.text import TEXT_LIMIT
from game.library import FlockEntry
from game.prompts.context import Context
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import ring_box
from game.prompts.prophets.trait_choice import chosen_trait
from game.prompts.targets import Lift, Target
from game.prompts.wording import shortened

FLOCK_PROP, CARD_PROP = "flock:", "card:"


def twist_problem(at: Context, seat: SeatId) -> Refusal | None:
    top = at.table.top
    if isinstance(top, TwistCall):
        return at.why_not(seat, OfferTwist())
    if isinstance(top, Twisting) and at.table.frame(Turn).antagonist == seat:
        return None
    return "Play it once somebody else has bid on a plan."


def card_problem(at: Context, seat: SeatId) -> Refusal | None:
    if isinstance(at.table.top, Planning) and at.table.top.seat == seat:
        return None
    if isinstance(at.table.top, TwistCall | Twisting):
        return twist_problem(at, seat)
    return "A card is played into your plan, or into your twist."


def offer_twist(at: Context, drafts: Drafts, seat: SeatId, then: TellTwist | None = None) -> None:
    """`then` follows if the role is won, and until then nobody else knows of it."""
    if then is None and at.table.spoken:
        then = TellTwist("", chosen_trait(at, drafts, seat))
    key = seat, at.table.rules.chapter, at.table.frame(Turn).twists
    drafts.ahead = {each: move for each, move in drafts.ahead.items() if each[0] != seat} | (
        {key: then} if then else {}
    )
    at.send(seat, OfferTwist())


def play_flock(at: Context, drafts: Drafts, seat: SeatId, card: FlockEntry) -> None:
    hero = prophet(at.table, at.table.frame(Turn).protagonist).sheet.name
    text = re.sub(ANY_HERO, lambda _: hero, card.twist, flags=re.IGNORECASE)[:TEXT_LIMIT]
    twist = TellTwist(text, chosen_trait(at, drafts, seat), flock=card.name)
    if isinstance(at.table.top, TwistCall):
        offer_twist(at, drafts, seat, twist)
    else:
        at.send(seat, twist)


def play_card(at: Context, drafts: Drafts, seat: SeatId, card: StoryCard) -> None:
    """The plan or twist is still to be told, with this card in it."""
    if isinstance(at.table.top, TwistCall):
        offer_twist(at, drafts, seat, TellTwist("", chosen_trait(at, drafts, seat), card.number))
    else:
        drafts.set("card", card.number)


def chosen_card(at: Context, drafts: Drafts) -> StoryCard | None:
    return find_card(at.table, drafts.get("card", 0))


def card_title(card: StoryCard) -> str:
    return card.name or shortened(card.text, 40) or "A fact said aloud"


def with_card(card: StoryCard | None) -> str:
    """Some words for a prompt's sentence, once a card has been played."""
    return f", with “{card_title(card)}” in it" if card else ""


def targets(at: Context, drafts: Drafts, lift: Lift) -> list[Target]:
    def ring(label: str, play: Callable[[], None], refusal: Refusal | None) -> list[Target]:
        return [Target(ring_box(at), label, lambda _: play(), round=True, refusal=refusal)]

    seat, turn = lift.seat, at.table.find_frame(Turn)
    twist = f"Twist for {turn.bid} Plot" if turn and isinstance(at.table.top, TwistCall) else "Twist with it"
    if own := next((c for c in drafts.flocks.hand(at, seat) if lift.prop == FLOCK_PROP + c.name), None):
        return ring(twist, lambda: play_flock(at, drafts, seat, own), twist_problem(at, seat))
    if card := next((c for c in at.table.rules.cards if lift.prop == f"{CARD_PROP}{c.number}"), None):
        label = twist if turn else "Plan with it"
        return ring(label, lambda: play_card(at, drafts, seat, card), card_problem(at, seat))
    return []
