"""A staged table of Disconnect on the real table screen. Points are in felt pixels."""

from collections import deque

import pygame

from game.screens.table import TableScreen
from net.pumped import PumpedTable, device_named
from tests.engine.disconnect.staging import ADA, Stage
from tests.game.driving import click, make_app, mouse, press


class Desk:
    def __init__(self, stage, seats=(ADA,), guests=None, **settings):
        """The people of `seats` share this window, and everyone else has a device of their own."""
        table, self.faces = stage.table, deque()
        for seat in table.seats:
            table = table.with_seat(seat.id, device=device_named("here" if seat.id in seats else seat.name))
        self.app = make_app(**{"reduced_motion": True, **settings})
        self.room = PumpedTable("disconnect", clock=lambda: self.app.now, draw=self._draw, table=table)
        self._others = [self.room.join(seat.name) for seat in table.seats if seat.id not in seats]
        self.screen = TableScreen(self.app, self.room.join("here" if seats else None), guests=guests)
        self.app.push(self.screen)
        self.settle()

    def _draw(self, sides):
        return int(self.faces.popleft()) - 1 if sides == 6 and self.faces else 0

    @property
    def stage(self):
        """For reading the table."""
        return Stage(table=self.room.table)

    @property
    def sentence(self):
        return self.screen.prompt.sentence

    @property
    def words(self):
        return "\n".join(self.screen.ui.texts())

    @property
    def labels(self):
        return self.screen.ui.labels()

    def prop(self, key):
        return next((prop for prop in self.screen.view.props(self.screen.context) if prop.key == key), None)

    def settle(self):
        for _ in range(100):
            self.app.step(dt=0.3)
            if not self.screen.felt.busy:
                self.app.step(dt=0.3)
                return self
        raise AssertionError("the felt never came to rest")

    def click(self, target):
        point = target if isinstance(target, str) else self.screen.felt.to_window(target)
        click(self.app, self.screen.ui, point)
        return self.settle()

    def press(self, *keys):
        for key in keys:
            press(self.app, key)
            self.settle()
        return self

    def throw(self, faces):
        self.faces += faces
        return self.press("r")

    def carry(self, start, end):
        start, end = (pygame.Vector2(self.screen.felt.to_window(point)) for point in (start, end))
        self.app.step([mouse("move", start), mouse("down", start)])
        for step in range(1, 5):
            self.app.step([mouse("move", start.lerp(end, step / 4))])
        self.app.step(dt=0.1)
        self.app.step(dt=0.1)
        return end

    def drag(self, start, end):
        self.app.step([mouse("up", self.carry(start, end))])
        return self.settle()
