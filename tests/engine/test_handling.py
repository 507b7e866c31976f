from collections import Counter
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.chips import BANK, ChipsMoved, hand_over
from engine.felt.pieces import CHIP_RADIUS, FELT, WIDTH
from engine.felt.room import distance_squared, slide
from engine.fold import apply_all, new_table
from engine.handling import MoveChips
from engine.sandbox.moves import DrawChips, SetOut
from tests.engine.tables import do, table_of

ADA = 1
BARE = table_of("sandbox", 1)
SET_OUT = do(BARE, ADA, SetOut())


def lying(table):
    return sorted((stack.pile, stack.count, stack.at) for stack in table.felt.stacks)


def test_a_stack_splits_and_merges_again():
    table = do(BARE, ADA, DrawChips("red", 7, (300, 300)))
    table = do(table, ADA, MoveChips(table.felt.stacks[0].id, 2, 500, 300))
    assert lying(table) == [("red", 2, (500, 300)), ("red", 5, (300, 300))]
    table = do(table, ADA, MoveChips(table.felt.stacks[1].id, 2, 310, 290))
    assert lying(table) == [("red", 7, (300, 300))]


def test_colours_stack_together_in_order_only_where_the_layout_mixes_them():
    table = do(do(BARE, ADA, DrawChips("red", 2, (300, 300))), ADA, DrawChips("blue", 1, (600, 300)))
    drop = MoveChips(table.felt.stacks[1].id, 1, 300, 300)
    assert [stack.kinds for stack in do(table, ADA, drop).felt.stacks] == [("red", "red", "blue")]
    sorted_felt = replace(table.felt, layout=replace(table.felt.layout, mixed=False))
    red, blue = do(replace(table, felt=sorted_felt), ADA, drop).felt.stacks
    assert (2 * CHIP_RADIUS) ** 2 <= distance_squared(red.at, blue.at) < (4 * CHIP_RADIUS) ** 2


def test_a_large_pile_is_several_stacks_but_an_older_journal_keeps_its_one():
    assert [stack.count for stack in do(BARE, ADA, DrawChips("red", 47, (300, 300))).felt.stacks] == [
        20,
        20,
        7,
    ]
    older = apply_all(new_table("sandbox", ""), [ChipsMoved(BANK, "red", 47, at=(300, 300))])
    assert lying(older) == [("red", 47, (300, 300))]


def test_a_mixed_lift_changes_hands_in_its_order():
    table = BARE
    for colour in ("white", "red", "blue", "blue", "red"):
        table = do(table, ADA, DrawChips(colour, 1, (300, 300)))
    table = apply_all(table, hand_over(table.felt, table.felt.stacks[0].id, 4, "pot", (600, 300)))
    assert [stack.chips for stack in table.felt.stacks] == [
        ("white",),
        ("red:pot", "blue:pot", "blue:pot", "red:pot"),
    ]


def test_a_flicked_chip_slows_and_rebounds_from_the_rail():
    path = slide(BARE.felt, (WIDTH - 100, 300), (2000, 0), 1)
    steps = [after[0] - before[0] for before, after in pairwise(path)]
    assert max(x for x, _ in path) == WIDTH - CHIP_RADIUS - 1
    assert steps[0] > 20 and min(steps) < -5 and abs(steps[-1]) <= 1


def test_a_flicked_chip_stops_at_what_is_in_its_way():
    table = do(BARE, ADA, DrawChips("red", 3, (400, 300)))
    assert 300 < slide(table.felt, (200, 300), (2400, 0), 1)[-1][0] <= 400 - 2 * CHIP_RADIUS


places, speeds = st.integers(-300, 1300), st.just(0) | st.integers(-9000, 9000)


@given(
    st.lists(st.tuples(st.integers(0, 99), st.integers(1, 12), places, places, speeds, speeds), max_size=8)
)
def test_restacking_never_buries_loses_or_hides_a_piece(moves):
    table = SET_OUT
    for which, count, *motion in moves:
        stack = table.felt.stacks[which % len(table.felt.stacks)]
        table = do(table, ADA, MoveChips(stack.id, min(count, stack.count), *motion))
    felt = table.felt
    assert Counter(chip for stack in felt.stacks for chip in stack.chips) == SET_OUT.chips.piles
    assert all(FELT.inset(CHIP_RADIUS).holds(stack.at) for stack in felt.stacks)
    assert not any(block.holds(stack.at) for stack in felt.stacks for block in felt.layout.blocks)
    pairs = combinations([*felt.stacks, *felt.dice], 2)
    assert all(distance_squared(a.at, b.at) >= (2 * CHIP_RADIUS) ** 2 for a, b in pairs)
