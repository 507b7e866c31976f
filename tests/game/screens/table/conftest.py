from random import Random

import pytest

from engine.lobby import SetReady, StartGame
from game.screens.table.screen import TableScreen
from net.in_process import InProcessTable
from tests.game.driving import click, make_app


class Evening:
    """Ada's screen, at a table where the others are sessions with no screen."""

    def __init__(self, game, others=("Bo",), **looks):
        self.app = app = make_app(**looks)
        self.room = InProcessTable(game, clock=lambda: app.now, draw=Random(1).randrange)
        self.ada = self.room.join("Ada")
        self.others = [self.room.join(name) for name in others]
        if not self.room.table.started:
            for seat in self.room.table.playing:
                self.room.move(SetReady(), seat)
            self.room.move(StartGame())
        self.ada.poll()
        self.screen = TableScreen(app, self.ada)
        app.push(self.screen)
        self.wait()

    @property
    def table(self):
        return self.room.table

    @property
    def ui(self):
        return self.app.dialog_ui if self.app.has_dialog else self.screen.ui

    def wait(self, seconds=1):
        for _ in range(round(seconds * 4)):
            for session in self.others:
                session.poll()
            self.app.step(dt=0.25)

    def click(self, *labels):
        for label in labels:
            click(self.app, self.ui, label)
            self.wait()

    def shows(self, words):
        return any(words in text for text in self.ui.texts())


@pytest.fixture
def evening():
    made = []
    yield lambda *args, **looks: made.append(Evening(*args, **looks)) or made[-1]
    for each in made:
        each.app.close()
        each.room.close()
