"""A press counts only on a control that the player had time to see."""

from functools import partial

import pytest

from game.prompts.nodes import Button, Column, Dialog, Row, Space, Text, TextField
from tests.game.driving import Showing, click, look, mouse, press, type_keys, type_text


def click_at_once(app, pos, after=0.0):
    app.step(dt=after)
    app.step([mouse("down", pos), mouse("up", pos)])


@pytest.mark.parametrize("gap", [0.05, 0.4])
def test_a_double_click_does_not_press_the_button_that_takes_the_place_of_the_first(app, gap):
    passed = []
    ui = Showing(
        app, lambda: Row([Button("Pass", partial(passed.append, len(passed)), key=str(len(passed)))])
    ).ui
    click(app, ui, "Pass")
    click_at_once(app, ui.find("Pass").center, gap)
    assert passed == [0]
    click_at_once(app, ui.find("Pass").center, 0.6)
    assert passed == [0, 1]


def test_a_button_that_stays_may_be_clicked_as_fast_as_one_likes_until_it_answers_a_new_question(app):
    added = []
    ui = Showing(app, lambda: Row([Button("Add", partial(added.append, 1))])).ui
    click(app, ui, "Add")
    click_at_once(app, ui.find("Add").center)
    ui.renew("main")
    click_at_once(app, ui.find("Add").center)
    assert len(added) == 2


def test_a_button_that_slides_under_the_pointer_is_not_pressed(app):
    pressed, labels = [], ["Keep", "Throw"]
    ui = Showing(app, lambda: Row([Button(each, partial(pressed.append, each)) for each in labels])).ui
    aim = ui.find("Keep").center
    look(app)
    labels.remove("Keep")
    click_at_once(app, aim)
    assert not pressed


def test_the_second_half_of_a_double_click_does_not_reach_the_felt(app):
    done = []
    screen = Showing(app, lambda: Space() if done else Row([Button("Done", partial(done.append, 1))]))
    aim = screen.ui.find("Done").center
    click(app, screen.ui, "Done")
    click_at_once(app, aim)
    assert "down" not in [event.phase for event in screen.unused]


def test_a_sentence_that_outlasts_its_field_presses_no_hotkey(app):
    votes, shown = [], [TextField("plan", autofocus=True)]
    screen = Showing(app, lambda: Column(list(shown)))
    type_keys(app, "sail")
    shown[0] = Button("Yes", partial(votes.append, 1), hotkey="y")
    type_keys(app, " north by day or night")
    assert not votes and not [event for event in screen.unused if getattr(event, "down", False)]
    press(app, "y")
    assert votes == [1]


@pytest.mark.parametrize("body", [Text("Sure?"), TextField("name")])
def test_enter_presses_the_gold_button_of_a_dialog(app, body):
    pressed = []
    buttons = [Button("Back", app.close_dialog), Button("Go", partial(pressed.append, 1), primary=True)]
    Showing(app, Space)
    app.open_dialog(lambda: Dialog("Ask", body, buttons))
    app.step()
    if isinstance(body, TextField):
        click(app, app.dialog_ui, "name")
        type_text(app, "Ada")
    press(app, "return")
    assert pressed == [1]
