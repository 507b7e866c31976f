"""A kiosk on a simulated clock, and people who use it as it tells them to."""

import contextlib
import functools
import os
import sys
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pygame

from engine.throwing.placing import place_without_physics
from game.app import App
from game.kiosk.attract import AttractScreen
from game.kiosk.config import KioskConfig
from game.kiosk.screen import KioskScreen, settings_for
from game.kiosk.usage import UsageFile
from game.settings import Settings
from game.tutorial.options import Randomness, VisitOptions
from game.tutorial.result_card import CardScreen
from game.tutorial.story import GuidedStory
from tests.game.driving import finger, look, press

PIN = "4711"
OPENING = datetime(2030, 5, 4, 9, 30)
READING_SPEED = 20
"""Characters a second, which is about 200 words a minute."""


class QuickApp(App):
    """Draws only one frame in so many, since drawing is most of what a simulated minute costs."""

    draw_every = 1
    _skipped = 0

    def _draw(self, screen):
        self._skipped += 1
        if self._skipped >= self.draw_every:
            self._skipped = 0
            super()._draw(screen)


class Stand:
    def __init__(
        self, seed=1, size=(1280, 720), thrower=place_without_physics, draw_every=40, dt=0.1, **booth
    ):
        booth = KioskConfig(**{"pin": PIN, "volume": 0, **booth})
        self.app = QuickApp(settings_for(booth), size, locked=True)
        self.app.draw_every, self.dt = draw_every, dt
        self.usage, self.left = UsageFile(clock=lambda: OPENING + timedelta(seconds=self.app.now)), False
        self.kiosk = KioskScreen(self.app, booth, self.usage, Randomness(thrower, Random(seed)), self._leave)
        self.app.push(self.kiosk)
        self.app.step()

    def _leave(self):
        self.left = True

    @property
    def screen(self):
        return self.kiosk.visit.screen

    @property
    def is_attracting(self):
        return self.kiosk.visit.began is None

    def wait(self, seconds):
        until = self.app.now + seconds
        while self.app.now < until - 1e-6:
            self.app.step(dt=min(self.dt, until - self.app.now))

    def touch(self, phase, pos, finger_id=0, dt=0.05):
        self.app.step([finger(self.app, phase, pos, finger_id)], dt)

    def tap(self, target, ui=None):
        if isinstance(target, str):
            ui = ui or (self.app.dialog_ui if self.app.has_dialog else self.screen.ui)
            ui.reveal(target)
            assert ui.find(target), f"{target!r} is not among {ui.labels()}"
            target = ui.find(target).center
        look(self.app)
        self.touch("down", target)
        self.touch("up", target)

    def drag(self, start, end, fling=False):
        self.touch("down", start)
        for share in (0.3, 0.7, 1):
            self.touch("move", pygame.Vector2(start).lerp(end, share), dt=0.04)
        if not fling:
            self.wait(0.6)
        self.touch("up", end, dt=0.02)

    def close_dialogs(self):
        for _ in range(3):
            press(self.app, "escape")

    def choose(self, offer):
        """From the attract screen, with a first throw if none has been made."""
        if self.is_attracting:
            self.tap((300, 300))
        self.wait(0.5)
        self.tap(offer)
        self.wait(0.5)

    def begin(self, *gods):
        self.choose("Play a story")
        if len(gods) > 1:
            self.tap(str(len(gods)))
        for god in gods or ("Chaos",):
            self.tap(god)

    def next_step(self):
        """Waits for the guide to ask for something. None once the card is up."""
        for _ in range(2000):
            if isinstance(self.screen, CardScreen | AttractScreen):
                return None
            guide = getattr(self.screen, "guide", None)
            if (
                guide
                and guide.step.choices
                and not guide.step.move
                and (guide.settled or guide.step.skill == "Throw")
            ):
                return guide.step
            self.app.step(dt=self.dt)
        raise AssertionError(f"stuck at {guide.step}")

    def play(self, act, steps=300):
        """Reads and answers steps until the card, or so many. Gives each skill asked for, and when."""
        asked, read = [], set()
        while len(asked) < steps and (step := self.next_step()):
            words = {step.headline, step.line, *(each.label for each in step.choices if each.kind == "line")}
            self.wait(1 + sum(map(len, words - read)) / READING_SPEED)
            read |= words
            asked.append((step.skill, self.app.now))
            act(self, step)
        return asked

    def play_challenge(self):
        """Flings the dice, and drops a chip on each 5, until the try is over."""
        screen = self.screen
        while screen.points is None:
            self.wait(0.5)
            felt, lying = screen.felt, screen.felt.shown.felt
            die = max(lying.loose_dice(1), key=lambda die: die.face, default=None)
            if felt.busy or die is None:
                continue
            if die.face == 5 and lying.stacks and felt.shown.rules.throws:
                self.drag(felt.to_window(lying.stacks[0].top), felt.to_window(die.at))
            else:
                self.drag(felt.to_window(die.at), felt.to_window(((die.x + 500) % 992, 300)), fling=True)


