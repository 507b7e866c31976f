"""Picking or describing a world."""

from collections.abc import Sequence

from engine.prophets.sheet import World
from engine.text import NAME_LIMIT
from game.prompts.forms.decks import prophets_deck
from game.prompts.forms.form import Form
from game.prompts.nodes import Column, Node


class WorldForm(Form[World]):
    """A title, a setting and a theme."""

    kind = "world"
    pick_title = "Where does the story happen?"
    write_title = "Describe a world"
    write_label = "Describe my own"
    card_width = 380
    done_label = "Propose this world"

    def _ready_made(self) -> Sequence[World]:
        return prophets_deck().worlds

    def draft(self) -> World:
        return World(self._text("title"), self._text("setting"), self._text("theme"))

    def _load(self, item: World | None) -> None:
        world = item or World("")
        self._write(title=world.title, setting=world.setting, theme=world.theme)

    def _card(self, item: World) -> tuple[str, str, str]:
        return item.title, f"{item.setting} {item.theme}", ""

    def _fields(self) -> Node:
        settings = [world.setting for world in self._ready]
        themes = [world.theme for world in self._ready]
        return Column(
            [
                self._field("title", "Title", "A name for the place", limit=NAME_LIMIT),
                self._field(
                    "setting", "Setting", "Where and when? Or say it aloud.", lambda: settings, lines=3
                ),
                self._field("theme", "Theme", "What is going on? Or say it aloud.", lambda: themes, lines=3),
            ]
        )

    def _suggest_rest(self) -> None:
        # A ready world's title would bring its places and twists into a setting that they do not fit.
        model = next((world for world in self._ready if world.setting == self._text("setting")), None)
        if model is None and (self._text("title") or self._text("setting")):
            model = World("Our World", "A place that we make up as we go.", "Something is about to change.")
        world = model or self._random.choice(self._ready)
        self._write_blanks(title=world.title, setting=world.setting, theme=world.theme)
