from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.dice import MOST_ON_FELT, MOST_THROWN, Throw
from engine.felt.pieces import CHIP_RADIUS, DIE_SIZE, FELT
from engine.felt.room import distance_squared
from engine.handling import MOST_STACKS
from engine.rolls import plain_throw, throw_request
from engine.sandbox.moves import (
    CHIP_COLOURS,
    AddDice,
    ClearFelt,
    DrawChips,
    MoveDie,
    RemoveDice,
    ReturnChips,
    SetOut,
    TidyUp,
)
from engine.sandbox.setup import MOST_CHIPS
from engine.table import why_not
from tests.engine.tables import do, table_of

ADA, BO = 1, 2


def after(*commands):
    table = table_of("sandbox", 2)
    for command in commands:
        table = do(table, ADA, command)
    return table


def ids(pieces):
    return tuple(piece.id for piece in pieces)


def test_chips_come_from_the_rack_and_anyone_may_return_them():
    table = after(DrawChips("red", 7, (300, 300)))
    (stack,) = table.felt.stacks
    assert (stack.pile, stack.count, stack.at) == ("red", 7, (300, 300))
    assert do(table, BO, ReturnChips(stack.id, 3)).count("red") == 4
    assert why_not(table, BO, ReturnChips(stack.id, 8)) == "Those chips have already moved."


def test_three_hundred_dice_are_refused_with_the_limit():
    assert str(MOST_ON_FELT) in why_not(after(), ADA, AddDice(300))
    full = after(AddDice(MOST_ON_FELT))
    assert str(MOST_ON_FELT) in why_not(full, ADA, AddDice(1))
    assert str(MOST_THROWN) in why_not(full, ADA, plain_throw(full, ADA, ids(full.felt.dice)))


def test_chips_and_stacks_have_limits_that_a_refusal_names():
    assert str(MOST_CHIPS) in why_not(after(DrawChips("red", MOST_CHIPS)), ADA, DrawChips("blue", 1))
    grid = [(30 + 50 * (n % 19), 140 + 56 * (n // 19)) for n in range(MOST_STACKS)]
    crowded = after(*(DrawChips("red", 1, at) for at in grid))
    assert str(MOST_STACKS) in why_not(crowded, ADA, DrawChips("blue", 1))
    assert why_not(crowded, ADA, DrawChips("red", 1, grid[0])) is None


@pytest.mark.parametrize(
    "command",
    [
        DrawChips("gold", 1),
        DrawChips("red", 0),
        AddDice(1, "red"),
        AddDice(0),
        RemoveDice(()),
        MoveDie(9, 0, 0),
    ],
)
def test_what_is_not_there_cannot_be_had(command):
    assert why_not(after(), ADA, command)


def test_a_moved_die_keeps_its_face_and_stays_in_the_tray():
    table = after(AddDice(3))
    die = table.felt.dice[2]
    moved = do(table, BO, MoveDie(die.id, -5000, -5000)).felt.die(die.id)
    assert (moved.face, moved.yaw) == (die.face, die.yaw)
    assert table.felt.layout.tray.inset(DIE_SIZE // 2).holds(moved.at)


def test_a_throw_moves_only_its_dice_and_is_totalled():
    table = after(AddDice(5))
    thrown = do(table, BO, plain_throw(table, BO, ids(table.felt.dice[:3])))
    faces = [thrown.felt.die(die.id).face for die in table.felt.dice[:3]]
    assert all(die in thrown.felt.dice for die in table.felt.dice[3:])
    assert (thrown.rules.seat, sorted(thrown.rules.faces)) == (BO, sorted(faces))
    assert thrown.story[-1].text.endswith(f"= {sum(faces)}")


def test_tidying_sorts_the_chips_by_colour_and_the_dice_apart_with_their_faces():
    table = after(SetOut(), AddDice(MOST_ON_FELT - 6, "onyx"), *(DrawChips(c, 12) for c in CHIP_COLOURS))
    tidy = do(table, BO, TidyUp())
    assert tidy.chips == table.chips
    assert sorted({stack.pile for stack in tidy.felt.stacks}) == sorted(CHIP_COLOURS)
    assert {d.id: d.face for d in tidy.felt.dice} == {d.id: d.face for d in table.felt.dice}
    pieces = [*tidy.felt.dice, *tidy.felt.stacks]
    assert all(FELT.holds(piece.at) for piece in pieces)
    touching = [
        (a, b) for a, b in combinations(pieces, 2) if distance_squared(a.at, b.at) < (2 * CHIP_RADIUS) ** 2
    ]
    assert all(a.pile == b.pile for a, b in touching)  # The stacks of one heap may lean on one another.


def test_the_felt_is_set_out_only_when_bare_and_clearing_returns_everything():
    table = after(SetOut())
    assert {stack.pile for stack in table.felt.stacks} == set(CHIP_COLOURS)
    assert why_not(table, ADA, SetOut())
    cleared = do(table, BO, ClearFelt())
    assert (cleared.felt.stacks, cleared.felt.dice) == ((), ())
    assert cleared.chips.drawn == cleared.chips.returned > 0


@pytest.mark.parametrize("way", ["gentle drop", "flick", "key"])
def test_faces_are_uniform_however_the_dice_are_thrown(way):
    table, chance = after(AddDice(MOST_THROWN)), Random(way)
    dice = ids(table.felt.dice)
    while way == "gentle drop" and any(die.face != 6 for die in table.felt.dice):
        table = do(table, ADA, plain_throw(table, ADA, ids(d for d in table.felt.dice if d.face != 6)))
    faces = Counter()
    for _ in range(60_000 // MOST_THROWN):
        throw = {
            "gentle drop": Throw(500, 300, 0, 0, dice),
            "flick": Throw(500, 300, chance.randint(-2000, 2000), chance.randint(-2000, 2000), dice),
            "key": plain_throw(table, ADA, dice),
        }[way]
        faces.update(die.face for die in throw_request(table, ADA, throw, chance.randrange).dice)
    chi_squared = sum((faces[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert faces.total() == 60_000
    assert chi_squared < 20.5  # Fair dice pass this 999 times in 1,000.
