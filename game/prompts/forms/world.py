"""Picking or describing a world."""

import re
from collections.abc import Sequence

from engine.prophets.sheet import DetailKind, World, WorldDetail
from engine.text import NAME_LIMIT
from game.prompts.forms.decks import prophets_deck
from game.prompts.forms.form import Form, side_by_side
from game.prompts.nodes import Action, Button, Column, Node

_LISTS: dict[DetailKind, tuple[str, str]] = {
    "person": ("People", "Names, with commas (optional)"),
    "place": ("Places", "the docks, the old mill"),
    "thing": ("Things", "the stolen key"),
}


class WorldForm(Form[World]):
    """A title, a setting, a theme, and some names for the story to use."""

    kind = "world"
    pick_title = "Where does the story happen?"
    write_title = "Describe a world"
    write_label = "Describe my own"
    done_label = "Propose this world"

    def _ready_made(self) -> Sequence[World]:
        return prophets_deck(self.grown_up).worlds

    def draft(self) -> World:
        names = (
            (kind, name.strip()) for kind in _LISTS for name in re.split(r"[,;\n，、]", self._text(kind))
        )
        details = tuple(WorldDetail(kind, name) for kind, name in names if name)
        return World(self._text("title"), self._text("setting"), self._text("theme"), details)

    def _load(self, item: World | None) -> None:
        world = item or World("")
        self._write(title=world.title, setting=world.setting, theme=world.theme)
        for kind in _LISTS:
            self._write(**{kind: ", ".join(each.text for each in world.details if each.kind == kind)})

    def _surprises(self) -> Sequence[World]:
        return prophets_deck().worlds

    def _card(self, item: World, pick: Action) -> Button:
        return world_card(item, pick)

    def _finish(self) -> None:
        """The form makes way for the vote on it, and keeps its words in case that fails."""
        super()._finish()
        self._writing = bool(self._notice)

    def _fields(self) -> Node:
        settings = [world.setting for world in self._ready]
        themes = [world.theme for world in self._ready]
        return Column(
            [
                self._field("title", "Title", "A name for the place", limit=NAME_LIMIT),
                self._field(
                    "setting", "Setting", "Where and when? Or say it aloud.", lambda: settings, lines=2
                ),
                self._field("theme", "Theme", "What is going on? Or say it aloud.", lambda: themes, lines=2),
                side_by_side(*(self._field(kind, *words, lines=2) for kind, words in _LISTS.items())),
            ]
        )

    def _suggest_rest(self) -> None:
        # A ready world's title would bring its places and twists into a setting that they do not fit.
        model = next((world for world in self._ready if world.setting == self._text("setting")), None)
        if model is None and (self._text("title") or self._text("setting")):
            model = World("Our World", "A place that we make up as we go.", "Something is about to change.")
        world = model or self.random.choice(self._surprises())
        self._write_blanks(title=world.title, setting=world.setting, theme=world.theme)


def world_card(world: World, pick: Action) -> Button:
    ready = prophets_deck().ready_world(world)
    detail = f"Grown-up. {world.setting}" if ready and ready.grown_up else world.setting
    return Button(world.title, pick, detail=detail, hint=world.theme, scene=ready.scene if ready else "")
