from itertools import combinations

import pygame
import pytest

from engine.sandbox.moves import DrawChips
from engine.takeback import AnswerTakeBack, AskTakeBack
from game.screens.table.layout import arrange, felt_height_for
from game.widgets import Theme
from game.widgets.theme import window_scale
from tests.game.driving import press, type_text


@pytest.mark.parametrize(
    "size", [(1280, 720), (1366, 768), (1920, 1200), (3840, 2160), (1000, 1400), (3440, 1440)]
)
@pytest.mark.parametrize("text", [1, 1.5, 2])
@pytest.mark.parametrize("seats", [0, 1, 8])
@pytest.mark.parametrize("folded", [False, True])
def test_the_parts_fit_the_window_and_never_overlap(size, text, seats, folded):
    parts = arrange(size, Theme(scale=window_scale(size), text_scale=text), seats, folded)
    rects = [parts.felt, parts.side, parts.prompt]
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))


@pytest.mark.parametrize("size", [(1080, 1920), (600, 1024), (1200, 1600)])
@pytest.mark.parametrize("seats", [1, 4])
def test_an_upright_screens_own_felt_takes_half_of_it(size, seats):
    felt = arrange(
        size, Theme(scale=window_scale(size)), seats, False, felt_height=felt_height_for(size)
    ).felt
    assert felt.width * felt.height >= size[0] * size[1] / 2


def test_a_small_window_gives_the_felt_its_whole_budget():
    parts = arrange((1280, 720), Theme(), 1, False)
    assert (parts.felt.size, parts.side.size, parts.prompt.size) == ((1020, 640), (260, 640), (1280, 80))


def test_a_form_takes_the_room_that_large_text_keeps_for_the_prompts_buttons():
    usual, form = (arrange((1280, 720), Theme(text_scale=2), 1, True, form) for form in (False, True))
    assert form.felt.height > 1.3 * usual.felt.height and not form.felt.colliderect(form.prompt)


def test_the_story_folds_by_itself_from_150_percent(evening):
    assert "Hide" in evening("sandbox", text_size=125).ui.labels()
    large = evening("sandbox", text_size=150)
    large.click("Story")
    assert "Hide" in large.ui.labels()


def test_a_take_back_is_asked_from_the_menu_and_agreed_by_all(evening):
    at = evening("sandbox")
    before = at.table.count("red")
    for count in (1, 2):
        at.room.move(DrawChips("red", count), 2)
    at.wait(3)
    at.click("Menu", "Take back…", "back:2")
    assert "Waiting for Bo to agree" in at.screen.prompt.sentence
    at.room.move(AnswerTakeBack(True), 2)
    at.wait(2)
    assert at.screen.felt.shown.count("red") == before
    assert at.shows("2 moves taken back")


def test_anothers_take_back_can_be_refused(evening):
    at = evening("sandbox")
    at.room.move(DrawChips("red", 1), 2)
    at.room.move(AskTakeBack(1), 2)
    red = at.table.count("red")
    at.wait(2)
    at.click("Refuse")
    assert (at.table.take_back, at.table.count("red")) == (None, red)


def test_a_player_goes_away_and_comes_back(evening):
    at = evening("prophets")
    at.click("Menu", "I’m away")
    assert at.table.seat(1).away
    at.click("I’m back")
    assert not at.table.seat(1).away


def test_the_owner_seats_a_latecomer_with_one_tap(evening):
    at = evening("prophets")
    at.others.append(at.room.join("Cy"))
    at.wait()
    at.click("Seat Cy")
    assert at.table.playing == (1, 2, 3)


def test_the_owner_hands_a_seat_to_a_bot_and_back_then_passes_the_table_on(evening):
    at = evening("prophets")
    at.click("Menu", "Players…", "Hand to a bot:2")
    assert at.table.seat(2).bot
    at.click("Take back from the bot:2", "Make owner:2")
    assert (at.table.seat(2).bot, at.table.owner) == (False, 2)
    assert at.ui.find("Remove:2") is None


def test_the_owner_gives_an_old_seat_to_a_new_device(evening):
    at = evening("prophets")
    phone = at.room.join("Bo’s phone")
    at.others.append(phone)
    at.click("Menu", "Players…", "Mark away:2")
    assert not at.table.seat(2).away and any("may be writing" in text for text in at.app.dialog_ui.texts())
    at.click("Play on", "Give Bo’s seat")
    assert phone.seats == (2,)


def test_removing_a_player_asks_first_and_a_bot_can_fill_the_gap(evening):
    at = evening("prophets")
    at.click("Menu", "Players…", "Remove:2")
    assert at.table.playing == (1, 2)
    at.click("Remove", "Close")
    assert "2 players" in at.screen.prompt.sentence
    at.click("Add a bot")
    assert len(at.table.playing) == 2


def test_a_second_player_can_sit_down_at_this_screen(evening):
    at = evening("prophets")
    at.click("Menu", "Players…", "Add a player here")
    type_text(at.app, "Di")
    press(at.app, "return")
    at.wait()
    assert [at.table.name(seat) for seat in at.ada.seats] == ["Ada", "Di"]


def test_a_player_who_keeps_the_table_waiting_can_be_marked_away_after_30_seconds(evening):
    at = evening("prophets", others=("Bo", "Cy"))
    at.click("Menu", "Players…", "Make owner:3", "Close")
    at.wait(28 - at.app.now)
    assert at.ui.find("Mark Bo away") is None
    at.wait(4)
    at.click("Mark Bo away", "Play on")
    assert at.table.seat(2).away


def test_the_fair_dice_panel_counts_every_face_thrown(evening):
    at = evening("sandbox")
    at.wait(2)
    press(at.app, "r")
    at.wait(4)
    faces = at.table.rules.faces
    at.click("Menu", "Are the dice fair?")
    assert faces
    assert " ".join(f"{face}: {faces.count(face)}" for face in range(1, 7)) in " ".join(at.ui.texts())


def test_the_chronicle_is_read_at_the_table_and_saved_as_a_page(evening, home):
    at = evening("prophets", others=("Bo",))
    at.click("Menu", "Players…", "Hand to a bot:2", "Close", "Lowtide", "Play in this world")
    at.wait(8)
    at.click("Menu", "Chronicle…")
    assert at.shows("gaslit canal city")
    at.click("Save as a page")
    while at.shows("Writing it down"):
        at.wait()
    (page,) = (home / "chronicles").glob("*.html")
    assert "Lowtide" in page.read_text(encoding="utf-8")
