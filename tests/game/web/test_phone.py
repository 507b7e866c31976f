import re
from importlib import resources
from typing import get_args

import pytest

from docs import make_phone_art
from engine.dice import DiceThrown
from engine.lobby import StartGame
from engine.ownership import PassOwnership
from engine.sandbox.moves import AddDice, DrawChips
from engine.seats import Remove
from engine.throwing.thrower import throw
from game.library import Shelf
from game.library.setups import shipped
from game.prompts.nodes import Node
from game.web.files import served_files
from game.widgets.pictures import PAINTERS
from net.session import Moved
from tests.game.web.pocket import Room, nodes_in

PAGE = resources.files("assets") / "web"


@pytest.fixture
def room():
    return Room()


def start(room, *pockets):
    for pocket in pockets:
        pocket.press("I’m ready")
    room.ada.do(StartGame())
    room.wait()


def test_a_message_that_is_sent_again_is_acted_on_once(room):
    bo = room.scan("Bo")
    room.ada.do(PassOwnership(bo.seat))
    room.wait()
    bo.press("Add a bot")
    bo.phone.receive(bo.last)
    room.wait()
    assert len(room.ada.table.seats) == 3


def test_an_answer_to_an_earlier_prompt_or_label_is_refused(room):
    bo = room.scan("Bo")
    bo.work("Ready", label="Not ready yet")
    assert not room.ada.table.seat(bo.seat).ready and bo.says("Too late")
    start(room, bo)
    before = bo.view["turn"]["prompt"]
    bo.press("Surprise me")
    moves = room.ada.table.moves
    bo.press("Change my vote to No", prompt=before)
    assert room.ada.table.moves == moves and bo.says("Too late: the table has moved on")


def test_a_locked_phone_keeps_its_seat_in_the_lobby_and_is_not_marked_away_unless_awaited(room):
    bo = room.scan("Bo").press("I’m ready")
    bo.phone.disconnected()
    room.wait(120)
    assert not room.ada.table.seat(bo.seat).away and not room.ada.status.disconnected
    assert not bo.phone.forgotten


def test_a_locked_phone_is_away_after_being_awaited_for_30_seconds_and_back_when_it_wakes(room):
    bo, cy = room.scan("Bo"), room.scan("Cy")
    start(room, bo, cy)
    bo.phone.disconnected()
    room.wait(28)
    assert not room.ada.table.seat(bo.seat).away
    room.wait(4)
    assert room.ada.table.seat(bo.seat).away and not room.ada.table.seat(cy.seat).away
    bo.phone.connected()
    room.wait()
    assert not room.ada.table.seat(bo.seat).away


def test_a_phone_that_has_lost_its_secret_gets_its_sleeping_seat_back_with_one_grant(room):
    old = room.scan("Bo")
    seat = old.seat
    assert not room.scan().says("I am Bo")
    old.phone.disconnected()
    room.wait(3)
    new = room.scan().press("I am Bo")
    room.wait(2)
    assert new.says("One tap at the table") and room.ada.status.claims == (seat,)
    room.ada.session.claim(seat, grant=True)
    room.wait(60)
    assert new.view["me"]["name"] == "Bo" and not room.ada.table.seat(seat).away
    assert old.phone.forgotten


def test_a_code_is_asked_for_and_a_removed_player_is_told(room):
    room.ada.session.set_code("owl")
    room.wait()
    bo = room.scan()
    assert bo.says("This table has a code") and not bo.says("Ada")
    bo.work("table-code", "bat").work("table-code")
    assert bo.says("That is not this table’s code")
    bo.work("table-code", "Owl").press("Join").work("your-name", "Bo").press("Sit down")
    room.ada.do(Remove(bo.seat))
    room.wait()
    assert bo.says("removed you") and bo.view["tabs"] == []


@pytest.mark.parametrize("game", ["prophets", "disconnect", "sandbox"])
def test_no_button_reaches_the_hosts_library_or_key(game, monkeypatch, caplog):
    touched = []
    shipped()
    for method in ("list", "open", "save", "delete"):
        monkeypatch.setattr(Shelf, method, lambda *arguments, **_: touched.append(arguments))
    room = Room(game)
    bo = room.scan("Bo")
    room.ada.do(PassOwnership(bo.seat))
    room.ada.do(Remove(room.ada.seat))
    room.wait()
    if game != "sandbox":
        bo.press("Add a bot").work("Start")
    pressed = set()
    for _ in range(120):
        view = bo.view
        buttons = [each for each in nodes_in(view["dialog"] or view) if each["type"] == "Button"]
        harmless = [e["key"] for e in buttons if not re.search("Leave|Remove|away|bot", e["label"])]
        key = next((each for each in harmless if each not in pressed), "dialog:close")
        pressed.add(key)
        bo.work(key)
        assert "table's key" not in str(view)
    assert len(pressed) > 25 and not touched and not caplog.records


