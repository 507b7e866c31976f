import pytest

from engine.games import game_named
from engine.lobby import SetReady
from game.screens.lobby import LobbyScreen
from game.screens.menu import MenuScreen
from game.screens.table.screen import TableScreen
from net.in_process import InProcessTable
from tests.game.driving import click, make_app, press, type_text
from tests.game.web.pocket import Room


@pytest.fixture
def app():
    app = make_app(name="Cy")
    app.push(MenuScreen(app))
    yield app
    app.close()


@pytest.fixture
def room():
    return InProcessTable("prophets")


def enter(app, session):
    app.push(LobbyScreen(app, session))
    app.step()
    return app.screen.ui


def names(room):
    return [seat.name for seat in room.table.seats]


def test_the_owner_cannot_start_until_the_others_are_ready(app, room):
    ui, bo = enter(app, room.join("Ada")), room.join("Bo")
    click(app, ui, "Start")
    assert "Waiting for Bo to be ready." in ui.texts()
    bo.submit(bo.seats[0], SetReady())
    bo.poll()
    click(app, ui, "Start")
    assert isinstance(app.screen, TableScreen)


def test_the_owner_adds_orders_and_removes_players(app, room):
    ui = enter(app, room.join("Ada"))
    click(app, ui, "Add a bot")
    click(app, ui, "Add a player here")
    type_text(app, "Bo")
    press(app, "return")
    click(app, ui, "Remove 2")
    click(app, ui, "Earlier 3")
    assert names(room) == ["Bo", "Ada"]
    assert app.screen.session.seats and len(app.screen.session.seats) == 2


def test_bots_stop_at_a_full_table_and_all_have_their_own_names(app, room):
    enter(app, room.join("Ada"))
    press(app, *"b" * 9)
    assert len(set(names(room))) == 8


def test_presets_and_single_options_reach_the_table(app, room):
    ui, game = enter(app, room.join("Ada")), game_named("prophets")
    click(app, ui, "Campaign")
    assert set(room.table.options) == set(game.presets["campaign"].options)
    click(app, ui, game.options[0].title)
    assert set(room.table.options) == set(game.presets["campaign"].options) ^ {game.options[0].key}


def test_a_guest_can_rename_and_get_ready_but_has_none_of_the_owners_controls(app, room):
    room.join("Ada")
    ui = enter(app, room.join("Bo"))
    click(app, ui, "Rename")
    press(app, "ctrl+a")
    type_text(app, "龍")
    press(app, "return", "r")
    assert (room.table.seats[1].name, room.table.seats[1].ready, app.settings.name) == ("龍", True, "龍")
    assert not {"Add a bot", "Shuffle", "Earlier"} & set(ui.labels())


def test_a_guest_who_leaves_gives_up_the_seat(app, room):
    ada = room.join("Ada")
    enter(app, room.join("Bo"))
    press(app, "escape")
    click(app, app.dialog_ui, "Leave")
    ada.poll()
    assert names(room) == ["Ada"]


def test_a_watcher_can_take_a_seat(app, room):
    room.join("Ada")
    click(app, enter(app, room.join()), "Take a seat")
    assert names(room) == ["Ada", "Cy"]


def test_a_host_that_is_the_tv_shows_a_large_code_in_place_of_the_options(app):
    room = Room()
    room.relay.advertise("10.0.0.1:4747")
    room.scan("Bo")
    ui = enter(app, room.ada.session)
    assert "Divine Intervention" in ui.texts()
    click(app, ui, "Be the TV")
    room.wait()
    app.step()
    assert {"Dark Prophets: scan to play", "10.0.0.1:4747", "Bo"} <= set(ui.texts())
    assert "Divine Intervention" not in ui.texts()


def test_a_hosted_free_table_has_no_lobby_so_it_invites_phones_beside_the_felt(app):
    room = Room("sandbox")
    room.relay.advertise("10.0.0.1:4747")
    room.wait()
    ui = enter(app, room.ada.session)
    assert isinstance(app.screen, TableScreen)
    assert "Scan to join in: 10.0.0.1:4747" in ui.texts() and ui.find("Be the TV")
