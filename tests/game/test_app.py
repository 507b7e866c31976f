import os
import subprocess
import sys
import threading

import pygame
import pytest

from game.prompts.nodes import Space
from tests.game.driving import Showing, click, make_app, mouse, press


@pytest.fixture
def app():
    app = make_app()
    yield app
    app.close()


def test_nothing_is_drawn_at_rest_until_input_or_a_wake(app):
    Showing(app, Space)
    assert not app.step()
    assert app.step([mouse("move", (5, 5))])
    waker = threading.Thread(target=app.wake)
    waker.start()
    waker.join()
    assert app.step() and not app.step()


def test_screens_are_closed_as_they_leave_and_the_last_ends_the_loop(app):
    first, second = Showing(app, Space), Showing(app, Space)
    app.pop()
    assert (second.closed, first.closed, app.screen, app.running) == (True, False, first, True)
    app.pop()
    assert first.closed and not app.running


def test_a_dialog_releases_what_was_held_and_takes_all_input(app):
    screen, agreed = Showing(app, Space), []
    app.step([mouse("down", (5, 5))])
    app.confirm("Leave?", "The game is saved.", "Leave", lambda: agreed.append(True))
    press(app, "r")
    click(app, app.dialog_ui, "Leave")
    assert [event.phase for event in screen.unused] == ["down", "cancel"]
    assert agreed and not app.has_dialog


def test_a_toast_goes_by_itself(app):
    Showing(app, Space)
    app.toast("Saved.")
    assert app.step() and app.toasts.texts == ["Saved."]
    assert app.step(dt=5) and not app.toasts.texts


@pytest.mark.parametrize("locked", [False, True])
def test_only_a_locked_window_ignores_closing_and_f11(locked):
    app = make_app(locked=locked)
    Showing(app, Space)
    press(app, "f11")
    app.step([pygame.event.Event(pygame.QUIT)])
    assert (app.running, app.window.full_screen) == (locked, not locked)
    app.close()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_having_no_display_is_an_error_and_not_an_invisible_window():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-c", "from game.app import App; App()"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert "NoDisplayError: There is no display" in result.stderr
    assert "XDG_RUNTIME_DIR" not in result.stderr


def test_only_the_changed_areas_are_redrawn_until_there_is_input(app):
    screen = Showing(app, Space)
    screen.changed_areas = lambda: [[pygame.Rect(0, 0, 10, 10)]]
    screen.update, screen.draw = lambda dt: True, lambda surface: surface.fill("red")
    app.step()
    assert (app.surface.get_at((5, 5)).r, app.surface.get_at((50, 50)).r) == (255, 0)
    app.step([mouse("down", (5, 5))])
    assert app.surface.get_at((50, 50)).r == 255


def test_the_menu_waits_for_no_network_code():
    script = "import sys, game.launch; print({'net.peer', 'segno', 'asyncio', 'socket'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1] == "set()"
