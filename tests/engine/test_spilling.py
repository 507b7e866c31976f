"""Tosses and knocks, from the request through the physics to the table."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.chips import BANK, ChipsMoved
from engine.dice import Throw
from engine.felt.pieces import CHIP_RADIUS, Die
from engine.felt.room import distance_squared
from engine.felt.stacks import MOST_STACKS
from engine.fold import apply_all
from engine.handling import GatherChips, HeapingBegun, MoveChips
from engine.rolls import landing, throw_request
from engine.sandbox.moves import AddDice, DrawChips, LayOut
from engine.spilling import LandChips, TossChips, spilled, toss_request
from engine.table import why_not
from engine.throwing import thrower
from engine.throwing.chip_track import decode_chips
from engine.throwing.throw import ThrowRequest
from engine.throwing.track_header import frames, parted
from game.library.setups import shipped
from tests.engine.tables import do, table_of

pytestmark = pytest.mark.skipif(not thrower.HAS_PHYSICS, reason="rapier3d has no wheel for this machine")

ADA = 1


def sandbox(*commands):
    table = table_of("sandbox", 1)
    for command in commands:
        table = do(table, ADA, command)
    return table


def toss(table, stack, count, start, velocity, seed=0):
    command = TossChips(((stack.id, count),), *start, *velocity)
    return do(table, ADA, LandChips(command, thrower.throw(toss_request(table, command, seed)).spills))


def hurl(table, start, velocity, seed=0):
    command = Throw(*start, *velocity, tuple(die.id for die in table.felt.dice))
    tumble = thrower.throw(throw_request(table, ADA, command, Random(seed).randrange))
    return do(table, ADA, landing(command, tumble.dice, tumble.spills))


def chips(table):
    return Counter(chip for stack in table.felt.stacks for chip in stack.chips)


def test_a_tossed_handful_splashes_along_paths_that_end_where_the_table_has_it():
    table = sandbox(DrawChips("red", 20, (200, 300)))
    command = TossChips(((table.felt.stacks[0].id, 15),), 300, 300, 700, 0)
    tumble = thrower.throw(toss_request(table, command, 1))
    rest, *splashed = do(table, ADA, LandChips(command, tumble.spills)).felt.stacks
    assert (rest.count, rest.at, len(splashed)) == (5, (200, 300), 15)
    assert all(stack.x > 340 for stack in splashed) and len({stack.y // 20 for stack in splashed}) > 3
    paths = decode_chips(parted(tumble.track)[1]).paths
    assert [path.points()[-1] for path in paths] == [(*stack.at, 0) for stack in splashed]
    assert frames(tumble.track) < 100


@pytest.mark.parametrize("seed", range(3))
def test_no_tossed_chip_lands_on_the_rack_or_is_wedged_beside_it(seed):
    table = sandbox(DrawChips("red", 20, (200, 300)))
    felt = toss(table, table.felt.stacks[0], 20, (500, 220), (800, -1200), seed).felt
    assert not [stack.at for stack in felt.stacks if stack.y < felt.layout.rack.bottom + 10]


def test_dice_topple_a_tall_stack_and_one_gesture_restacks_it():
    table = sandbox(DrawChips("red", 20, (500, 300)), AddDice(4))
    toppled = [
        after for seed in range(5) if len((after := hurl(table, (300, 300), (1200, 0), seed)).felt.stacks) > 5
    ]
    assert len(toppled) >= 4
    assert all(chips(after) == {"red": 20} for after in toppled)
    gathered = do(toppled[0], ADA, GatherChips(toppled[0].felt.stacks[0].id))
    assert [stack.count for stack in gathered.felt.stacks] == [20]


def test_a_flicked_chip_knocks_a_chip_on_and_rebounds_from_a_die_that_keeps_its_face():
    table = sandbox(DrawChips("red", 1, (100, 300)), DrawChips("blue", 1, (400, 300)))
    red, blue = toss(table, table.felt.stacks[0], 1, (300, 300), (1200, 0)).felt.stacks
    assert red.x < blue.x > 450
    table = sandbox(DrawChips("red", 1, (100, 300)), AddDice(1, "ivory", (400, 300)))
    for speed in (600, 1500, 6000):
        after = toss(table, table.felt.stacks[0], 1, (320, 300), (speed, 0))
        assert after.felt.stacks[0].x < 400 - CHIP_RADIUS
        assert after.felt.dice == table.felt.dice


def test_a_stack_that_was_moved_or_is_held_is_not_spilled():
    table = sandbox(DrawChips("red", 20, (500, 300)), AddDice(4))
    (stack,) = table.felt.stacks
    request = ThrowRequest.on(table.felt, table.felt.dice, 300, 300, 1200, 0, 1)
    spills = thrower.throw(request).spills
    assert spilled(table.felt, spills)
    assert not spilled(do(table, ADA, MoveChips(stack.id, 1, 100, 500)).felt, spills)
    assert not thrower.throw(replace(request, fixed=(stack.id,))).spills


def test_spills_never_fill_the_felt_beyond_its_limit():
    table = sandbox(*(DrawChips("red", 20, (100 + 50 * n, 300)) for n in range(8)))
    for stack in table.felt.stacks:
        table = toss(table, stack, 20, (500, 450), (600, 0))
    assert MOST_STACKS - 15 < len(table.felt.stacks) <= MOST_STACKS
    assert chips(table) == {"red": 160}


def prophets():
    table = apply_all(table_of("prophets", 8), [HeapingBegun()])
    piles = [f"plot:{seat}" for seat in table.playing]
    table = apply_all(table, [ChipsMoved(BANK, pile, 9) for pile in (*piles, "stakes")])
    ring = table.felt.layout.ring
    for point in ((ring.x - 60, ring.y + 20), (ring.x - 190, ring.y)):
        table = do(
            table, ADA, MoveChips(max(table.felt.stacks_of("plot:1"), key=lambda s: s.count).id, 3, *point)
        )
    return table


def whereabouts(table):
    return Counter(
        (chip, table.felt.layout.holder_at(stack.at)) for stack in table.felt.stacks for chip in stack.chips
    )


def test_dice_hurled_into_the_pot_move_it_but_every_chip_and_bid_stays_where_it_belongs():
    table, dice = prophets(), tuple(Die(900 + n, ADA, 0, 0, 1) for n in range(6))
    ring, moved = table.felt.layout.ring, 0
    for seed in range(20):
        request = ThrowRequest.on(table.felt, dice, ring.x - 330, ring.y, 1500, seed * 20 - 200, seed)
        tumble = thrower.throw(request)
        after = apply_all(table, spilled(table.felt, tumble.spills))
        moved += after.felt.stacks_of("stakes") != table.felt.stacks_of("stakes")
        assert whereabouts(after) == whereabouts(table)
        for die in tumble.dice:
            assert all(
                distance_squared(box.clamp(die.at), die.at) >= 22**2 for box in table.felt.layout.captions
            )
    assert moved > 15


def test_tossed_chips_never_stop_in_a_rivals_place_and_the_pot_catches_them():
    table = prophets()
    layout, stack = table.felt.layout, table.felt.stacks_of("plot:1")[0]
    for seed, place in enumerate(layout.places):
        x, y = place.box.centre
        for start in ((x, y), (x, 300)):
            after = toss(table, stack, stack.count, start, (0, (y - 300) * 8), seed)
            assert {area for chip, area in whereabouts(after) if chip == "plot:1"} <= {None, "", "1"}
    after = toss(table, stack, stack.count, (layout.ring.x, layout.ring.y), (1500, 0))
    assert after.felt.in_ring("plot:1") == table.felt.in_ring("plot:1") + stack.count


def test_only_ones_own_chips_are_tossed_and_without_physics_they_slide():
    table = prophets()
    own, theirs = (table.felt.stacks_of(f"plot:{seat}")[0] for seat in (1, 2))
    assert "’s" in why_not(table, ADA, TossChips(((theirs.id, 1),), 100, 300, 500, 0))
    assert why_not(table, ADA, TossChips(((own.id, 1), (own.id, 1)), 100, 300, 500, 0))
    after = do(table, ADA, LandChips(TossChips(((own.id, 1),), 100, 300, 500, 0), ()))
    assert 160 < after.felt.stacks[-1].x < 220


def test_a_free_tables_pot_catches_a_hard_toss_and_counts_it():
    table = sandbox(LayOut(shipped()["poker-chips"]))
    (pot,), stack = table.felt.layout.zones, table.felt.held_by(ADA)[0]
    after = toss(table, stack, stack.count, (pot.box.centre[0], pot.box.bottom + 30), (0, -1800))
    assert [pot.box.holds(each.at) for each in after.felt.held_by(pot.holder)] == [True] * stack.count
