from random import Random

import pygame
import pytest

from game.prompts.nodes import Space
from game.screens.library import LibraryScreen
from game.screens.lobby import LobbyScreen
from game.widgets import Composing, Key, Typed, Wheel
from net.in_process import InProcessTable
from tests.game.driving import Showing, finger, make_app, mouse

KEYS = [
    "tab",
    "return",
    "space",
    "escape",
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "backspace",
    "delete",
    "page down",
    "a",
    "z",
    "b",
    "n",
    "f1",
]


def gesture(app, random):
    here, there = ((random.uniform(0, app.size[0]), random.uniform(0, app.size[1])) for _ in range(2))
    ui = app.dialog_ui if app.has_dialog else app.screen.ui
    if (labels := ui.labels()) and random.random() < 0.7:
        here = ui.find(random.choice(labels)).center
    key = Key(
        pygame.key.key_code(random.choice(KEYS)), random.choice([0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL])
    )
    return random.choice(
        [
            [mouse("down", here), mouse("up", here)],
            [mouse("down", here), mouse("move", there), mouse("up", there)],
            [finger(app, "down", here), finger(app, "up", here)],
            [finger(app, random.choice(["down", "move", "up"]), here, random.randrange(3))],
            [key],
            [key],
            [Wheel(here, random.choice([-3, 3]))],
            [
                random.choice([Typed, Composing])(
                    random.choice(["a", "龍 ", "שלום", "\0", "👩‍🚀", "", "word " * 30])
                )
            ],
        ]
    )


def play_at_random(seed, gestures, open_screen):
    random, app = Random(seed), make_app((640, 360), text_size=Random(seed).choice([100, 150, 200]))
    floor = Showing(app, Space)
    for _ in range(gestures):
        if not isinstance(app.screen, LibraryScreen | LobbyScreen):
            while app.screen is not floor:
                app.pop()
            app.push(open_screen(app))
            app.step()
        assert app.step(gesture(app, random))
    app.close()


SCREENS = {
    "library": LibraryScreen,
    "prophets": lambda app: LobbyScreen(app, InProcessTable("prophets").join("Ada")),
    "disconnect": lambda app: LobbyScreen(app, InProcessTable("disconnect").join("Ada")),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_random_input_is_always_answered_and_never_crashes(screen, monkeypatch):
    monkeypatch.setattr("click.launch", lambda path: None)
    play_at_random(1, 300, SCREENS[screen])