class Learner(Stand):
    """The same person, at the menu's Learn."""

    def __init__(self, seed=1, size=(1280, 720), thrower=place_without_physics, dt=0.25, **settings):
        self.app, self.dt = QuickApp(Settings(volume=0, **settings), size), dt
        self.app.draw_every = 40
        options = VisitOptions(Randomness(thrower, Random(seed)), [], typing=True, in_depth=True)
        self.app.push(GuidedStory(self.app, options))
        self.wait(1)

    @property
    def screen(self):
        return self.app.screen.showing


def tour(stand):
    """Visits each of the kiosk's screens, and yields it."""
    yield stand.screen
    for taps in (
        ["30-second challenge"],
        ["Try Disconnect", "A short Mission"],
        ["Just chips and dice", "Free play"],
        ["Play a story", "Chaos"],
    ):
        stand.tap((300, 300) if stand.is_attracting else "Other games")
        for label in taps:
            stand.wait(1)
            yield stand.screen
            stand.tap(label)
        stand.wait(3)
        yield stand.screen
    stand.play(declining)
    yield stand.screen
    stand.tap("Play on")
    stand.wait(1)
    yield stand.screen


def by_touch(stand, step):
    """Copies the ghost hand."""
    if step.gesture:
        stand.drag(*map(stand.screen.felt.to_window, step.gesture), fling=step.skill == "Throw")
    else:
        stand.tap("choice-1")


def by_keys(stand, step):
    for _ in range(30):
        press(stand.app, "tab")
        if stand.screen.ui.focused == step.choices[0].label:
            press(stand.app, "return")
            return
    raise AssertionError(f"Tab never reaches {step.choices[0].label}")


def declining(stand, step):
    stand.tap(f"choice-{len(step.choices)}")


_WAYS_OUT = (
    "socket.",
    "subprocess.",
    "os.system",
    "os.exec",
    "os.posix_spawn",
    "os.startfile",
    "webbrowser.",
)
_WITH_A_PATH = ("open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "os.remove", "glob.", "pathlib.")
_watchers = []


@contextlib.contextmanager
def watching_for_escapes():
    """Collects every use of a socket, a program or the user's files, other than keeping the counts."""
    _install_hook()
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()


@functools.cache
def _install_hook():
    sys.addaudithook(_audit)


def _audit(event, arguments):
    if not _watchers:
        return
    if event.startswith(_WAYS_OUT):
        _watchers[-1].append((event, arguments))
    elif event.startswith(_WITH_A_PATH) and isinstance(arguments[0], str | os.PathLike):
        path, home = Path(arguments[0]), Path(os.environ["PROPHETS_HOME"])
        counts = path == home or (
            path.parent == home and (path.suffix == ".draft" or "kiosk-counts" in path.name)
        )
        writing = (
            event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and "__pycache__" not in path.parts
        )
        if (writing or path.is_relative_to(home)) and not counts:
            _watchers[-1].append((event, str(path)))
