"""The story's lasting cards: people, places, things, facts, and Flock members once played."""

import re
from typing import Any, assert_never

from msgspec.structs import replace

from engine.procedure import Events, Procedure
from engine.prophets.state import CardKind, Fact, ProphetsTable, StoryCard
from engine.records import Command, Event, Refusal, SeatId
from engine.sheet import folded
from engine.talk import CaptionBeat

MOST_CARDS = 150
"""Beyond this the stalest card leaves the table. The chronicle still has it."""
CARD_TEXT_LIMIT = 300


class CardAdded(Event, frozen=True, tag="card-added"):
    seat: SeatId
    number: int
    kind: CardKind
    name: str
    text: str


class CardCorrected(Event, frozen=True, tag="card-corrected"):
    seat: SeatId
    number: int
    name: str
    text: str


class CardPlayed(Event, frozen=True, tag="card-played"):
    seat: SeatId
    number: int


class FactCaptioned(Event, frozen=True, tag="fact-captioned"):
    number: int
    text: str


CardEvent = CardAdded | CardCorrected | CardPlayed | FactCaptioned


def find_card(table: ProphetsTable, number: int) -> StoryCard | None:
    return next((card for card in table.rules.cards if card.number == number), None)


def card_named(table: ProphetsTable, name: str) -> StoryCard | None:
    return next((card for card in table.rules.cards if name and folded(card.name) == folded(name)), None)


def names(table: ProphetsTable, *kinds: CardKind) -> list[str]:
    return [card.name for card in table.rules.cards if card.kind in kinds and card.name]


def card_text(name: str, text: str) -> str:
    return ": ".join(filter(None, (name, text)))


def play_problem(table: ProphetsTable, number: int) -> Refusal | None:
    return "That card is no longer in the story." if number and not find_card(table, number) else None


def played(table: ProphetsTable, seat: SeatId, text: str, number: int = 0) -> list[CardPlayed]:
    """The card with this number, if any, and every card that the text names."""
    named = (
        card.number
        for card in table.rules.cards
        if card.name and re.search(rf"(?<!\w){re.escape(card.name)}(?!\w)", text, re.IGNORECASE)
    )
    return [CardPlayed(seat, each) for each in dict.fromkeys((number, *named)) if each]


def follow_caption(
    before: ProphetsTable, seat: SeatId, command: Command, events: Events, after: ProphetsTable
) -> Events:
    """The caption of a fact that was said aloud goes onto its card, unless that has been corrected."""
    if not isinstance(command, CaptionBeat):
        return []
    return [
        FactCaptioned(card.number, command.text[:CARD_TEXT_LIMIT])
        for line in before.story
        if line.number == command.entry and line.kind == "fact" and not line.text
        if (card := find_card(before, line.ref)) and card.text in ("", line.caption[:CARD_TEXT_LIMIT])
    ]


def with_card(table: ProphetsTable, card: StoryCard) -> ProphetsTable:
    cards = table.rules.cards
    if len(cards) >= MOST_CARDS:
        stalest = min(cards, key=lambda each: (each.kind != "fact", each.chapter))
        cards = tuple(each for each in cards if each is not stalest)
    new = replace(card, text=card.text[:CARD_TEXT_LIMIT], chapter=table.rules.chapter)
    return table.with_rules(cards=(*cards, new), facts_stated=max(card.number, table.rules.facts_stated))


def open_to_objection(table: ProphetsTable, number: int, seat: SeatId, text: str) -> ProphetsTable:
    """Until the end of the next turn."""
    others = (fact for fact in table.rules.facts if fact.number != number)
    return table.with_rules(facts=(*others, Fact(number, seat, text, table.rules.chapter + 1)))


def struck(table: ProphetsTable, number: int) -> ProphetsTable:
    """A correction that is voted down is undone. Any other card leaves the story."""
    card = find_card(table, number)
    if card and card.earlier:
        return _changed(table, card, name=card.earlier[0], text=card.earlier[1], earlier=None)
    return table.with_rules(cards=tuple(each for each in table.rules.cards if each is not card))


def evolve(table: ProphetsTable, event: CardEvent) -> ProphetsTable:
    if isinstance(event, CardAdded):
        table = with_card(table, StoryCard(event.number, event.kind, event.name, event.text, event.seat))
        # A Flock member was paid for as a twist, and the world's own cards had their vote.
        if event.kind == "flock" or not table.rules.session:
            return table
        return open_to_objection(table, event.number, event.seat, card_text(event.name, event.text))
    card = find_card(table, event.number)
    if card is None:
        return table
    match event:
        case CardCorrected():
            table = _changed(table, card, name=event.name, text=event.text, earlier=(card.name, card.text))
            return open_to_objection(table, card.number, event.seat, card_text(event.name, event.text))
        case FactCaptioned(text=text):
            facts = (replace(f, text=text) if f.number == card.number else f for f in table.rules.facts)
            return _changed(table, card, text=text).with_rules(facts=tuple(facts))
        case CardPlayed():
            return _changed(table, card, plays=card.plays + 1, chapter=table.rules.chapter)
        case _:
            assert_never(event)


def _changed(table: ProphetsTable, card: StoryCard, **changes: Any) -> ProphetsTable:
    return table.with_rules(cards=tuple(replace(c, **changes) if c is card else c for c in table.rules.cards))


PROCEDURE = Procedure(events=CardEvent, evolve=evolve)
