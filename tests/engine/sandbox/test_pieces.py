"""Kept dice, cups, the pad, markers and take-backs, and any mix of moves."""

from random import Random

import msgspec
import pytest

from engine.fairness import face_counts
from engine.fold import Move, evolve
from engine.handling import MoveChips
from engine.rolls import plain_throw
from engine.sandbox import accounts, pad
from engine.sandbox.cups import cup_dice
from engine.sandbox.dice import open_dice
from engine.sandbox.holders import pot_holder, pots, worth
from engine.sandbox.markers import marker_holder
from engine.sandbox.moves import (
    AddDice,
    AlterSetup,
    Bet,
    ClearFelt,
    KeepDice,
    LayOut,
    LiftCup,
    MoveDie,
    PassMarker,
    Peek,
    PutInCup,
    RemoveDice,
    SetFace,
    SetOut,
    ShakeCup,
    TidyUp,
    TypedRoll,
    WriteScore,
)
from engine.sandbox.setup import Setup
from engine.schema import digest, schema
from engine.seats import Remove
from engine.simulation import perform
from engine.table import why_not
from engine.takeback import AnswerTakeBack, AskTakeBack, MovesTakenBack
from tests.engine.sandbox.kit import ADA, BO, CY, KIT, laid_out, told, whim
from tests.engine.tables import do, joined, table_of


def taken_back(table, moves=1):
    table = do(table, ADA, AskTakeBack(moves))
    for seat in table.playing[1:]:
        table = do(table, seat, AnswerTakeBack(True))
    return table


def pieces(table):
    return table.felt.stacks, table.felt.dice, table.chips, table.rules


def test_a_kept_die_stays_out_of_throws_until_the_turn_is_passed():
    table = laid_out()
    d20 = next(die.id for die in table.felt.dice if die.sides == 20)
    table = do(table, ADA, KeepDice((d20,)))
    thrown = do(table, ADA, plain_throw(table, ADA))
    assert thrown.felt.die(d20) == table.felt.die(d20) and cup_dice(thrown, ADA) == cup_dice(table, ADA)
    assert told(thrown)[0].endswith(f", keeping 17 = {sum(thrown.rules.faces) + 17}")
    passed = do(thrown, ADA, PassMarker("Turn"))
    assert marker_holder(passed, "Turn") == BO and len(plain_throw(passed, BO).dice) == 4


def test_once_every_die_is_kept_they_are_all_thrown_again():
    table = laid_out()
    table = do(table, ADA, KeepDice(tuple(die.id for die in open_dice(table))))
    assert not any(die.kept for die in do(table, ADA, plain_throw(table, ADA)).felt.dice)


def test_a_face_set_by_hand_is_logged():
    table = laid_out()
    d20 = next(die.id for die in table.felt.dice if die.sides == 20)
    assert told(do(table, BO, SetFace(d20, 20))) == ["Bo turns a d20 from 17 to 20 by hand"]
    assert "1 to 20" in why_not(table, BO, SetFace(d20, 21))


def test_covered_dice_have_no_faces_and_cannot_be_touched():
    table = laid_out(ShakeCup(), Peek())
    die = cup_dice(table, ADA)[0].id
    assert [each.face for each in cup_dice(table, ADA)] == [0] * 5
    for command in (
        MoveDie(die, 300, 300),
        SetFace(die, 6),
        RemoveDice((die,)),
        plain_throw(table, ADA, (die,)),
    ):
        assert (why_not(table, ADA, command), why_not(table, BO, command)) == (
            "Lift your cup first.",
            "Those dice are Ada’s.",
        )
    assert "Only Ada can lift" in why_not(table, BO, LiftCup(ADA))


def test_a_lifted_cup_counts_towards_fairness_and_takes_or_gives_up_dice():
    move, table = perform(laid_out(ShakeCup()), ADA, LiftCup(), Random(0))
    assert sum(face_counts([move])[ADA, "d6"].values()) == 5
    table = do(table, ADA, PutInCup(tuple(die.id for die in open_dice(table)[:2])))
    table = do(table, ADA, MoveDie(cup_dice(table, ADA)[0].id, 300, 300))
    assert len(cup_dice(table, ADA)) == 6
    assert all(table.felt.layout.place(ADA).holds(die.at) for die in cup_dice(table, ADA))


