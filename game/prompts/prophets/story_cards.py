"""Looking through the story's cards, adding one, and correcting one."""

from functools import partial
from typing import Literal

from engine.prophets.cards import CARD_TEXT_LIMIT, find_card
from engine.prophets.state import StoryCard
from engine.prophets.votes.card_writing import AddCard, CorrectCard
from engine.prophets.votes.facts import ObjectToFact
from engine.records import SeatId
from engine.story.entries import CARD_KINDS
from engine.text import NAME_LIMIT, clean, counted, one_line
from game.prompts.context import Context
from game.prompts.forms.form import card_grid
from game.prompts.nodes import Button, Column, Dialog, Node, Row, Text, TextField
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.playing_cards import card_problem, card_title, play_card
from game.prompts.prophets.votes.speaking import speaker, speakers
from game.prompts.wording import name, shortened

_NewKind = Literal["person", "place", "thing"]
_NEW_KINDS: dict[_NewKind, str] = {"person": "Who?", "place": "Where?", "thing": "What?"}
_SHELVES = {
    "person": "People",
    "flock": "From the Flocks",
    "place": "Places",
    "thing": "Things",
    "fact": "Facts",
}
_RULE = "A card stands unless someone objects. Name it in a plan or a twist, or drag it into the ring."


def freshest(at: Context) -> list[StoryCard]:
    return sorted(at.table.rules.cards, key=lambda card: (card.kind == "fact", -card.chapter, -card.number))


def open_cards(at: Context, drafts: Drafts) -> None:
    def button(now: Context, card: StoryCard) -> Node:
        label, detail = (card.name, card.text) if card.name else (card.text or card_title(card), "")
        read = partial(open_card, now, drafts, card.number)
        return Button(
            shortened(label, 120),
            read,
            detail=shortened(detail, 120),
            align="left",
            key=f"card:{card.number}",
        )

    def dialog(now: Context) -> Dialog:
        body: list[Node] = [
            Text(f"The people, places, things and facts of this story. {_RULE}", "small", "dim")
        ]
        for kind, title in _SHELVES.items():
            if cards := [button(now, card) for card in freshest(now) if card.kind == kind]:
                body += [Text(title, "label", "dim"), card_grid(cards)]
        add = Button("Add a card…", partial(open_new_card, now), primary=True, hotkey="w")
        return now.dialog(
            "The story’s cards",
            Column(body),
            add if speakers(now) and now.typing else None,
            width=920,
            back="Close",
        )

    at.open_dialog(dialog)


def open_new_card(at: Context) -> None:
    own = Drafts()

    def dialog(now: Context) -> Dialog | None:
        if not speakers(now):
            return None
        seat, who = speaker(now, own)
        kind = own.get("kind", next(iter(_NEW_KINDS)))
        kinds = [Button(CARD_KINDS[k], partial(own.set, "kind", k), selected=k == kind) for k in _NEW_KINDS]
        fields, done = _editor(now, seat, StoryCard(0, kind, "", "", seat), _NEW_KINDS[kind])
        return now.dialog("A new card", Column([who, Row(kinds), *fields, Text(_RULE, "small", "dim")]), done)

    at.open_dialog(dialog)


def open_card(at: Context, drafts: Drafts, number: int) -> None:
    own = Drafts()

    def dialog(now: Context) -> Dialog | None:
        card = find_card(now.table, number)
        if card is None:
            return None
        history = f"{CARD_KINDS[card.kind]}, by {name(now, card.seat)}."
        history += f" Played {counted(card.plays, 'time')}." if card.plays else ""
        body: list[Node | None] = [Text(card.text, "large"), Text(history, "small", "dim")]
        if not speakers(now):
            return now.dialog(card_title(card), Column(body), back="Close")
        seat, who = speaker(now, own)
        if own.get("correcting", False):
            fields, done = _editor(now, seat, card, "Its name")
            rule = Text(
                "If someone objects and the vote goes against you, the old words come back.", "small", "dim"
            )
            return now.dialog("Correct a card", Column([who, *fields, rule]), done)
        player = next((each for each in speakers(now) if not card_problem(now, each)), seat)

        def play() -> None:
            now.close_dialog()
            play_card(now, drafts, player, card)

        objection = now.closing_button("Object", seat, ObjectToFact(number))
        return now.dialog(
            card.name or "A fact",
            Column([*body, who]),
            None if objection.disabled else objection,
            Button("Correct…", partial(own.set, "correcting", True)) if now.typing else None,
            Button("Play it", play, primary=True, disabled=card_problem(now, player)),
            back="Close",
        )

    at.open_dialog(dialog)


def _editor(at: Context, seat: SeatId, card: StoryCard, asks: str) -> tuple[list[Node | None], Button]:
    """The fields for a card, which is new if it has no number, and the button that sends them."""
    name_key, text_key = f"draft:card:{card.number}:name", f"draft:card:{card.number}:text"

    def command() -> AddCard | CorrectCard:
        words = one_line(at.texts.text(name_key, card.name)), clean(at.texts.text(text_key, card.text))
        if card.number or card.kind in ("fact", "flock"):
            return CorrectCard(card.number, *words)
        return AddCard(card.kind, *words)

    def send(_: str = "") -> None:
        if not at.why_not(seat, command()):
            at.close_dialog()
            at.send(seat, command())
            at.texts.forget(name_key)
            at.texts.forget(text_key)

    named = card.kind != "fact"
    fields: list[Node | None] = [
        TextField(name_key, asks, card.name, limit=NAME_LIMIT, on_submit=send, autofocus=True)
        if named
        else None,
        TextField(
            text_key,
            "What is known? (optional)" if named else "What is true?",
            card.text,
            2,
            CARD_TEXT_LIMIT,
            on_submit=send,
            autofocus=not named,
        ),
    ]
    label = "Correct it" if card.number else "Add it"
    return fields, Button(label, send, primary=True, disabled=at.why_not(seat, command()))
