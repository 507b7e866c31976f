from functools import partial

import pygame
import pytest

from game.prompts.nodes import Button, Column, Dialog, Row, Scroll, Stepper, Text, TextField, Toggle
from game.widgets import Canvas, Composing, Key, Spot, Typed, Wheel
from tests.game.driving import Showing, click, finger, look, mouse, press, tap, type_text


def picture(app):
    return pygame.image.tobytes(app.surface, "RGB")


def long_list(pressed, count=50, stick=False):
    return Scroll("list", Column([Button(str(n), partial(pressed.append, n)) for n in range(count)]), stick)


def test_a_button_answers_to_mouse_finger_hotkey_and_enter(app):
    pressed = []
    ui = Showing(app, lambda: Row([Button("Roll", lambda: pressed.append(1), hotkey="r")])).ui
    click(app, ui, "Roll")
    tap(app, ui, "Roll")
    press(app, "r", "tab", "return")
    assert len(pressed) == 4


def test_sliding_off_a_button_or_losing_the_window_does_not_press_it(app):
    pressed = []
    at = Showing(app, lambda: Row([Button("Roll", lambda: pressed.append(1))])).ui.find("Roll").center
    app.step([mouse("down", at), mouse("up", (900, 600))])
    app.step([mouse("down", at), pygame.event.Event(pygame.WINDOWFOCUSLOST), mouse("up", at)])
    assert not pressed


def test_a_disabled_button_says_why_for_a_while_and_does_nothing(app):
    pressed = []
    ui = Showing(app, lambda: Row([Button("Bid", lambda: pressed.append(1), disabled="No Plot left.")])).ui
    before = picture(app)
    tap(app, ui, "Bid")
    assert picture(app) != before and not pressed
    app.step(dt=5)
    assert picture(app) == before


def test_an_equal_tree_is_not_painted_again_but_its_newest_callback_is_called(app):
    painted, pressed, turn = [], [], [1]

    def view():
        return Row(
            [Canvas(lambda *_: painted.append(1), 9, 9), Button("Go", partial(pressed.append, turn[0]))]
        )

    Showing(app, view)
    turn[0] = 2
    press(app, "tab", "return")
    assert (painted, pressed) == ([1], [2])


def test_tab_runs_through_controls_and_spots_and_arrows_move_by_place(app):
    rows = [Row([Button(label, print) for label in pair]) for pair in ("ab", "cd")]
    ui = Showing(app, lambda: Column(rows), spots=[Spot("Plot", pygame.Rect(700, 0, 50, 50), print)]).ui
    visited = []
    for key in ["tab"] * 6 + ["down", "right", "up", "shift+tab"]:
        press(app, key)
        visited.append(ui.focused)
    assert visited == ["a", "b", "c", "d", "Plot", "a", "c", "d", "b", "a"]


def test_a_stepper_stays_in_its_range_and_a_toggle_flips(app):
    state = {"Wrath": 2, "Hungry": False}

    def view():
        stepper = Stepper("Wrath", state["Wrath"], lambda value: state.update(Wrath=value), 1, 3)
        return Column([stepper, Toggle("Hungry", state["Hungry"], lambda value: state.update(Hungry=value))])

    ui = Showing(app, view).ui
    click(app, ui, "Wrath +")
    click(app, ui, "Wrath +")
    assert state["Wrath"] == 3
    press(app, "tab", "left", "left", "left", "tab", "space")
    assert state == {"Wrath": 1, "Hungry": True}


def test_a_half_typed_text_survives_an_interruption(app):
    screen = Showing(app, lambda: Column([TextField("plan", autofocus=True)]))
    type_text(app, "Steal the")
    plan, screen.view = screen.view, lambda: Text("A vote!")
    app.step()
    type_text(app, "lost")
    screen.view = plan
    app.step()
    type_text(app, " moon")
    assert screen.ui.text("plan") == "Steal the moon"


def test_typing_does_not_fire_hotkeys_and_enter_submits(app):
    got = []
    field = TextField("line", lines=2, on_submit=got.append, autofocus=True)
    Showing(app, lambda: Column([field, Button("Roll", lambda: got.append("rolled"), hotkey="r")]))
    app.step([Key(pygame.K_r), Typed("r")])
    press(app, "shift+return")
    app.step([Composing("りゅう"), Key(pygame.K_RETURN), Typed("龍")])
    press(app, "return")
    assert got == ["r\n龍"]


