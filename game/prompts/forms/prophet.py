"""Picking or making a Prophet."""

from collections.abc import Sequence

from engine.odds import chance_of_sixes
from engine.prophets.sheet import HIGHEST_TRAIT, LOWEST_TRAIT, TRAIT_POINTS, Prophet, same_god
from engine.text import NAME_LIMIT, counted
from game.library import PROPHETS
from game.prompts.forms.decks import prophets_deck
from game.prompts.forms.form import Form, side_by_side
from game.prompts.forms.points import PointBuy
from game.prompts.nodes import Column, Node, Text
from game.prompts.wording import dice, percent

_COMMANDMENTS = ("first", "second", "third")
_MEANINGS = {
    "Wrath": "Wielding your God's power.",
    "Career": "Doing what your job taught you.",
    "Prophecy": "Making your dreams come true.",
}
_BLANK = Prophet("", "", ("", "", ""), "", "", 2, 2, 2)


class ProphetForm(Form[Prophet]):
    """A Prophet's God, career, traits and Commandments."""

    kind = "prophet"
    pick_title = "Choose your Prophet"
    write_title = "Make a Prophet"
    done_label = "Play this Prophet"
    shelf = PROPHETS

    def _ready_made(self) -> Sequence[Prophet]:
        return prophets_deck().prophets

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

    def _card(self, item: Prophet) -> tuple[str, str, str]:
        traits = f"Wrath {item.wrath} · Career {item.career_score} · Prophecy {item.prophecy}"
        detail = "This God is taken" if self._god_problem(item.god) else traits
        return f"{item.name}, of {item.god}", detail, f"{item.career}. {item.situation}"[:240]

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
            ],
            gap=4,
        )

    def _short_field(self, name: str, label: str, placeholder: str) -> Node:
        return self._field(name, label, placeholder, lambda: self._suggestions(name), limit=NAME_LIMIT)

    def _commandment_field(self, name: str) -> Node:
        return self._field(name, "", f"The {name}", lambda: self._suggestions(name), lines=2)

    def _suggestions(self, name: str) -> list[str]:
        if name == "god":
            return [prophet.god for prophet in self._shuffled if not self._god_problem(prophet.god)]
        return [_words(prophet)[name] for prophet in self._models()]

    def _models(self) -> list[Prophet]:
        """Ready Prophets to borrow from: one of the same God first, and those in play last."""
        god = self._text("god")
        return sorted(
            self._shuffled, key=lambda p: (not same_god(p.god, god), bool(self._god_problem(p.god)))
        )

    def _suggest_rest(self) -> None:
        self._write_blanks(**_words(self._models()[0]))
        self._traits.spend_rest()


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
