import pygame
import pytest

from game.prompts.nodes import Button, Space, TextField
from game.widgets import Wheel
from game.widgets.events import Translator
from game.window import first_size
from tests.game.driving import Showing, finger, look, mouse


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


def key_down(key, scancode, mod=0):
    return pygame.event.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod)


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ([(ord("ц"), pygame.KSCAN_W, 0)], "w"),
        ([(ord("ש"), pygame.KSCAN_A, 0), (ord("'"), pygame.KSCAN_W, 0)], "w"),
        ([(ord("z"), pygame.KSCAN_W, 0)], "z"),
        ([(ord(","), pygame.KSCAN_W, 0)], ","),
        ([(ord("é"), pygame.KSCAN_2, 0)], "2"),
        ([(pygame.K_KP_2, pygame.KSCAN_KP_2, pygame.KMOD_NUM)], "2"),
        ([(pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER, 0)], "return"),
    ],
    ids=["Russian", "Hebrew", "French letter", "Dvorak", "French digit", "keypad", "keypad Enter"],
)
def test_a_key_means_what_is_printed_on_it(app, keys, meant):
    translator = Translator()
    assert [translator.translate(key_down(*key), 0)[0].name for key in keys][-1] == meant


@pytest.mark.parametrize(
    "chord", [(ord("м"), pygame.KSCAN_V, pygame.KMOD_LCTRL), (pygame.K_INSERT, 0, pygame.KMOD_LSHIFT)]
)
def test_pasting_works_on_any_layout_and_types_no_letter(app, monkeypatch, chord):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Зоя")
    ui = Showing(app, lambda: TextField("name", autofocus=True)).ui
    app.step([key_down(*chord), *[pygame.event.Event(pygame.TEXTINPUT, text="м")] * (chord[0] == ord("м"))])
    assert ui.text("name") == "Зоя"


@pytest.mark.parametrize("mod", [pygame.KMOD_LALT, pygame.KMOD_RALT | pygame.KMOD_LCTRL, pygame.KMOD_LGUI])
def test_a_system_shortcut_presses_no_hotkey(app, mod):
    pressed = []
    Showing(app, lambda: Button("Yes", lambda: pressed.append(1), hotkey="y"))
    look(app)
    app.step([key_down(pygame.K_y, pygame.KSCAN_Y, mod)])
    assert not pressed


def test_a_touchpad_scrolls_by_all_of_its_travel(app):
    tick = pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=1, precise_y=0.1)
    assert Translator().translate(tick, 0) == [Wheel((0, 0), 1)]


def test_minimising_in_mid_drag_drops_nothing(app):
    screen = Showing(app, Space)
    app.step([mouse("down", (5, 5))])
    app.step([mouse("up", (50, 50)), pygame.event.Event(pygame.WINDOWHIDDEN)])
    assert [each.phase for each in screen.unused] == ["down", "cancel"]


@pytest.mark.parametrize("drags", [True, False])
def test_the_press_after_minimising_in_mid_drag_is_not_lost(app, monkeypatch, drags):
    really_down = [False]
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda desktop: really_down)
    screen = Showing(app, Space)
    app.step([mouse("down", (5, 5)), pygame.event.Event(pygame.WINDOWFOCUSLOST), mouse("move", (50, 50))])
    really_down[0] = True
    app.step([*[mouse("move", (70, 70))] * drags, mouse("up", (70, 70))])
    assert [(each.phase, each.pos) for each in screen.unused if each.phase != "move"][2:] == [
        ("down", (50, 50)),
        ("up", (70, 70)),
    ]


@pytest.mark.parametrize(
    ("desktop", "window"),
    [((1920, 1080), (1600, 900)), ((1366, 768), (1280, 720)), ((1024, 600), (1024, 576))],
)
def test_the_first_window_takes_most_of_the_desktop(desktop, window):
    assert first_size(desktop) == window