def test_a_hotkey_that_opens_a_field_does_not_type_its_letter(app):
    shown = [Button("Fact", lambda: shown.append(TextField("fact", autofocus=True)), hotkey="f")]
    ui = Showing(app, lambda: Column(list(shown))).ui
    look(app)
    app.step([Key(pygame.K_f), Typed("f"), Key(pygame.K_a), Typed("a")])
    assert ui.text("fact") == "a"


def test_text_is_selected_by_mouse_and_goes_through_the_clipboard(app):
    ui = Showing(app, lambda: Column([TextField("line", initial="salt road")])).ui
    click(app, ui, (20, 22))
    click(app, ui, (20, 22))
    press(app, "ctrl+x", "end", "ctrl+v")
    assert ui.text("line") == " roadsalt"
    app.step([mouse("down", (500, 22)), mouse("move", (0, 22)), mouse("up", (0, 22)), Typed("x")], dt=1)
    assert ui.text("line") == "x"
    press(app, "ctrl+z")
    assert ui.text("line") == " roadsalt"


def test_a_finger_can_write_with_the_on_screen_keyboard(app):
    got = []
    ui = Showing(app, lambda: Column([TextField("name", on_submit=got.append)])).ui
    assert not app.keyboard.ui.labels()
    tap(app, ui, "name")
    for key in ("Shift", "A", "d", "x", "Delete", "a", "Enter", "Hide"):
        tap(app, app.keyboard.ui, key)
    assert got == ["Ada"] and not app.keyboard.ui.labels()


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1080, 1920)])
def test_the_keyboard_covers_no_part_of_a_dialog_and_its_keys_fit_a_finger(app, size):
    app.window.resize(size)
    Showing(app, lambda: Column([]))
    body = Column([*(Button(str(n), print) for n in range(9)), TextField("line")])
    app.open_dialog(lambda: Dialog("Write", body, [Button("Done", print)]))
    tap(app, app.dialog_ui, "line")
    app.step()
    keys = [app.keyboard.ui.find(label) for label in app.keyboard.ui.labels()]
    assert (
        app.dialog_ui.find("line").bottom < app.dialog_ui.find("Done").bottom < min(key.top for key in keys)
    )
    assert min(min(key.size) for key in keys) >= 44


@pytest.mark.parametrize(("push", "shown"), [(tap, True), (click, False)])
def test_a_field_that_a_finger_opened_comes_with_the_keyboard(app, push, shown):
    dialog = Dialog("Write", TextField("line", autofocus=True))
    push(
        app,
        Showing(app, lambda: Column([Button("Write", lambda: app.open_dialog(lambda: dialog))])).ui,
        "Write",
    )
    app.step()
    assert bool(app.keyboard.ui.labels()) == shown


def test_dragging_a_list_scrolls_it_and_presses_nothing(app):
    pressed = []
    ui = Showing(app, lambda: long_list(pressed)).ui
    app.step([finger(app, phase, (50, y)) for phase, y in (("down", 300), ("move", 100))])
    app.step([finger(app, "up", (50, 100))], dt=1)
    assert ui.find("0").top == -200 and not pressed


def test_a_list_follows_the_focus(app):
    screen = Showing(app, lambda: long_list([]))
    press(app, "shift+tab")
    assert screen.rect.contains(screen.ui.find("49"))


def test_a_sticking_list_follows_new_entries_until_the_reader_scrolls_up(app):
    count = [20]
    ui = Showing(app, lambda: long_list([], count[0], stick=True)).ui
    count[0] = 30
    app.step()
    assert ui.find("29").bottom == 400
    app.step([Wheel((50, 50), 1)])
    reading, count[0] = ui.find("25"), 40
    app.step()
    assert ui.find("25") == reading


def test_a_sticking_list_begins_with_a_whole_line(app):
    lines = Text("\n".join(["HHHH"] * 50))
    screen = Showing(app, lambda: Scroll("list", lines, stick=True))
    for screen.rect.height in range(380, 400, 3):
        app.step()
        assert {app.surface.get_at((x, 0))[:3] for x in range(80)} == {(0, 0, 0)}


def test_a_drag_that_began_elsewhere_passes_over_widgets(app):
    screen = Showing(app, lambda: long_list([]))
    app.step([mouse("down", (900, 20)), mouse("move", (50, 20)), mouse("up", (50, 20))])
    assert [event.phase for event in screen.unused] == ["down", "move", "up"]
