import pygame

from game.prompts.nodes import Space
from game.widgets.events import Translator
from tests.game.driving import Showing, finger, mouse


def test_the_mouse_event_that_echoes_a_touch_is_dropped(app):
    screen = Showing(app, Space)
    echo = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(640, 360), button=1, touch=True)
    app.step([finger(app, "down", (640, 360)), echo])
    assert [(event.touch, event.pos) for event in screen.unused] == [(True, (640, 360))]


def test_every_held_pointer_is_cancelled_once_when_the_window_loses_focus(app):
    screen = Showing(app, Space)
    app.step([mouse("down", (5, 5)), *(finger(app, "down", (9, 9), 700 + n) for n in range(10))])
    app.step([finger(app, "up", (9, 9), 703), *[pygame.event.Event(pygame.WINDOWFOCUSLOST)] * 2])
    cancelled = [event.id for event in screen.unused if event.phase == "cancel"]
    assert sorted(cancelled) == [-1, 0, 1, 2, 4, 5, 6, 7, 8, 9]


def test_the_mouse_is_reported_in_pixels_on_a_dense_display(app):
    translator = Translator()
    translator.density = 2
    assert translator.translate(mouse("move", (100, 50)), 0)[0].pos == (200, 100)
