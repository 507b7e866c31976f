"""Whole games, played on phones by touch."""

import re

import pytest
from playwright.sync_api import expect

from engine.dice import DiceThrown, DieTipped
from engine.sandbox.cups import cup_dice
from engine.table import finished
from net.storage.saves import read_save
from tests.phones.phone import camera
from tests.phones.playing import TYPED, Players
from tests.windows.person import needs_display, until


@pytest.fixture(autouse=True)
def same_table_each_time(monkeypatch):
    monkeypatch.setenv("TABLE_SEED", "1")


@needs_display
def test_three_phones_play_a_party_game_on_a_window_that_is_the_tv(window, scan, tmp_path):
    save = tmp_path / "party.table"
    window.launch("host", "--preset", "party", "--no-announce", "--save", save)
    window.click("Be the TV")
    link = camera(window)
    assert link == "http://10.77.0.1:4747"
    ada, bo, cy = (scan(link).sit(name) for name in ("Ada", "Bo", "Cy"))
    ada.tap("One act")
    for guest in (bo, cy):
        guest.tap("I’m ready")
    ada.tap("Start")

    players = Players(ada, bo, cy)
    players.play_until(lambda: finished(window.table))
    assert not players.findings
    assert players.made == {"write", "slide", "flick", "bump"}
    assert camera(window) == link
    events = [event for move in read_save(save).moves() for event in move.events]
    assert any(isinstance(event, DieTipped) for event in events)
    assert len(window.sees["tracks"]) >= sum(isinstance(event, DiceThrown) for event in events) > 0

    bo.tap("Skip to the end", "Read the chronicle")
    with bo.page.expect_download() as saving:
        bo.tap("Save as a page")
    assert saving.value.suggested_filename.endswith(".html")
    assert TYPED in saving.value.path().read_text("utf-8")


def test_two_phones_play_a_scenario_of_disconnect(host, scan):
    table = host("--game", "disconnect")
    ada, bo = (scan(table.link).sit(name) for name in ("Ada", "Bo"))
    bo.tap("I’m ready")
    ada.tap("Start")
    players = Players(ada, bo)
    players.play_until(lambda: table.table.rules.winner)
    assert not players.findings
    assert players.made == {"write", "flick", "spend"}
    assert any(TYPED in entry.text for entry in table.table.story)


def test_a_round_of_liars_dice_shows_each_phone_its_own_dice_alone(host, scan):
    table = host("--setup", "liars-dice")
    ada, bo = (scan(table.link).sit(name) for name in ("Ada", "Bo"))
    told_to_bo = []
    bo.page.on("websocket", lambda socket: socket.on("framereceived", told_to_bo.append))
    bo.page.reload()
    for phone in (ada, bo):
        phone.drag(".cup", (100, 400), (260, 400), (100, 420), midway=lambda: ada.photograph("cup shaken"))
        phone.reads("Tap your cup to peek")
    ada.page.locator(".cup").tap()
    expect(ada.page.locator(".hand .die")).to_have_count(5)
    peeked = [
        re.search(r"\d", each.get_attribute("aria-label"))[0] for each in ada.page.locator(".place").all()
    ]
    ada.photograph("cup peeked")
    assert not ada.serious_findings()

    del told_to_bo[:]
    bo.page.reload()
    bo.reads("10 dice in all")
    assert told_to_bo and not [frame for frame in told_to_bo if '"face"' in frame or "You have" in frame]
    for phone in (ada, bo):
        phone.tap("Lift")
    bo.reads("All cups are lifted").photograph("cups lifted")
    assert [str(die.face) for die in cup_dice(table.table, 1)] == peeked
    bo.tap("Lose a die")
    until(lambda: len(cup_dice(table.table, 2)) == 4, "the lost die")


def test_chips_slide_into_the_pot_by_a_drag_or_by_taps_alone(host, scan):
    table = host("--setup", "poker-chips")
    ada = scan(table.link).sit("Ada")
    ada.drag(".pile", (150, 300), (170, 60))
    until(lambda: len(table.table.felt.held_by("pot")) == 1, "a chip in the pot")
    for _ in range(3):
        ada.page.locator(".pile").first.tap()
    expect(ada.page.locator(".target.table")).to_have_text("Into the pot")
    ada.photograph("chips held")
    assert not ada.serious_findings()
    ada.page.locator(".target.table").tap()
    until(lambda: sum(stack.count for stack in table.table.felt.held_by("pot")) == 4, "four chips in the pot")
    ada.photograph("poker")
