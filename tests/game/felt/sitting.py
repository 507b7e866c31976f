"""A player at the real table screen, with hands to move. Points are in felt pixels."""

from random import Random

import pygame

import assets
from engine.bots import Bot
from engine.felt.pieces import FELT, Box
from engine.throwing.thrower import throw
from game.art.palette import chip_style
from game.boards.board import Board
from game.screens.table.screen import TableScreen
from net.in_process import InProcessTable
from tests.game.driving import finger, make_app, mouse

FRAME = 1 / 60


class Heard:
    def __init__(self):
        self.names = []

    def play(self, name, strength=1.0, pan=0.0):
        self.names.append(name)

    def warm(self):
        pass

    close = warm


class Sitting:
    def __init__(self, game="sandbox", size=(1280, 720), table=None, view=None, calm=False, **staff):
        self.app = make_app(size, reduced_motion=calm)
        self.app.sounds = self.heard = Heard()
        staff = {"thrower": throw, "draw": Random(1).randrange, "bot": Bot(assets.deck, Random(1))} | staff
        self.room = InProcessTable(game, clock=lambda: self.app.now, table=table, **staff)
        self.session = self.room.join("Ada")
        self.seat = self.session.seats[0]
        self.screen = TableScreen(self.app, self.session, view and Board(self.app, view))
        self.felt = self.screen.felt
        self.on_frame = lambda: None
        self.app.push(self.screen)
        self.step()

    @property
    def table(self):
        return self.room.table

    def step(self, *events, dt=FRAME):
        drew = self.app.step(events, dt)
        self.on_frame()
        return drew

    def wait(self, seconds, dt=FRAME):
        for _ in range(round(seconds / dt)):
            self.step(dt=dt)

    def settle(self, dt=0.1):
        for _ in range(round(15 / dt)):
            self.step(dt=dt)
            if not (self.felt.update(0) or self.felt.remarks):
                return
        raise AssertionError("the felt never came to rest")

    def event(self, phase, point, hand=None, button=1):
        """`hand` is a finger's number, or None for the mouse."""
        pos = self.felt.to_window(point)
        return mouse(phase, pos, button) if hand is None else finger(self.app, phase, pos, hand)

    def top(self, point):
        """A stack's own point stands for its top chip, since a press on its side would cut it."""
        return next((stack.top for stack in self.table.felt.stacks if stack.at == point), point)

    def press(self, point, hand=None):
        point = self.top(point)
        self.step(self.event("down", point, hand))

    def move(self, start, end, hand=None, frames=4):
        for frame in range(1, frames + 1):
            self.step(self.event("move", pygame.Vector2(start).lerp(end, frame / frames), hand))

    def release(self, point, hand=None):
        self.step(self.event("up", point, hand))

    def carry(self, start, end, hand=None, hold=0.0):
        """Pick up, move, and come to a stop without letting go."""
        self.press(start, hand)
        self.wait(hold, 0.1)
        self.move(start, end, hand)
        self.wait(0.1, 0.05)

    def drag(self, start, end, hand=None, hold=0.0):
        self.carry(start, end, hand, hold)
        self.release(end, hand)

    def flick(self, start, end, hand=None, hold=0.0, frames=6):
        self.press(start, hand)
        self.wait(hold, 0.1)
        self.move(start, end, hand, frames)
        self.release(end, hand)

    def picture(self):
        self.app.wake()
        self.step()
        return pygame.image.tobytes(self.app.surface.subsurface(self.felt.rect_of(FELT)), "RGB")

    def bounds_of_colour(self, kind, area):
        """Where, within an area of the felt, chips of this kind are drawn."""
        rect, scale = self.felt.rect_of(Box(*area)), self.felt.scale
        mask = pygame.mask.from_threshold(
            self.app.surface.subsurface(rect), chip_style(kind).clay, (40, 26, 40)
        )
        first, *others = mask.get_bounding_rects() or [pygame.Rect()]
        bounds = pygame.FRect([side / scale for side in first.unionall(others)])
        return bounds.move(area[:2])

    def middle_of_colour(self, kind, area):
        return self.bounds_of_colour(kind, area).center

    def assert_drawn_as_a_newcomer_sees_it(self):
        """Whatever has been animated, the felt must end as one that has only ever seen this state."""
        self.felt.release_all()
        self.step(self.event("move", (-100, -100)))
        self.settle()
        fresh = TableScreen(self.app, self.session, self.screen.board)
        pictures = [pygame.Surface(self.app.size) for _ in range(2)]
        for felt, picture in zip((self.felt, fresh.felt), pictures, strict=True):
            felt.update(0)
            felt.draw(picture)
        assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 1

    def close(self):
        self.app.close()
        self.room.close()
