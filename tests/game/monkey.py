"""Random touches and keys over every screen: `python -m tests.game.monkey`.

It plays in short seeded rounds. To play one again: `--only PLACE --seed S --events 500`.
"""

import argparse
import contextlib
import json
import logging
import os
import sys
import tempfile
import threading
import traceback
from collections import Counter
from random import Random
from unittest import mock

import pygame

ROUND = 500
PLACES = ("kiosk", "menu", "offers", "prophets", "kiosk", "menu", "offers", "disconnect", "learn", "sandbox")
_SIZES = ((1280, 720), (1280, 720), (1920, 1080), (800, 600), (720, 1280))
_KEYS = (
    *["tab", "return"] * 6,
    *["up", "down", "left", "right", "space", "escape"] * 2,
    *(
        "f1",
        "f4",
        "f11",
        "f12",
        "backspace",
        "delete",
        "home",
        "end",
        "pageup",
        "pagedown",
        "insert",
        "-",
        "=",
    ),
    *"abcdefghijklmnopqrstuvwxyz0123456789",
)
_MODIFIERS = (*[0] * 8, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT)
_WORDS = ("a", "Ada", " ", "7", "é", "日本語", "שלום", "🎲", "\u200b", "<b>", "../..", "x" * 60, "\x00")
_WAITS = (0, 1 / 60, 1 / 60, 0.05, 0.1, 0.3, 0.3, 1)


class Monkey:
    def __init__(self, app, random, seen):
        self.app, self.random, self.seen = app, random, seen
        self.sent = 0
        self._down = {}

    @property
    def screen(self):
        screen = self.app.screen
        while inner := getattr(screen, "showing", None):
            screen = inner
        return screen

    @property
    def ui(self):
        return self.app.dialog_ui if self.app.has_dialog else self.screen.ui

    @property
    def felt(self):
        holder = getattr(self.screen, "tableau", None) or getattr(self.screen, "table", None) or self.screen
        return getattr(holder, "felt", None)

    def act(self):
        self.seen[type(self.screen).__name__] += 1
        acts = {
            self._tap_control: 26,
            self._drag: 16,
            self._stray: 20,
            self._key: 26,
            self._type: 5,
            self._odd: 3,
        }
        self.random.choices(list(acts), list(acts.values()))[0]()

    def let_go(self):
        for pointer, pos in list(self._down.items()):
            self._point(pointer, "up", pos)

    def _send(self, kind, **details):
        if self.app.running:
            self.sent += 1
            self.app.step([pygame.event.Event(kind, **details)], self.random.choice(_WAITS))

    def _point(self, pointer, phase, pos):
        """Pointers below zero are the mouse's buttons."""
        if phase == "up":
            self._down.pop(pointer, None)
        elif phase == "down" or pointer in self._down:
            self._down[pointer] = pos
        if pointer < 0:
            kinds = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}
            self._send(kinds[phase], pos=pos, button=-pointer, touch=False)
        else:
            kinds = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}
            width, height = self.app.size
            self._send(kinds[phase], touch_id=1, finger_id=pointer, x=pos[0] / width, y=pos[1] / height)

    def _anywhere(self):
        width, height = self.app.size
        return self.random.uniform(-20, width + 20), self.random.uniform(-20, height + 20)

    def _somewhere_on_the_felt(self):
        felt = self.felt
        if felt is None or self.random.random() < 0.15:
            return self._anywhere()
        lying, layout = felt.shown.felt, felt.shown.felt.layout
        points = [piece.at for piece in (*lying.stacks, *lying.dice)] * 2
        points += [*layout.homes.values(), *(box.centre for box in layout.blocks)]
        return felt.to_window(self.random.choice(points + [place.box.centre for place in layout.places]))

    def _tap_control(self):
        ui = self.app.keyboard.ui if self.app.keyboard.ui.labels() and self.random.random() < 0.4 else self.ui
        labels = ui.labels()
        label = self.random.choice(labels) if labels else ""
        if label in ("New player", "Main menu", "Leave the table", "Quit") and self.random.random() < 0.9:
            return  # Or no round would get far.
        ui.reveal(label)
        pos, pointer = (
            ui.find(label).center if ui.find(label) else self._anywhere(),
            self.random.choice((-1, 10)),
        )
        self._point(pointer, "down", pos)
        self._point(pointer, "up", pos)

    def _drag(self):
        pointer, start, end = self.random.choice((-1, 11)), *(self._somewhere_on_the_felt() for _ in "ab")
        for phase, pos in (("down", start), ("move", end), ("up", end)):
            self._point(pointer, phase, pos)

    def _stray(self):
        pointer = self.random.choice((-3, -2, -1, -1, *range(10)))
        phase = self.random.choice(
            ("move", "up", "up") if pointer in self._down else ("down", "down", "move", "up")
        )
        self._point(pointer, phase, self._somewhere_on_the_felt())

    def _key(self):
        name, mod = self.random.choice(_KEYS), self.random.choice(_MODIFIERS)
        key = pygame.key.key_code(name)
        self._send(pygame.KEYDOWN, key=key, mod=mod)
        if len(name) == 1 and not mod:
            self._send(pygame.TEXTINPUT, text=name)
        self._send(pygame.KEYUP, key=key, mod=mod)

    def _type(self):
        kind = self.random.choice((pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING))
        self._send(kind, text=self.random.choice(("", *_WORDS)), start=0)

    def _odd(self):
        match self.random.randrange(12):
            case 0:
                self.app.window.resize(self.random.choice(_SIZES))
            case 1 | 2:
                self._send(pygame.WINDOWFOCUSLOST)
            case 3:
                self._send(pygame.DROPFILE, file=__file__)
            case 4 if self.app.locked:
                self._send(self.random.choice((pygame.QUIT, pygame.WINDOWCLOSE)))
            case 5:
                self.app.step(dt=self.random.choice((4, 4, 63)))
            case _:
                self._send(pygame.MOUSEWHEEL, y=self.random.choice((-3, -1, 1, 3)), touch=False)