def test_dice_make_way_for_a_pad_and_places():
    table = laid_out(AddDice(1, at=(900, 400)), AddDice(1, at=(100, 560)), AlterSetup(KIT), setup=Setup())
    assert [table.felt.layout.tray.holds(die.at) for die in open_dice(table)] == [True, True]


def test_the_pad_totals_each_column_and_grows():
    table = laid_out(WriteScore(0, 3), WriteScore(1, -8), WriteScore(2, 50), WriteScore(0, 4, CY))
    assert pad.rows(table) == ["Ones", "Twos", "Round 1", "Round 2"]
    assert [pad.total(table, seat) for seat in table.playing] == [45, 0, 4]
    assert told(table) == ["Ada scores 4 in Ones for Cy"]
    assert pad.total(do(table, ADA, WriteScore(2, None)), ADA) == -5


def test_taking_back_the_last_move_undoes_just_a_split():
    table = do(do(table_of("sandbox", 2), ADA, SetOut()), ADA, AddDice(1))
    split = do(table, ADA, MoveChips(table.felt.stacks[0].id, 3, 500, 200))
    assert pieces(taken_back(split)) == pieces(table) != pieces(split)


def test_a_take_back_stored_by_the_first_release_skips_the_moves_that_it_could_not_count():
    start = do(table_of("sandbox", 1), ADA, SetOut())
    table = do(start, ADA, AddDice(1))
    for x in range(200, 230):
        table = do(table, ADA, MoveDie(table.felt.dice[0].id, x, 200))
    assert not evolve(table, Move(ADA, (MovesTakenBack(ADA, 1),))).felt.pieces


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (TidyUp(), "Ada tidies up"),
        (ClearFelt(), "Ada clears the felt"),
        (LayOut(Setup("Bare")), "Ada lays out Bare"),
        (Bet(13), "Ada puts 13 in the pot"),
        (ShakeCup(), "Ada slams their cup down"),
        (WriteScore(0, 1), "Ada scores 1 in Ones"),
        (PassMarker("Turn"), "Bo gets the Turn marker"),
    ],
)
def test_a_move_is_told_and_can_be_taken_back(command, words):
    table = laid_out(Bet(7))
    after = do(table, ADA, command)
    assert words in told(after, 8) and pieces(taken_back(after)) == pieces(table) != pieces(after)


@pytest.mark.parametrize("command", [Peek(), LiftCup(), TypedRoll(notation="d6")])
def test_a_roll_or_a_peek_stands(command):
    assert "nothing to take back" in why_not(laid_out(ShakeCup(), command), ADA, AskTakeBack(1))


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_moves_keeps_the_books_and_replays(seed):
    random, known = Random(seed), schema("sandbox")
    table = laid_out(players=2 + seed)
    for _ in range(120):
        seat = random.choice(table.playing)
        if random.random() < 0.02 and len(table.playing) < 8:
            table = joined(table, "Late", f"late-{table.moves}")
        leaving = random.random() < 0.02 and len(table.playing) > 1
        if command := Remove(seat) if leaving else whim(table, seat, random):
            before, (move, table) = table, perform(table, seat, command, random)
            events = msgspec.msgpack.decode(msgspec.msgpack.encode(move.events), type=tuple[known.event, ...])
            assert digest(evolve(before, Move(move.seat, events))) == digest(table)
        assert accounts.unsettled(table) == sum(
            worth(table, each) for each in ("", *map(pot_holder, pots(table)))
        )
        assert sum(stack.count for stack in table.felt.stacks) == table.chips.drawn - table.chips.returned
        assert len({piece.id for piece in table.felt.pieces}) == len(table.felt.pieces)
        assert all(
            die.covered == (die.face == 0) and die.cup in (0, *table.playing) for die in table.felt.dice
        )
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=known.table) == table