def test_a_flick_keeps_its_direction_and_its_result_waits_for_the_dice_to_stop():
    room = Room("sandbox")
    requests = []
    throws = room.ada.peer.server._throws
    throws._thrower = lambda request: requests.append(request) or throw(request)
    bo = room.scan("Bo")
    room.ada.do(AddDice(3, "ivory"))
    room.wait()
    before = bo.view["hand"]["dice"]
    bo.send("flick", x=0.5, vx=2, vy=-3)
    assert (requests[0].vx, requests[0].vy) == (720, -1080)
    assert any(isinstance(e, DiceThrown) for moved in room.ada.seen(Moved) for e in moved.move.events)
    assert bo.view["hand"]["dice"] == before and bo.view["hand"]["throwing"]
    room.wait(3)
    assert [die["face"] for die in bo.view["hand"]["dice"]] == [die.face for die in room.ada.table.felt.dice]


def test_only_a_phones_own_chips_can_be_slid():
    room = Room("sandbox")
    bo = room.scan("Bo")
    room.ada.do(DrawChips("red", 5))
    room.wait()
    moves = room.ada.table.moves
    for pile, count in (("red:1", 1), ("red", 6), ("", 1)):
        bo.send("drop", pile=pile, count=count, x=0.5, vx=0, vy=-2)
    assert room.ada.table.moves == moves
    bo.send("drop", pile="red", count=2, x=0.5, vx=0, vy=-2)
    assert sorted(stack.count for stack in room.ada.table.felt.stacks) == [2, 3]


def test_the_page_draws_every_kind_of_node_and_picture():
    nodes, pictures = ((PAGE / name).read_text("utf-8") for name in ("nodes.js", "pictures.js"))
    assert [
        kind.__name__ for kind in get_args(Node) if not re.search(rf"\n  {kind.__name__}[:(]", nodes)
    ] == []
    assert [subject for subject in PAINTERS if f"\n  {subject}:" not in pictures] == []


def test_the_phones_art_has_every_picture_and_colour_of_the_window():
    """If not, run docs/make_phone_art.py."""
    assert (PAGE / "art/art.css").read_text("utf-8") == make_phone_art.stylesheet()
    assert {f"/art/{name}.webp" for name in make_phone_art.pictures()} <= served_files().keys()


def test_the_page_is_small_and_fetches_nothing_from_elsewhere():
    texts = [body for kind, body in served_files().values() if kind.startswith("text/")]
    assert sum(map(len, texts)) < 150_000
    assert {link for body in texts for link in re.findall(rb"https?://[^\s\"']+", body)} == {
        b"http://www.w3.org/2000/svg"
    }


def with_a_prophet(flock=()):
    room = Room()
    bo = room.scan("Bo", flock)
    room.ada.do(PassOwnership(bo.seat))
    room.ada.do(Remove(room.ada.seat))
    room.wait()
    bo.press("Add a bot").work("Start").press("Lowtide", "Play in this world")
    room.wait(5)
    bo.press("Pip Tumble, of Chaos")
    room.wait(5)
    return bo.press("Flock")


def test_a_flock_card_written_on_a_phone_comes_back_from_its_browser_until_it_is_put_away():
    bo = with_a_prophet().press("Write a card…")
    name, twist = (each["key"] for each in nodes_in(bo.view["dialog"]) if each["type"] == "TextField")
    bo.work(name, "The goose").work(twist, "It has the key.").press("Keep it")
    stored = bo.view["flock"]
    assert stored == [["The goose", "It has the key.", "Chaos"]]

    bo = with_a_prophet([*stored, ["", "Damaged", "Chaos"]])
    assert bo.view["flock"] == stored and not bo.says("Damaged")
    assert bo.press("The goose", "Put it away").view["flock"] == []


def test_at_yacht_the_phone_with_the_turn_is_called_and_a_watcher_is_told_whose_it_is():
    room = Room("sandbox")
    bo, watcher = room.scan("Bo"), room.scan().press("Just watch")
    room.ada.do(PassOwnership(bo.seat))
    room.wait()
    bo.press("Games…", "Yacht")
    assert not bo.view["turn"]["yours"]
    bo.press("Turn to Bo")
    assert bo.view["turn"]["yours"] and watcher.says("Turn: Bo.")


def test_a_disconnect_phone_names_its_own_agent():
    room = Room("disconnect")
    bo = room.scan("Bo")
    start(room, bo)
    bo.press("Mira Voss")
    assert bo.view["me"]["part"] == "Mira Voss, Agent of Halcyon Mutual"
