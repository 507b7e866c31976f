import contextlib

from game.launch import main_menu
from game.screens.menu import MenuScreen
from game.screens.table.screen import TableScreen
from game.tutorial.result_card import CardScreen
from tests.game.driving import click, make_app, press, type_text
from tests.game.kiosk.visitors import Learner, by_touch

OWN_LINE = "My gardener hides the ladder."


def test_learn_explains_the_game_at_the_real_table_and_has_the_player_invent_a_line():
    learner, read = Learner(3), []

    def act(learner, step):
        assert isinstance(learner.screen, TableScreen)
        read.extend(learner.screen.ui.texts())
        if step.invented:
            learner.tap("Tell it")
            assert learner.screen.guide.step.invented
            learner.tap("own-line")
            type_text(learner.app, OWN_LINE)
            press(learner.app, "return")
        else:
            by_touch(learner, step)

    with contextlib.closing(learner.app):
        learner.tap("Fame")
        learner.play(act)
        for words in ("Wrath is", "Career is", "your Flock", "At the break"):
            assert any(words in text for text in read), words
        assert isinstance(learner.screen, CardScreen) and learner.screen.summary.chapters[1].twist == OWN_LINE
        assert learner.app.now < 240


def test_learn_opens_from_the_menu_leads_back_and_saves_nothing(home):
    with contextlib.closing(make_app()) as app:
        app.push(main_menu(app))
        click(app, app.screen.ui, "Learn")
        click(app, app.screen.showing.ui, "Fame")
        app.step()
        assert "Go on" in app.screen.showing.ui.labels()
        click(app, app.screen.showing.ui, "Main menu")
        assert isinstance(app.screen, MenuScreen) and not home.exists()
