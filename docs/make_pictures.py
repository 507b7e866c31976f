"""Plays the real screens with a scripted mouse, and saves docs/pictures: `python -m docs.make_pictures`."""

import os
import tempfile
from pathlib import Path
from random import Random

import pygame
from PIL import Image

import assets
import engine
from engine.bots import Bot
from engine.games import game_named
from engine.lobby import SetOptions, StartGame
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.rounds import Round
from engine.rolls import owed_roll
from engine.seats import AddBot
from engine.throwing.thrower import throw
from game.art.hands import ghost_hand
from game.screens.table.screen import TableScreen
from net.in_process import InProcessTable
from tests.game.driving import make_app, mouse, press

FOLDER = Path(__file__).parent / "pictures"
FRAME = 1 / 25
ANIMATION_SIZE = (960, 540)
LONGEST_ANIMATION = 22
ME = 1


class Stage:
    """One person and some bots at a table, on a clock that runs as fast as it can be drawn."""

    def __init__(self, game, bots, seed, size=(1280, 720)):
        self.app = app = make_app(size)
        self.bot = Bot(assets.deck, Random(seed))
        draw = Random(seed).randrange
        self.room = InProcessTable(
            game, clock=lambda: app.now, thrower=throw, draw=draw, bot=self.bot, pace=0.3
        )
        session = self.room.join("Ada")
        if bots:
            for name in assets.deck(game)["common"]["bot_names"][:bots]:
                self.room.move(AddBot(name))
            if party := game_named(game).presets.get("party"):
                self.room.move(SetOptions(party.options), ME)
            self.room.move(StartGame(), ME)
        session.poll()
        self.screen = TableScreen(app, session)
        self.screen.tips.current, self.screen.tips.offer = None, lambda _: None
        app.push(self.screen)
        self.pointer, self.pressed, self.frames = pygame.Vector2(700, 470), False, None

    @property
    def table(self):
        return self.screen.felt.shown

    @property
    def my_move(self):
        return bool(self.screen.context.awaited) and not self.screen.felt.busy

    def step(self, *events):
        self.app.step(events, FRAME)
        if self.frames is not None:
            picture = self.app.surface.copy()
            ghost_hand(self.pressed, 0.8).draw(picture, tuple(self.pointer))
            self.frames.append(as_image(pygame.transform.smoothscale(picture, ANIMATION_SIZE)))

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.step()

    def play_until(self, wanted):
        """A bot plays the person's seat up to the moment that is wanted."""
        while not (self.my_move and wanted(self.table)):
            if self.my_move and (command := self.bot.choose(self.table, ME)):
                self.screen.context.send(ME, command)
            self.step()

    def glide(self, point, seconds):
        start, end, steps = self.pointer, self.screen.felt.to_window(point), round(seconds / FRAME)
        for step in range(1, steps + 1):
            self.pointer = (
                start.lerp(end, step / steps) if seconds < 0.25 else start.smoothstep(end, step / steps)
            )
            self.step(mouse("move", tuple(self.pointer)))

    def button(self, pressed):
        self.pressed = pressed
        self.step(mouse("down" if pressed else "up", tuple(self.pointer)))

    def carry(self, start, end):
        self.glide(start, 0.4)
        self.button(True)
        self.glide(end, 0.6)
        self.wait(0.2)
        self.button(False)
        self.wait(0.3)

    def fling(self):
        die = self.table.felt.loose_dice(ME)[0]
        side = 1 if die.x > 496 else -1
        self.glide(die.at, 0.4)
        self.button(True)
        for x, y in ((420, 400), (440, 370), (415, 400), (440, 380), (330, 350)):
            self.glide((496 + side * x, y), 0.12)
        self.button(False)

    def save(self, name):
        # Drawn afresh, so that no passing notice covers it.
        self.app.screen.draw(self.app.surface)
        as_image(self.app.surface).save(FOLDER / name, quality=90)
        self.app.close()


def as_image(surface):
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def animation():
    """A twist from the first throw to its narration."""
    stage = Stage("prophets", bots=3, seed=SEEDS["animation"])
    stage.play_until(lambda table: owed_roll(table, ME) and owed_roll(table, ME).count > 2)
    stage.frames = []
    while not isinstance(stage.table.top, Narrating) and len(stage.frames) * FRAME < LONGEST_ANIMATION:
        felt, sought = stage.table.felt, stage.my_move and isinstance(stage.table.top, Round)
        if sought and owed_roll(stage.table, ME):
            stage.fling()
        elif sought and (fives := [die for die in felt.loose_dice(ME) if die.face == 5]):
            stage.carry(
                max(felt.stacks_of("plot:1") + felt.stacks_of("rewards:1"), key=lambda s: s.count).top,
                fives[0].at,
            )
        elif stage.my_move:
            press(stage.app, "space")
        stage.step()
    stage.wait(2.5)
    first, *rest = stage.frames
    first.save(
        FOLDER / "play.webp", save_all=True, append_images=rest, duration=round(FRAME * 1000), quality=80
    )
    stage.app.close()


def stills():
    stage = Stage("prophets", bots=5, seed=SEEDS["prophets"], size=(1920, 1080))
    stage.play_until(
        lambda table: table.rules.chapter > 2 and isinstance(table.top, Round) and not owed_roll(table, ME)
    )
    stage.save("dark-prophets.jpg")
    stage = Stage("disconnect", bots=3, seed=SEEDS["disconnect"], size=(1920, 1080))
    stage.play_until(lambda table: table.count("kitty") > 1 and owed_roll(table, ME))
    stage.fling()
    stage.glide((500, 5), 0.4)
    while stage.screen.felt.busy:
        stage.step()
    stage.wait(1.5)
    stage.save("disconnect.jpg")
    stage = Stage("sandbox", bots=0, seed=1, size=(1920, 1080))
    stage.wait(3)
    stage.screen.context.send(
        ME, engine.make_command(stage.table, "roll", notation="2d20+2d12+2d10+2d8+2d6+2d4")
    )
    stage.wait(4)
    stage.save("sandbox.jpg")


SEEDS = {"animation": 3, "prophets": 3, "disconnect": 3}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PROPHETS_HOME=home)
        FOLDER.mkdir(exist_ok=True)
        animation()
        stills()
