"""The rules and controls, as a dialog that can open over any screen."""

from functools import partial

import assets
from game.app import App
from game.prompts.common.help import topic_page
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Scroll, Sized, Text
from game.screens.page import LOOKS

_HEIGHT = 500


def open_help(app: App, game: str, topic: str | None = None) -> None:
    reader = _Reader(app, game, topic)
    app.open_dialog(reader.dialog)
    app.dialog_ui.show({}, dialog=reader.dialog())
    reader.turn_to(reader.topic)


class _Reader:
    """The help dialog, and the topic that it is open at."""

    def __init__(self, app: App, game: str, topic: str | None) -> None:
        self._app, self._game = app, game
        self._topics = assets.help_topics(game)
        self.topic = topic if topic and topic in self._topics else next(iter(self._topics))

    def turn_to(self, topic: str) -> None:
        self.topic = topic
        self._app.dialog_ui.reveal(f"topic:{topic}")

    def dialog(self) -> Dialog:
        contents = [
            Button(
                topic.title,
                partial(self.turn_to, key),
                selected=key == self.topic,
                align="left",
                compact=True,
                key=f"topic:{key}",
            )
            for key, topic in self._topics.items()
        ]
        sides = [
            Grow(Scroll("contents", Column(contents, gap=4))),
            Grow(Scroll(f"page:{self.topic}", self._page()), 2.8),
        ]
        body = Sized(Row(sides, gap=20, wrap=False, align="stretch"), height=self._height)
        close = self._app.close_dialog
        buttons = [
            self._turner("Previous", -1),
            self._turner("Next", 1),
            Button("Close", close, primary=True, hotkey="f1"),
        ]
        return Dialog(LOOKS[self._game].title, body, buttons, close, width=940)

    @property
    def _height(self) -> float:
        """The same for every topic, so that the buttons stay under the pointer."""
        text_scale = self._app.theme.text_scale
        return (_HEIGHT - 30 * (text_scale - 1)) / text_scale

    def _page(self) -> Node:
        topic = self._topics[self.topic]
        return Column([Text(topic.title, "heading"), topic_page(topic)], gap=10)

    def _turner(self, label: str, step: int) -> Button:
        keys = list(self._topics)
        return Button(label, partial(self.turn_to, keys[(keys.index(self.topic) + step) % len(keys)]))
