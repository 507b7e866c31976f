"""People at the real table screen, who act only through input events. Points are in felt pixels."""

from random import Random

import pygame
from msgspec.structs import replace

from engine.throwing.placing import place_without_physics
from game.screens.table.screen import Guests, TableScreen
from net.in_process import InProcessTable, device_named
from tests.game.driving import click, finger, look, make_app, mouse, press, tap

GUESTS = Guests(tools=lambda _: ())


class Desk:
    def __init__(self, stage, seats=(1,), guests=None, size=(1280, 720), **settings):
        """The people of `seats` share this window. With no seats it is a watcher's."""
        self.app = make_app(size, **{"reduced_motion": True, **settings})
        self.faces = ""
        self._stage, table = stage, stage.table
        for seat in seats:
            table = table.with_seat(seat, device=device_named("Here"))
        self.room = InProcessTable(
            table.game, clock=lambda: self.app.now, thrower=self._throw, draw=Random(1).randrange, table=table
        )
        self.screen = TableScreen(self.app, self.room.join("Here" if seats else None), guests=guests)
        self.app.push(self.screen)
        self.opened_with = self.screen.moments.current
        self.screen.moments.skip_all()
        self.settle()

    @property
    def stage(self):
        """The host's table, with the stage's ways of asking about it."""
        self._stage.table = self.room.table
        return self._stage

    @property
    def sentence(self):
        return self.screen.prompt.sentence

    @property
    def labels(self):
        return self.screen.ui.labels()

    @property
    def words(self):
        return " ".join(self.screen.ui.texts())

    def prop(self, key):
        return next(prop for prop in self.screen.board.props(self.screen.context) if prop.key == key)

    def settle(self):
        for step in range(100):
            self.app.step(dt=0.1)
            if step and not self.screen.felt.busy:
                return self
        raise AssertionError("the felt never came to rest")

    def wait(self, seconds):
        for _ in range(round(seconds * 2)):
            self.app.step(dt=0.5)
        return self.settle()

    def elsewhere(self, seat, *commands):
        """Moves made on another device."""
        for command in commands:
            self.room.move(command, seat)
        return self.settle()

    def click(self, *targets):
        for target in targets:
            point = target if isinstance(target, str) else self.screen.felt.to_window(target)
            click(self.app, self.screen.ui, point)
            self.settle()
        return self

    def tap(self, *targets):
        for target in targets:
            point = target if isinstance(target, str) else self.screen.felt.to_window(target)
            tap(self.app, self.screen.ui, point)
            self.settle()
        return self

    def swipe(self, start, end):
        """Drag with a finger."""
        start, end = (pygame.Vector2(self.screen.felt.to_window(point)) for point in (start, end))
        look(self.app)
        for phase, share in (("down", 0), ("move", 0.5), ("move", 1)):
            self.app.step([finger(self.app, phase, start.lerp(end, share))])
        self.app.step(dt=0.2)
        self.app.step([finger(self.app, "up", end)])
        return self.settle()

    def press(self, *keys):
        for key in keys:
            press(self.app, key)
            self.settle()
        return self

    def throw(self, faces):
        self.faces += faces
        return self.press("r")

    def lift(self, start, end):
        start, end = (pygame.Vector2(self.screen.felt.to_window(point)) for point in (start, end))
        self.app.step([mouse("move", start), mouse("down", start)])
        self.app.step([mouse("move", start.lerp(end, 0.5))])
        self.app.step([mouse("move", end)])
        self.app.step(dt=0.2)
        return end

    def drag(self, start, end):
        self.app.step([mouse("up", self.lift(start, end))])
        return self.settle()

    def _throw(self, request):
        count = len(request.dice)
        if len(self.faces) >= count:
            faces, self.faces = self.faces[:count], self.faces[count:]
            dice = tuple(replace(die, face=int(face)) for die, face in zip(request.dice, faces, strict=True))
            request = replace(request, dice=dice)
        return place_without_physics(request)