@contextlib.contextmanager
def _enclosure():
    """A scratch home, no way off this machine, and an ear for the faults that the product only logs."""
    import net

    faults = []
    listener = logging.Handler(logging.ERROR)
    listener.emit = lambda record: faults.append(listener.format(record))
    logging.root.addHandler(listener)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        mock.patch.dict(os.environ, PROPHETS_HOME=home, PROPHETS_LAN="off"),
        # What a monkey types is no address of ours to connect to.
        mock.patch.object(net, "join", side_effect=net.TableError("No table answers there.")),
        mock.patch("game.screens.desktop._show"),
        mock.patch.object(threading, "excepthook", lambda it: faults.append(repr(it.exc_value))),
    ):
        try:
            yield
        finally:
            logging.root.removeHandler(listener)
    assert not faults, faults[0]


def _kiosk_round(place, random, events, seen):
    from game.kiosk.attract import Attract
    from game.kiosk.ending import CardScreen
    from game.kiosk.gods import GodPicker
    from game.kiosk.guide import Guide
    from tests.game.kiosk.visitors import Stand, declining, watching_for_escapes

    typing = random.random() < 0.3
    stand = Stand(
        random.getrandbits(32), draw_every=12, dt=0.5, typing=typing, text_size=random.choice((100, 100, 200))
    )
    with contextlib.closing(stand.app), watching_for_escapes() as escapes:
        if place == "offers":
            stand.begin(*random.sample(["Fame", "Love", "Chaos"], random.randint(1, 3)))
            stand.play(declining)
            stand.wait(1)
            stand.tap(random.choice(("Play on", "Play on", "Try Disconnect", "Just chips and dice")))
        monkey = Monkey(stand.app, random, seen)
        while monkey.sent < events:
            monkey.act()
            assert stand.app.running and not stand.left and stand.app.screen is stand.kiosk, "it got out"
            assert typing or not monkey.ui.typing, "it found somewhere to type"
        monkey.let_go()
        if isinstance(stand.screen, Guide):
            stand.app.window.resize((1280, 720))
            stand.app.step([pygame.event.Event(pygame.WINDOWFOCUSLOST)])
            stand.close_dialogs()
            stand.play(declining)
            assert isinstance(stand.screen, CardScreen | Attract), "the guided turns are stuck"
        stand.dt = 2
        stand.wait(120)
        assert isinstance(stand.screen, Attract) and not stand.app.has_dialog, "it did not return to attract"
        stand.tap((300, 300))
        assert isinstance(stand.screen, GodPicker), "it is deaf to the next visitor"
    assert not escapes, escapes
    return monkey.sent


