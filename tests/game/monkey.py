"""Random touches and keys over every screen: `python -m tests.game.monkey`.

It plays in short seeded rounds. To play one again: `--only PLACE --seed S --events 500`.
"""

import argparse
import contextlib
import itertools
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

import assets
import net
from engine.bots import Bot
from engine.games import game_named
from engine.lobby import SetOptions, StartGame
from engine.records import NOBODY
from engine.seats import AddBot, AddPlayer
from engine.simulation import next_choice
from game.felt.input.pointer import KEYBOARD_HAND
from game.kiosk.attract import AttractScreen
from game.launch import main_menu
from game.screens.lobby import LobbyScreen
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.tutorial.learn import LearnScreen
from game.tutorial.result_card import CardScreen
from game.tutorial.screen import TutorialScreen
from net.in_process import InProcessTable
from tests.game.kiosk.visitors import QuickApp, Stand, declining, tour, watching_for_escapes
from tests.game.random_input import Monkey

ROUND = 500
SCREENS = ((1280, 720), (1024, 600), (720, 1280))
PLACES = (
    "kiosk",
    "menu",
    "offers",
    "prophets",
    "kiosk",
    "menu",
    "offers",
    "disconnect",
    "learn",
    "sandbox",
    "lobby",
)


@contextlib.contextmanager
def _enclosure():
    """A scratch home, no way off this machine, and an ear for the faults that the product only logs."""

    faults = []
    listener = logging.Handler(logging.ERROR)
    listener.emit = lambda record: faults.append(listener.format(record))
    logging.root.addHandler(listener)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        mock.patch.dict(os.environ, PROPHETS_HOME=home, PROPHETS_LAN="off"),
        # What a monkey types is no address of ours to connect to.
        mock.patch.object(net, "join", side_effect=net.TableError("No table answers there.")),
        mock.patch("click.launch"),
        mock.patch.object(threading, "excepthook", lambda it: faults.append(repr(it.exc_value))),
    ):
        try:
            yield
        finally:
            logging.root.removeHandler(listener)
    assert not faults, faults[0]


def _kiosk_round(place, random, events, seen):

    typing = random.random() < 0.3
    stand = Stand(
        random.getrandbits(32),
        draw_every=12,
        dt=0.5,
        typing=typing,
        link=random.choice(("", "https://example.org")),
        size=random.choice(SCREENS),
        text_size=random.choice((100, 100, 200)),
    )
    with contextlib.closing(stand.app), watching_for_escapes() as escapes:
        if place == "offers":
            for _ in itertools.islice(tour(stand), random.choice((3, 5, 6, 8, 9, 11, 12, 12, 13, 14))):
                pass
        monkey = Monkey(stand.app, random, seen)
        while monkey.sent < events:
            monkey.act()
            assert stand.app.running and not stand.left and stand.app.screen is stand.kiosk, "it got out"
            assert typing or not monkey.ui.typing, "it found somewhere to type"
        monkey.let_go()
        if isinstance(stand.screen, TutorialScreen):
            stand.app.window.resize((1280, 720))
            stand.app.step([pygame.event.Event(pygame.WINDOWFOCUSLOST)])
            stand.close_dialogs()
            stand.play(declining)
            assert isinstance(stand.screen, CardScreen | AttractScreen), "the guided turns are stuck"
        stand.dt = 2
        stand.wait(80)
        assert stand.is_attracting and not stand.app.has_dialog, "it did not return to attract"
        stand.touch("down", (300, 300))
        assert stand.screen.felt.holding, "it is deaf to the next visitor"
    assert not escapes, escapes
    return monkey.sent


def _ordinary_round(place, random, events, seen):

    app = QuickApp(Settings(volume=0, text_size=random.choice((100, 100, 150, 200))), (1280, 720))
    app.draw_every = 12
    with contextlib.closing(app):
        app.push(main_menu(app))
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
                drag
                for drag in monkey.felt._pointers.drags.values()
                if drag.held and drag.hand != KEYBOARD_HAND
            ]
            assert not held, "a piece is stuck to a finger that has lifted"
    return monkey.sent


def _screen_of(place, app, random):
    """A table on the simulated clock, some way into its game."""

    if place == "learn":
        return LearnScreen(app)
    if place == "lobby":
        room = InProcessTable(random.choice(("prophets", "disconnect")), clock=lambda: app.now)
        return LobbyScreen(app, room.join("Ada"))
    bot = Bot(assets.deck, Random(random.getrandbits(32)))
    room = InProcessTable(
        place, clock=lambda: app.now, draw=Random(random.getrandbits(32)).randrange, bot=bot, pace=0.3
    )
    session = room.join("Ada")
    for name in ("Bo", "Cy")[: random.choice((0, 0, 1, 2))]:
        session.submit(NOBODY, AddPlayer(name))
    if place != "sandbox":
        picked = (option for option in game_named(place).options if random.random() < 0.5)
        options = tuple({option.group or option.key: option.key for option in picked}.values())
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
        if seed % 10 == 0:
            print(f"{sent} events, {len(faults)} faults", file=sys.stderr, flush=True)
    print(
        json.dumps(
            {"events": sent, "rounds": seed - arguments.seed, "faults": faults, "acts_by_screen": seen}
        )
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
