import pygame
import pytest
import segno

from engine.prophets.state import STAKES, plot
from game.kiosk.usage import Counts
from game.launch import main_menu
from game.screens.menu import MenuScreen
from game.tutorial.free_play import FreePlay
from game.tutorial.god_picker import GodPicker
from game.tutorial.result_card import CardScreen, qr_code
from tests.game.driving import click, make_app
from tests.game.kiosk.visitors import by_keys, by_touch, declining, watching_for_escapes

OFFERS = {"Play on": "prophets", "Try Disconnect": "disconnect", "Just chips and dice": "sandbox"}


def shown(stand):
    return stand.screen.felt_only.felt.shown


@pytest.mark.parametrize("act", [by_touch, by_keys])
def test_a_visit_teaches_by_gestures_or_by_keys_and_ends_on_a_card(open_stand, act):
    stand = open_stand(3, dt=0.25)
    stand.begin()
    asked = stand.play(act)
    assert {skill for skill, _ in asked} == {"Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote"}
    assert next(when for skill, when in asked if skill == "Throw") < 20 and stand.app.now < 240
    assert stand.screen.summary.title == "Pip Tumble"
    assert stand.usage.counts == Counts(visits=1, finished_games=1)


def test_a_visit_and_all_that_it_offers_use_no_socket_program_or_file(open_stand, home):
    stand = open_stand(dt=0.25, typing=True)
    with watching_for_escapes() as escapes:
        stand.begin()
        stand.play(declining)
        stand.wait(1)
        for offer, game in OFFERS.items():
            stand.tap(offer)
            stand.wait(3)
            assert isinstance(stand.screen, FreePlay) and stand.screen.table.session.table.game == game
            assert "New player" in stand.screen.ui.labels() and "Menu" not in stand.screen.ui.labels()
            stand.tap("Other games")
    assert not escapes
    assert [path.name for path in home.iterdir()] == ["kiosk-counts.toml"]


def test_a_table_that_was_left_for_a_while_plays_on(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin()
    stand.play(declining)
    for _ in range(2):
        stand.wait(50)
        stand.tap("Try Disconnect")
        session = stand.screen.table.session
        assert session.status.state == "live" and session.seats[0] in session.table.present
        stand.tap("Other games")


def test_only_the_exhibitors_games_are_offered(open_stand):
    stand = open_stand(dt=0.5, games=("sandbox",))
    stand.begin()
    stand.play(declining)
    assert stand.screen.ui.labels() == ["Just chips and dice", "New player"]


def test_a_whole_stack_bids_one_chip_and_a_chip_dropped_elsewhere_bids_none(open_stand):
    stand = open_stand()
    stand.begin()
    chip, ring = map(stand.screen.felt_only.felt.to_window, stand.next_step().gesture)
    stand.drag(chip, (120, 500))
    stand.wait(1)
    assert stand.next_step().skill == "Bid" and not shown(stand).count(STAKES)
    stand.touch("down", chip)
    stand.wait(0.5)
    stand.touch("move", ring)
    stand.wait(0.3)
    stand.touch("up", ring)
    assert stand.next_step().skill == "Throw" and plot(shown(stand), 1) == 2


def test_two_friends_throw_with_simultaneous_fingers(open_stand):
    stand = open_stand()
    stand.begin("Fame", "Love")
    stand.play(by_touch, steps=3)
    assert len(stand.next_step().choices) == 2
    stand.wait(1)
    felt = stand.screen.felt_only.felt
    hands = [felt.to_window(felt.shown.felt.loose_dice(seat)[0].at) for seat in (1, 2)]
    for phase, reach in (("down", 0), ("move", 40), ("move", 90), ("up", 90)):
        for finger, (x, y) in enumerate(hands):
            stand.touch(phase, (x, y - reach), finger, dt=0.02)
    stand.wait(3)
    assert stand.screen.progress.done["Throw"] == {1, 2}


def test_a_friend_can_join_in_the_middle_and_is_on_the_card(open_stand):
    stand = open_stand(dt=0.25)
    stand.begin("Fame")
    stand.play(by_touch, steps=1)
    stand.tap("Add a friend")
    assert "Fame" not in stand.screen.ui.labels()
    stand.wait(0.5)
    stand.tap("Love")
    stand.play(by_touch)
    assert isinstance(stand.screen, CardScreen) and stand.screen.summary.gods == ("Fame", "Love")


def test_a_palm_on_the_attract_screen_picks_no_god(open_stand):
    stand = open_stand()
    for phase in ("down", "up"):
        for finger in range(4):
            stand.touch(phase, (200 + 30 * finger, 200), finger, dt=0.02)
    assert isinstance(stand.screen, GodPicker)


def test_new_player_starts_afresh(open_stand):
    stand = open_stand()
    stand.begin("Fame")
    stand.play(by_touch, steps=1)
    stand.tap("New player")
    assert isinstance(stand.screen, GodPicker)
    stand.wait(0.5)
    stand.tap("Love")
    assert not any("Lulu" in entry.text + entry.who for entry in shown(stand).story)


def test_the_code_on_the_card_is_the_links_in_whole_pixels():
    link = "https://example.org/dice"
    modules = [list(row) for row in segno.make_qr(link, error="l", encoding="utf-8").matrix_iter(border=4)]
    code = qr_code(link, 200)
    step, rest = divmod(code.width, len(modules))
    dark = pygame.surfarray.array_red(code).T[::step, ::step] == 0
    assert not rest and dark.tolist() == [[bool(module) for module in row] for row in modules]


def test_learn_plays_the_same_turns_and_leads_back_to_the_menu(home):
    app = make_app()
    app.push(main_menu(app))
    click(app, app.screen.ui, "Learn")
    app.step(dt=1)
    click(app, app.screen.showing.ui, "Fame")
    app.step()
    assert "Bid for me" in app.screen.showing.ui.labels()
    click(app, app.screen.showing.ui, "Main menu")
    assert isinstance(app.screen, MenuScreen) and not home.exists()
    app.close()
