"""Picking or making a Prophet."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from engine.odds import chance_of_sixes
from engine.prophets.cards import CARD_TEXT_LIMIT
from engine.prophets.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, TRAIT_POINTS, Prophet, World, same_god
from engine.text import NAME_LIMIT, counted
from game.library import PROPHETS, FlockEntry
from game.prompts.forms.decks import prophets_deck, sigil_of
from game.prompts.forms.flock import whole_card
from game.prompts.forms.form import Form, side_by_side
from game.prompts.forms.points import PointBuy
from game.prompts.nodes import Action, Button, Column, Grow, Node, Row, Text
from game.prompts.wording import dice, percent, shortened

_COMMANDMENTS = ("first", "second", "third")
_MEANINGS = {
    "Wrath": "Wielding your God's power.",
    "Career": "Doing what your job taught you.",
    "Prophecy": "Making your dreams come true.",
}
_VARIATIONS = 8
_BLANK = Prophet("", "", ("", "", ""), "", "", 2, 2, 2)


@dataclass(eq=False, kw_only=True)
class ProphetForm(Form[Prophet]):
    """A Prophet's God, career, traits and Commandments."""

    kind = "prophet"
    pick_title = "Choose your Prophet"
    write_title = "Make a Prophet"
    done_label = "Play this Prophet"
    shelf = PROPHETS

    world: World | None = None
    """The Prophets that are in its tone come first."""
    with_flock: bool = False
    """Whether it also asks for a first Flock card."""

    def _ready_made(self) -> Sequence[Prophet]:
        return prophets_deck(self.grown_up).prophets_for(self.world)

    def draft(self) -> Prophet:
        commandments = tuple(map(self._text, _COMMANDMENTS))
        words = self._text("name"), self._text("god"), commandments, self._text("career")
        return Prophet(*words, self._text("situation"), *self._traits.scores.values())

    def _load(self, item: Prophet | None) -> None:
        prophet = item or _BLANK
        self._write(**_words(prophet))
        scores = {"Wrath": prophet.wrath, "Career": prophet.career_score, "Prophecy": prophet.prophecy}
        self._traits = PointBuy(scores, TRAIT_POINTS, LOWEST_TRAIT, HIGHEST_TRAIT)

    def _clash(self, item: Prophet) -> str | None:
        return self._god_problem(item.god)

    def _god_problem(self, god: str) -> str | None:
        taken = next((other for other in self.taken() if god and same_god(god, other)), None)
        return taken and f"{taken} already has a Prophet here. A God belongs to one player only."

    def _surprises(self) -> Sequence[Prophet]:
        """Nobody is handed a grown-up Prophet without having picked it."""
        return prophets_deck().prophets

    def _card(self, item: Prophet, pick: Action) -> Button:
        return prophet_card(item, pick, taken=bool(self._clash(item)))

    def _fields(self) -> Node:
        taken = self._god_problem(self._text("god"))
        return Column(
            [
                side_by_side(
                    self._short_field("name", "Name", "Who are you?"),
                    self._short_field("god", "God", "What drives you?"),
                    self._short_field("career", "Career", "Your day job"),
                ),
                Text(taken, "small", "bad") if taken else None,
                self._traits.heading("Traits"),
                side_by_side(*self._traits.panels(_MEANINGS, _effect, self.key)),
                Text("Three Commandments that serve your God", "label", "dim"),
                side_by_side(*map(self._commandment_field, _COMMANDMENTS)),
                self._field(
                    "situation",
                    "Situation",
                    "How you got here, what you want, and how (optional)",
                    lambda: self._suggestions("situation"),
                ),
                *(self._flock_fields() if self.with_flock else ()),
            ],
            gap=4,
        )

    def flock_card(self) -> FlockEntry | None:
        card = whole_card(self._text("flock"), self._text("flock-twist"), self._text("god"))
        return card if card.name else None

    def _flock_fields(self) -> list[Node]:
        name = self._field("flock", "", "Who or what serves your God?", limit=NAME_LIMIT)
        twist = self._field("flock-twist", "", "How do they get in somebody’s way?", limit=CARD_TEXT_LIMIT)
        label = Text("Your first Flock card, secret until you twist with it (optional)", "label", "dim")
        return [label, Row([Grow(name, minimum=260), Grow(twist, 2, 260)], gap=12)]

    def _short_field(self, name: str, label: str, placeholder: str) -> Node:
        return self._field(name, label, placeholder, lambda: self._suggestions(name), limit=NAME_LIMIT)

    def _commandment_field(self, name: str) -> Node:
        return self._field(name, "", f"The {name}", lambda: self._suggestions(name), lines=2)

    def _suggestions(self, name: str) -> list[str]:
        if name == "god":
            return [prophet.god for prophet in self._shuffled if not self._god_problem(prophet.god)]
        return list(dict.fromkeys(_words(prophet)[name] for prophet in self._models()))

    def _models(self) -> list[Prophet]:
        """Prophets to borrow from. Once a God is typed, all of them serve it."""
        god, deck = self._text("god"), prophets_deck(self.grown_up)
        if not god:
            return [each for each in self._shuffled if each in self._surprises() and not self._clash(each)]
        ready = [each for each in self._ready if same_god(each.god, god)]
        random = copy(self.random)  # So that Suggest steps through the same list at every press.
        return ready + [deck.invent(random, god) for _ in range(_VARIATIONS)]

    def _suggest_rest(self) -> None:
        self._write_blanks(**_words(self._models()[0]))
        self._traits.spend_rest()


def prophet_card(prophet: Prophet, pick: Action, taken: bool = False) -> Button:
    traits = f"Wrath {prophet.wrath} · Career {prophet.career_score} · Prophecy {prophet.prophecy}"
    tenets = (f"“{shortened(text, 70)}”" for text in prophet.commandments)
    return Button(
        f"{prophet.name}, of {prophet.god}",
        pick,
        detail="This God is taken" if taken else prophet.career,
        hint=shortened(prophet.situation, 240),
        sigil=sigil_of(prophet.god),
        lines=(*tenets, traits),
    )


def _words(prophet: Prophet) -> dict[str, str]:
    words = {
        "name": prophet.name,
        "god": prophet.god,
        "career": prophet.career,
        "situation": prophet.situation,
    }
    return words | dict(zip(_COMMANDMENTS, prophet.commandments, strict=True))


def _effect(trait: str, score: int) -> str:
    if trait == "Prophecy":
        return f"{counted(score, 'Plot chip')} to start each session"
    return f"{dice(score)}: {percent(chance_of_sixes(score))} chance of a 6"
