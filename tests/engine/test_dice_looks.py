import shutil
from contextlib import closing

import net
from engine.dice import DiceThrown
from engine.dice_looks import LOOKS, ChooseDice, look_of
from engine.sandbox.moves import AddDice
from engine.seats import AddBot
from engine.table import Intent, check
from net.in_process import InProcessTable
from tests.saves.make_samples import FOLDER


def seated(*names):
    room = InProcessTable("sandbox")
    for name in names:
        room.join(name)
    return room


def test_a_choice_changes_that_players_dice_on_the_felt_and_no_others():
    room = seated("Ada", "Bo")
    room.move(AddDice(1, "ivory"), 1)
    room.move(AddDice(1, "ivory"), 2)
    room.move(ChooseDice("casino-red"), 1)
    assert [die.colour for die in room.table.felt.dice] == ["casino-red", "ivory"]
    assert [look_of(room.table, seat) for seat in (1, 2)] == ["casino-red", "crimson"]


def test_in_the_lobby_a_bot_gives_up_its_dice():
    room = InProcessTable("prophets")
    room.join("Ada")
    room.move(AddBot("Omen"), 1)
    room.move(ChooseDice("crimson"), 1)
    assert [look_of(room.table, seat) for seat in (1, 2)] == ["crimson", "ivory"]


def test_a_player_throws_the_same_dice_in_every_role_of_a_stored_game(tmp_path):
    session = net.resume(shutil.copy(FOLDER / "prophets-1l.table", tmp_path))
    with closing(session):
        events = [event for move in session.moves() for event in move.events]
    thrown = {
        (die.seat, die.colour) for event in events if isinstance(event, DiceThrown) for die in event.dice
    }
    assert thrown == {(1, "casino-blue"), (2, "crimson"), (3, "onyx")}


def test_dice_that_are_taken_or_unknown_are_refused():
    table = seated("Ada", "Bo").table

    def refusal(look):
        return check(table, Intent(table.seat(1).device, 1, table.prompt, ChooseDice(look)))

    assert refusal("crimson") == "Bo has those dice."
    assert LOOKS[-1] in refusal("tartan")


def test_a_latecomer_whose_colour_is_taken_gets_spare_dice_and_keeps_them():
    room = seated("Ada")
    room.move(ChooseDice("crimson"), 1)
    room.join("Bo")
    assert look_of(room.table, 2) == "ivory"
    room.move(ChooseDice("jade"), 1)
    assert look_of(room.table, 2) == "ivory"
