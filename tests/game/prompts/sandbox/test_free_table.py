"""The shipped setups, played by their prompts alone as on a phone, and by hand in the window."""

from random import Random
from types import SimpleNamespace

import pytest

from engine.sandbox import pad
from engine.sandbox.cups import cup_dice
from engine.sandbox.holders import worth
from engine.sandbox.layout import PLAQUE, RACK
from engine.sandbox.markers import marker_holder
from engine.sandbox.moves import LayOut, WriteScore
from game.boards.painter import FeltPen
from game.library.setups import shipped
from game.prompts.nodes import Picture, Text, leaves
from net.in_process import InProcessTable
from tests.engine.sandbox.kit import ADA, BO, KIT, laid_out
from tests.game.driving import mouse, type_text
from tests.game.prompts.desk import Desk
from tests.game.prompts.windowless import Player, faulty_keys


def phones(title):
    room = InProcessTable("sandbox", draw=Random(2).randrange)
    ada, bo = Player(room.join("Ada")), Player(room.join("Bo"))
    ada.controls()
    ada.press("Games…", title)
    ada.controls()
    return room, ada, bo


def submit(player, key, text):
    player.driver.work(player.write(key, text).key)
    player.controls()


def words(player):
    player.controls()
    offer = player.driver.offer()
    return (
        " ".join(n.plain for n in leaves(offer.dialog.body) if isinstance(n, Text))
        if offer.dialog
        else offer.prompt.sentence
    )


def window(key, seats=(ADA,), players=2):
    stage = SimpleNamespace(table=laid_out(setup=shipped()[key], players=players))
    return Desk(stage, seats)


@pytest.mark.parametrize("setup", [*shipped().values(), KIT], ids=lambda setup: setup.name)
def test_every_control_has_a_key_of_its_own(setup):
    room = InProcessTable("sandbox")
    session = room.join("Ada")
    room.move(LayOut(setup))
    session.poll()
    assert faulty_keys(session, set()) == set()


def test_a_turn_of_yacht_by_prompts():
    room, ada, _ = phones("Yacht")
    ada.press("Throw")
    ada.controls()
    ada.driver.work("keep:5")
    ada.press("Throw 4 dice", "Score…", "Choice")
    total = sum(die.face for die in room.table.felt.dice)
    ada.driver.work(f"points:{total}")
    ada.press("Turn to Bo")
    ada.controls()
    assert (pad.points(room.table, 10, ADA), marker_holder(room.table, "Turn")) == (total, BO)


def test_a_score_is_typed_or_added_and_a_slip_is_kept_for_mending():
    room, ada, _ = phones("Farkle")
    ada.press("Score…")
    submit(ada, "score", "1,0o0")
    assert "whole number" in ada.notices[-1] and ada.driver.texts["score"] == "1,0o0"
    submit(ada, "score", "1,000")
    ada.press("Score pad…", "Round 1")
    submit(ada, "score", "+50")
    assert pad.total(room.table, ADA) == 1050


def test_a_hand_of_poker_by_prompts():
    room, ada, bo = phones("Poker chips")
    submit(ada, "bet", "35")
    bo.press("Bet 35")
    bo.press("Take the pot", "Accounts…")
    assert "Ada owes Bo 35." in words(bo)
    submit(ada, "bet", "9999")
    assert ada.notices == ["Ada has only 465."] and worth(room.table, "pot") == 0


def test_a_pot_is_halved_in_two_presses_and_the_bets_keep_their_order():
    room, ada, bo = phones("Poker chips")
    submit(ada, "bet", "35")
    assert [each.label[4:] for each in bo.controls() if "bet:" in each.key] == ["1", "5", "25", "35"]
    bo.press("Split…", "You and Ada")
    bo.controls()
    assert (worth(room.table, "1"), worth(room.table, "2")) == (483, 517)


def test_a_round_of_liars_dice_by_prompts():
    room, ada, bo = phones("Liar’s Dice")
    for player in (ada, bo):
        player.press("Shake", "Peek")
    mine = words(ada)
    ada.press("Lift")
    ada.controls()
    assert mine.endswith(
        f"You have {', '.join(sorted((d.label for d in cup_dice(room.table, ADA)), reverse=True))}."
    )
    bo.press("Lift", "Lose a die")
    assert "All cups are lifted" in words(bo) and len(cup_dice(room.table, BO)) == 4


