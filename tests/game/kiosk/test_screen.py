import gc
import weakref
from datetime import timedelta

import pygame
import pytest

from game.kiosk.attract import AttractScreen
from game.kiosk.staff import PinLock
from game.kiosk.usage import BoardScore, UsageFile
from game.tutorial.screen import TutorialScreen
from tests.game.driving import press
from tests.game.kiosk.visitors import PIN


def hold_corner(stand, seconds=3.2):
    stand.touch("down", (10, 10))
    stand.wait(seconds)
    stand.touch("up", (10, 10))


def enter(stand, pin):
    for key in (*pin, "OK"):
        stand.tap(key)


def test_a_visitor_who_walks_away_is_counted_down_and_forgotten(open_stand):
    stand = open_stand(idle_seconds=20, dt=0.5)
    stand.begin()
    guide = weakref.ref(stand.screen)
    stand.wait(19)
    assert not stand.app.has_dialog
    stand.wait(2)
    assert "Are you still there?" in stand.app.dialog_ui.texts()
    stand.wait(10)
    gc.collect()
    assert isinstance(stand.screen, AttractScreen) and not stand.app.has_dialog and guide() is None


def test_a_touch_stops_the_countdown(open_stand):
    stand = open_stand(idle_seconds=20, dt=0.5)
    stand.begin()
    stand.wait(25)
    stand.tap((600, 600))
    stand.wait(15)
    assert isinstance(stand.screen, TutorialScreen) and not stand.app.has_dialog


def test_the_countdown_offers_to_start_fresh(open_stand):
    stand = open_stand(idle_seconds=20, dt=0.5)
    stand.begin()
    stand.wait(23)
    stand.tap("Start fresh")
    assert isinstance(stand.screen, AttractScreen) and not stand.kiosk.visit.has_games
    assert stand.usage.counts.visits == 2 and not stand.app.has_dialog


def test_new_player_asks_first_and_then_forgets_the_story(open_stand):
    stand = open_stand()
    stand.begin("Fame")
    screen = stand.screen
    stand.tap("New player")
    stand.tap("Cancel")
    assert stand.screen is screen
    stand.tap("New player")
    stand.tap("Start fresh")
    stand.begin("Love")
    assert not any("Lulu" in entry.text + entry.who for entry in stand.screen.felt.shown.story)


@pytest.mark.parametrize("name", ["a", "return", "finger"])
def test_a_stuck_key_or_finger_neither_keeps_a_visit_alive_nor_begins_one(open_stand, name):
    stand = open_stand(idle_seconds=20)
    stand.begin()
    stand.touch("down", (500, 60))
    for tick in range(120):
        if name == "finger":
            stand.touch("move", (500 + tick % 3, 60), dt=0.4)
        else:
            key = pygame.event.Event(pygame.KEYDOWN, key=pygame.key.key_code(name))
            stand.app.step([key, pygame.event.Event(pygame.TEXTINPUT, text="a")], dt=0.4)
    assert stand.is_attracting and stand.usage.counts.visits == 1


def test_staff_set_the_volume_for_the_day_and_clear_the_board(open_stand):
    stand = open_stand(volume=50)
    stand.usage.add_score(BoardScore("Sly Fox", 700))
    hold_corner(stand)
    enter(stand, PIN)
    for label in ("Volume -", "Clear the board", "Really clear it?", "Back to the game"):
        stand.tap(label)
    assert stand.app.settings.volume == 0 and not stand.usage.today.best
    stand.tap((300, 300))
    assert stand.app.settings.volume == 40 == UsageFile(clock=stand.usage.clock).today.volume


def test_the_attract_screen_drops_yesterdays_board(open_stand):
    stand = open_stand()
    screen, tomorrow = stand.screen, stand.usage.clock() + timedelta(days=1)
    stand.usage.clock = lambda: tomorrow
    stand.wait(0.2)
    assert stand.screen is not screen and stand.is_attracting


def test_no_touch_stops_the_end_of_the_longest_visit(open_stand):
    stand = open_stand(longest_visit_minutes=1, dt=1)
    stand.begin()
    while stand.app.now < 66:
        stand.tap((100, 300))
        stand.wait(2)
    assert "Time to let someone else play" in stand.app.dialog_ui.texts()
    stand.wait(6)
    assert isinstance(stand.screen, AttractScreen)


def test_escape_and_closing_the_window_do_nothing(open_stand):
    stand = open_stand()
    for _ in range(2):
        press(stand.app, "escape", "alt+f4", "f11", "ctrl+q")
        stand.app.step([pygame.event.Event(pygame.QUIT), pygame.event.Event(pygame.WINDOWCLOSE)])
        assert stand.app.running and isinstance(stand.screen, AttractScreen)
        stand.tap((640, 60))


def test_staff_leave_by_a_long_press_and_the_pin_and_see_the_counts(open_stand):
    stand = open_stand()
    hold_corner(stand, 1)
    assert not stand.app.has_dialog
    stand.begin()
    hold_corner(stand)
    enter(stand, "1234")
    assert "Close the kiosk" not in stand.app.dialog_ui.labels()
    enter(stand, PIN)
    assert {"In all: 1 visit, 0 finished games", "Visits by hour: 1"} <= set(stand.app.dialog_ui.texts())
    stand.tap("Close the kiosk")
    assert stand.left


def test_staff_can_leave_by_keys_alone(open_stand):
    stand = open_stand()
    stand.app.step([pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F12)])
    stand.wait(3.2)
    press(stand.app, *PIN, "return")
    for _ in range(9):
        press(stand.app, "return" if stand.app.dialog_ui.focused == "Close the kiosk" else "tab")
    assert stand.left


def test_a_staff_screen_that_is_left_open_locks_itself(open_stand):
    stand = open_stand(dt=1)
    hold_corner(stand)
    enter(stand, PIN)
    stand.wait(32)
    assert not stand.app.has_dialog
    hold_corner(stand)
    assert "Close the kiosk" not in stand.app.dialog_ui.labels()


def test_wrong_guesses_slow_to_one_a_minute_and_shut_out_the_right_pin_meanwhile():
    lock, now, waits = PinLock(PIN), 0, []
    for _ in range(9):
        assert not lock.opens("0000", now)
        waits.append(lock.wait(now))
        assert not (waits[-1] and lock.opens(PIN, now))
        now += waits[-1]
    assert waits == [0, 0, 5, 10, 20, 40, 60, 60, 60] and lock.opens(PIN, now)


@pytest.mark.parametrize("chord", ["ctrl+v", "ctrl+c", "shift+insert", "shift+delete"])
def test_the_desktops_clipboard_is_out_of_reach(open_stand, chord):
    stand = open_stand(typing=True)
    stand.begin()
    heard = []
    stand.screen.handle = heard.append
    press(stand.app, chord)
    assert not heard
