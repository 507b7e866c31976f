from random import Random

import pytest

import engine
from engine.felt.pieces import Die
from engine.sandbox.moves import KeepDice, TypedRoll
from engine.sandbox.notation import parse
from engine.sandbox.state import Result
from engine.sandbox.story import result_text
from engine.sandbox.throws import offered_rolls
from engine.simulation import perform
from tests.engine.sandbox.kit import ADA, BO, told
from tests.engine.tables import do, table_of


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("3d6+2", "3d6+2"),
        (" 2 D20 KH 1 + 5 ", "2d20kh1+5"),
        ("2d20k", "2d20kh1"),
        ("D%", "d%"),
        ("1d100", "d%"),
        ("4DF", "4dF"),
        ("4d6dl1", "4d6kh3"),
        ("3d8dh2 − 1", "3d8kl1-1"),
        ("２ｄ６＋１", "2d6+1"),
        ("5+d4-d6-2", "d4-d6+3"),
    ],
)
def test_a_roll_is_read_in_any_case_and_spacing(typed, spelt):
    assert str(parse(typed)) == spelt == str(parse(spelt))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Type a roll"),
        ("3d7", "There is no d7"),
        ("300d6", "at most 30 dice, and that is 300"),
        ("16d%", "that is 32"),
        ("0d6", "at least one die"),
        ("2d20kh3", "keep from 1 to 2"),
        ("2d6 3", "Put + or -"),
        ("2d6+", "“+” is not part of a roll"),
        ("2d6*2", "“2d6*2” is not part"),
        ("7", "needs a die"),
        ("d6+99999", "at most 9,999"),
        ("9" * 1999, "at most 60 characters"),
    ],
)
def test_a_mistake_is_named(typed, words):
    assert words in engine.why_not(table_of("sandbox", 1), ADA, TypedRoll(notation=typed))


@pytest.mark.parametrize(
    ("typed", "faces", "total", "dropped"),
    [
        ("2d20kh1+5", (4, 17), 22, (0,)),
        ("2d20kl1", (4, 17), 4, (1,)),
        ("4d6dl1", (3, 1, 6, 1), 10, (3,)),
        ("d%", (10, 10), 100, ()),
        ("d%", (10, 7), 7, ()),
        ("d%", (3, 10), 30, ()),
        ("2d%kl1", (9, 1, 2, 5), 25, (0, 1)),
        ("4dF", (1, 2, 3, 6), -1, ()),
        ("d8-d4-3", (2, 4), -5, ()),
    ],
)
def test_a_roll_is_counted(typed, faces, total, dropped):
    roll = parse(typed)
    dice = [
        Die(n, ADA, 0, 0, face, kind=kind)
        for n, (kind, face) in enumerate(zip(roll.kinds, faces, strict=True))
    ]
    assert roll.counted(dice) == (total, dropped)


def test_a_program_throws_real_dice_by_notation():
    table = table_of("sandbox", 1)
    _, table = perform(table, ADA, engine.make_command(table, "roll", notation="2d20kh1+5"), Random(3))
    first, second = (die.face for die in table.felt.dice)
    assert [die.sides for die in table.felt.dice] == [20, 20] and first != second
    assert told(table)[0].startswith("Ada rolls 2d20kh1+5: ") and f"({min(first, second)})" in told(table)[0]
    assert table.rules.result.total == max(first, second) + 5


def test_a_typed_roll_takes_the_place_of_ones_own_last_but_not_of_kept_dice():
    table = do(do(table_of("sandbox", 2), BO, TypedRoll(notation="d12")), ADA, TypedRoll(notation="3D4"))
    table = do(do(table, ADA, KeepDice((table.felt.dice[-1].id,))), ADA, TypedRoll(notation="d8"))
    assert sorted(die.sides for die in table.felt.dice) == [4, 8, 12]
    assert offered_rolls(do(table, ADA, TypedRoll(notation="3d4"))) == ["d8", "3d4", "d12"]


def test_the_log_reads_a_ten_beside_a_tens_die_as_no_units():
    dice = tuple(
        Die(n, ADA, 0, 0, face, kind=kind)
        for n, (kind, face) in enumerate([("d%", 9), ("d10", 10), ("d10", 10)])
    )
    assert result_text(Result(ADA, dice, 100, "d%+d10")) == "rolls d%+d10: 90, 0, 10 = 100"