def test_a_recent_roll_is_one_press_away():
    room, ada, _ = phones("Role-playing dice")
    submit(ada, "roll", "3 D8+1")
    ada.press("3d8+1")
    ada.controls()
    assert [entry.text.startswith("rolls 3d8+1") for entry in room.table.story[-2:]] == [True, True]


def test_at_one_screen_a_cup_shows_only_while_it_is_held():
    desk = window("liars-dice", (ADA, BO)).click("Shake")
    cup = desk.screen.felt.to_window(desk.prop("cup:2").box.centre)

    def showing():
        return [len(desk.settle().prop(f"under:{seat}").state[1]) for seat in (ADA, BO)]

    desk.app.step([mouse("move", cup), mouse("down", cup)])
    assert showing() == [0, 5]
    desk.app.step([mouse("up", cup)])
    assert showing() == [0, 0]
    desk.drag(desk.prop("cup:2").box.centre, (500, 250))
    assert desk.room.table.rules.lifted == (BO,)


def test_at_one_screen_the_turn_marker_says_who_throws_and_scores():
    desk = window("yacht", (ADA, BO))
    desk.click(desk.prop("marker:Turn").box.centre).throw("11166")
    desk.click(desk.room.table.felt.dice[0].at, desk.prop("pad:0:2").box.centre, "points:3")
    table = desk.room.table
    assert (table.rules.seat, pad.total(table, BO), sum(die.kept for die in table.felt.dice)) == (BO, 3, 1)


def test_the_score_dialogs_show_the_dice_that_they_cover():
    desk = window("yacht", (ADA, BO))
    desk.throw("16162")
    for press in ("Score…", "row:0"):
        boxes = desk.click(press).screen.ui._stage.live[0].boxes
        assert [box.label for box in boxes if isinstance(box.node, Picture)] == list("66211")


def test_at_one_screen_a_place_is_tapped_to_play_as_its_player():
    desk = window("poker-chips", (ADA, BO))
    place = desk.room.table.felt.layout.place(BO)
    desk.click((place.centre[0], place.y + 14), "Play as them", "Bet 5")
    assert worth(desk.room.table, "2") == 495


def test_a_player_who_is_alone_is_offered_company():
    desk = window("yacht", players=1)
    assert "Next turn" in desk.labels and "Add a player here" in desk.click("Add players…").labels


def test_the_pad_shows_whole_numbers_to_eight_players(monkeypatch):
    desk, written, text = window("farkle", players=8), [], FeltPen.text

    def watched(pen, words, *place, **style):
        written.append((words, text(pen, words, *place, **style), style.get("width")))
        return written[-1][1]

    monkeypatch.setattr(FeltPen, "text", watched)
    column = desk.elsewhere(ADA, WriteScore(0, 10250)).prop("pad:0:1").box.width
    shown = [(width, most) for words, width, most in written if words == "10250"]
    assert len(shown) >= 2 and all(width < column and most is None for width, most in shown)


def test_chips_are_dragged_to_the_pot_and_changed_at_the_rack():
    desk = window("poker-chips")
    felt = desk.room.table.felt
    desk.drag(felt.stacks_of("green:1")[0].top, felt.layout.zones[0].box.centre)
    desk.drag(felt.stacks_of("black:1")[0].top, (RACK.x + 40, RACK.y + 40))
    table = desk.room.table
    assert (worth(table, "pot"), worth(table, "1"), table.count("green:1")) == (25, 475, 9)


def test_in_yacht_flicking_one_die_throws_all_that_are_not_kept():
    desk = window("yacht")
    kept, flicked, *_ = desk.room.table.felt.dice
    start, end = map(desk.click(kept.at).screen.felt.to_window, (flicked.at, (500, 200)))
    for phase, point in (("down", start), ("move", end), ("up", end)):
        desk.app.step([mouse(phase, point)], 0.02)
    assert len(desk.settle().room.table.rules.faces) == 4 and desk.room.table.felt.die(kept.id).kept


def test_a_die_dropped_on_the_plaque_has_its_face_set():
    desk = window("rpg-dice")
    d20 = desk.room.table.felt.dice[-1]
    desk.drag(d20.at, PLAQUE.centre).click("13", "roll")
    type_text(desk.app, "2d7")
    desk.press("return")
    assert desk.room.table.felt.die(d20.id).face == 13 and desk.screen.ui.text("roll") == "2d7"
