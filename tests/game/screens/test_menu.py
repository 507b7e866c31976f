import threading
import time

import pytest

import assets
import net
from engine.lobby import StartGame
from engine.seats import AddBot
from game.screens.help import open_help
from game.screens.lobby import LobbyScreen
from game.screens.menu import MenuScreen
from game.screens.table.screen import TableScreen
from net.storage import saves
from net.storage.saves import list_saves
from tests.game.driving import click, make_app, press, tap, type_text


@pytest.fixture
def app():
    app = make_app(name="Ada")
    app.push(MenuScreen(app))
    app.step()
    yield app
    app.close()


def until(app, done):
    deadline = time.monotonic() + 20
    while not done():
        assert time.monotonic() < deadline, app.screen.ui.texts()
        app.step()
        time.sleep(0.005)


def reach(app, kind):
    until(app, lambda: isinstance(app.screen, kind))
    return app.screen


def address_of(app, session):
    until(app, lambda: session.status.addresses)
    app.step()
    return session.status.addresses[0]


def join_by_address(app, address, button="Join by address"):
    click(app, app.screen.ui, "Join")
    click(app, app.screen.ui, "address")
    type_text(app, address)
    click(app, app.screen.ui, button)


def test_two_keys_lead_from_the_menu_to_a_game_against_bots(app):
    press(app, "p")
    session = reach(app, LobbyScreen).session
    until(app, lambda: len(session.table.seats) == 3)
    press(app, "return")
    reach(app, TableScreen)
    assert [seat.bot for seat in session.table.seats] == [False, True, True]


def test_the_sandbox_has_no_lobby(app):
    tap(app, app.screen.ui, "Sandbox")
    tap(app, app.screen.ui, "Play here")
    assert reach(app, TableScreen).session.table.game == "sandbox"


def test_a_lobby_that_is_left_unplayed_leaves_no_save(app):
    press(app, "p")
    reach(app, LobbyScreen)
    press(app, "escape")
    assert isinstance(app.screen, MenuScreen) and not any(list_saves())


def test_the_host_is_shown_an_address_at_which_a_friend_can_join(app):
    press(app, "h", "return")
    lobby = reach(app, LobbyScreen)
    address = address_of(app, lobby.session)
    assert {address, "Ada’s table"} <= set(lobby.ui.texts())
    friend = net.join(address, name="Bo")
    until(app, lambda: "Bo" in lobby.ui.texts())
    friend.close()


def test_a_coded_table_asks_for_its_code_until_it_is_right(app):
    host = net.host("prophets", name="Bo", code="moth")
    try:
        join_by_address(app, address_of(app, host))
        for code in ("myth", "moth"):
            until(app, lambda: app.screen.ui.typing)
            press(app, "ctrl+a")
            type_text(app, code)
            press(app, "return")
        assert [seat.name for seat in reach(app, LobbyScreen).session.table.seats] == ["Bo", "Ada"]
    finally:
        host.close()


def test_an_address_with_no_table_is_explained_and_can_be_corrected(app):
    host = net.host("sandbox", name="Bo")
    address = address_of(app, host)
    host.close()
    join_by_address(app, address)
    until(app, lambda: "Try again" in app.screen.ui.labels())
    click(app, app.screen.ui, "Back")
    assert app.screen.ui.text("address") == address


def test_a_saved_table_is_listed_and_resumes_where_it_was(app):
    session = net.play("prophets", name="Ada", title="The salt road")
    session.submit(session.seats[0], AddBot("Omen"))
    session.submit(session.seats[0], StartGame())
    until(app, lambda: session.poll() is not None and session.table.started)
    session.close()
    click(app, app.screen.ui, "Resume")
    until(app, lambda: "Reading saves…" not in app.screen.ui.texts())
    assert {"The salt road", "Ada and Omen"} <= set(app.screen.ui.texts())
    click(app, app.screen.ui, f"Resume {session.save.name}")
    resumed = reach(app, TableScreen).session
    assert resumed.seats == session.seats and resumed.table.moves >= session.table.moves


def test_a_save_exports_its_chronicle_and_is_deleted_only_after_asking(app, home):
    net.play("prophets", name="Ada", title="The salt road", bots=1).close()
    click(app, app.screen.ui, "Resume")
    until(app, lambda: "Reading saves…" not in app.screen.ui.texts())
    click(app, app.screen.ui, "Chronicle")
    until(app, lambda: "Open it" in app.dialog_ui.labels())
    assert "The salt road" in next(home.rglob("*.html")).read_text(encoding="utf-8")
    press(app, "escape")
    click(app, app.screen.ui, "Delete")
    assert any(list_saves())
    click(app, app.dialog_ui, "Delete")
    assert not any(list_saves()) and "Nothing saved yet" in app.screen.ui.texts()


def test_text_size_applies_at_once(app):
    click(app, app.screen.ui, "Settings")
    for _ in range(5):
        click(app, app.dialog_ui, "Text size +")
    assert app.theme.text_scale == 2
    assert app.rect.contains(app.dialog_ui.find("Done"))


def test_help_opens_at_the_rule_in_play_and_marks_our_rulings(app):
    key, topic = next(each for each in assets.help_topics("prophets").items() if each[1].rulings)
    open_help(app, "prophets", key)
    app.step()
    texts = app.dialog_ui.texts()
    assert topic.paragraphs[0] in texts
    assert texts[texts.index(topic.rulings[0]) - 1].startswith("Our rulings")


def test_a_host_who_leaves_the_lobby_hands_it_to_a_friend(app):
    press(app, "h", "return")
    lobby = reach(app, LobbyScreen)
    friend = net.join(address_of(app, lobby.session), name="Bo")
    try:
        until(app, lambda: "Bo" in lobby.ui.texts())
        press(app, "escape")
        click(app, app.dialog_ui, "Leave")
        until(app, lambda: friend.poll() is not None and friend.status.hosting)
        friend.poll()
        assert [seat.name for seat in friend.table.seats] == ["Bo"]
    finally:
        friend.close()


def test_the_window_draws_while_saves_are_replayed(app, monkeypatch):
    net.play("sandbox", title="Slow").close()
    go_on, real = threading.Event(), saves.read_save
    monkeypatch.setattr(saves, "read_save", lambda path: go_on.wait(15) and real(path))
    click(app, app.screen.ui, "Resume")
    assert "Reading saves…" in app.screen.ui.texts()
    go_on.set()
    until(app, lambda: "Slow" in app.screen.ui.texts())