def _ordinary_round(place, random, events, seen):
    from game.screens.menu import MenuScreen
    from game.settings import Settings
    from tests.game.kiosk.visitors import QuickApp

    app = QuickApp(Settings(volume=0, text_size=random.choice((100, 100, 150, 200))), (1280, 720))
    app.draw_every = 12
    with contextlib.closing(app):
        app.push(MenuScreen(app))
        if place != "menu":
            app.push(_screen_of(place, app, random))
        app.step()
        monkey = Monkey(app, random, seen)
        while monkey.sent < events and app.running:
            monkey.act()
        monkey.let_go()
        if app.running and monkey.felt:
            app.step([pygame.event.Event(pygame.WINDOWFOCUSLOST)])
            held = [
                grip
                for grip in monkey.felt._hands.grips.values()
                if grip.load and grip.hand != _keyboard_hand()
            ]
            assert not held, "a piece is stuck to a finger that has lifted"
    return monkey.sent


def _keyboard_hand():
    from game.felt.grip import KEYBOARD_HAND

    return KEYBOARD_HAND


def _screen_of(place, app, random):
    """A table on the simulated clock, some way into its game."""
    import assets
    from engine.bots import Bot
    from engine.games import game_named
    from engine.lobby import SetOptions, StartGame
    from engine.records import NOBODY
    from engine.seats import AddBot, AddPlayer
    from engine.simulation import next_choice
    from game.kiosk import learn_screen
    from game.screens.table import TableScreen
    from net.pumped import PumpedTable

    if place == "learn":
        return learn_screen(app)
    bot = Bot(assets.deck, Random(random.getrandbits(32)))
    room = PumpedTable(
        place, clock=lambda: app.now, draw=Random(random.getrandbits(32)).randrange, bot=bot, pace=0.3
    )
    session = room.join("Ada")
    for name in ("Bo", "Cy")[: random.choice((0, 0, 1, 2))]:
        session.submit(NOBODY, AddPlayer(name))
    if place != "sandbox":
        options = tuple(option.key for option in game_named(place).options if random.random() < 0.5)
        for command in (*(AddBot(f"Bot {n}") for n in range(random.randint(1, 4))), SetOptions(options)):
            room.move(command)
        room.move(StartGame(), session.seats[0])
        for _ in range(random.choice((0, 20, random.randrange(300)))):
            if choice := next_choice(room.table, bot, random):
                room.move(choice[1], choice[0])
    session.poll()
    return TableScreen(app, session)


def play_round(place, seed, events=ROUND, seen=None):
    """Gives the number of events sent. Raises on any fault."""
    play = _kiosk_round if place in ("kiosk", "offers") else _ordinary_round
    with _enclosure():
        return play(place, Random(f"{place}/{seed}"), events, Counter() if seen is None else seen)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.game.monkey", description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=sorted(set(PLACES)))
    arguments = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    sent, seed, seen, faults = 0, arguments.seed, Counter(), []
    while sent < arguments.events and len(faults) < 20:
        place = arguments.only or PLACES[seed % len(PLACES)]
        try:
            sent += play_round(place, seed, seen=seen)
        except Exception:
            faults.append(f"--only {place} --seed {seed}")
            print(faults[-1], traceback.format_exc(), file=sys.stderr, flush=True)
            sent += ROUND * bool(arguments.only)
        seed += 1
    print(
        json.dumps(
            {"events": sent, "rounds": seed - arguments.seed, "faults": faults, "acts_by_screen": seen}
        )
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
