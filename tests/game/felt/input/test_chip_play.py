"""Cutting, pushing, tossing, riffling and restacking chips, and carrying dice, through the real screen."""

from contextlib import closing
from math import dist

import pytest

from engine.dice import DiceThrown
from engine.felt.pieces import CHIP_RADIUS, WIDTH
from engine.sandbox.moves import AddDice, DrawChips
from engine.throwing import thrower
from net.protocol.messages import Hand
from net.session import HandSeen
from tests.game.driving import press
from tests.game.felt.sandbox import BLUE, DIE, RED, THERE, laid_out, reds

needs_rapier = pytest.mark.skipif(not thrower.HAS_PHYSICS, reason="rapier3d has no wheel for this machine")

RED_FOOT = RED[0], RED[1] + 17


def tap(ada, point):
    point = ada.top(point)
    ada.press(point)
    ada.release(point)


def rolls(ada):
    return sum(isinstance(event, DiceThrown) for move in ada.session.moves() for event in move.events)


@pytest.mark.parametrize("count", [2, 4, 6])
def test_a_press_on_the_side_of_a_stack_cuts_it_there(ada, count):
    ada.drag((RED[0], RED[1] + 17 - 5 * (7 - count)), THERE)
    assert reds(ada.table) == {RED: 7 - count, THERE: count}


def test_colours_stack_together_and_come_off_in_order(ada):
    ada.drag(BLUE, RED, hold=0.3)
    assert [stack.kinds for stack in ada.table.felt.stacks] == [("red",) * 7 + ("blue",) * 3]
    ada.drag((RED[0], RED[1] + 17 - 5 * 6), THERE)
    assert ada.table.felt.stacks[-1].kinds == ("red", "blue", "blue", "blue")
    ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_stack_slid_by_its_foot_pushes_another_and_others_see_it(ada):
    bo = ada.room.join("Bo")
    ada.carry(RED_FOOT, (400, RED_FOOT[1]))
    hand = [update.hand for update in bo.poll() if isinstance(update, HandSeen)][-1]
    assert len(hand.chips) == len(hand.sliding) == 2
    ada.release((400, RED_FOOT[1]))
    red, blue = sorted(ada.table.felt.stacks, key=lambda stack: stack.x)
    assert (red.count, red.at, blue.count) == (7, (400, RED[1]), 3)
    assert 2 * CHIP_RADIUS <= blue.x - red.x < 3 * CHIP_RADIUS
    ada.assert_drawn_as_a_newcomer_sees_it()


def test_keys_alone_push_and_restack(ada):
    ada.screen.ui.focus(next(spot.label for spot in ada.felt.spots() if "7 red" in spot.label))
    press(ada.app, "return", "a", "s", *["right"] * 5, "return")
    assert ada.table.felt.stacks_of("blue")[0].x > BLUE[0] + 50
    ada.room.move(DrawChips("red", 2, (320, 420)), ada.seat)
    ada.settle()
    press(ada.app, "return", "g")
    assert list(reds(ada.table).values()) == [9]


@needs_rapier
def test_a_flicked_chip_is_seen_to_slide_and_knocks_on_the_rail():
    with closing(laid_out()) as ada:
        ada.drag(RED, THERE)
        ada.flick(THERE, (WIDTH - 120, THERE[1]))
        seen = set()
        for _ in range(60):
            ada.step()
            seen.add(ada.middle_of_colour("red", (WIDTH - 400, THERE[1] - 40, 400, 80)))
        assert len(seen) > 15
        assert {"slide", "rail"} <= set(ada.heard.names)


@needs_rapier
@pytest.mark.parametrize("calm", [False, True])
def test_a_handful_splashes_and_a_double_tap_restacks_it(calm):
    with closing(laid_out(calm=calm)) as ada:
        ada.flick(RED, (270, 380), hold=0.3)
        assert len(reds(ada.table)) == 7
        ada.wait(0.1)
        assert ada.felt.update(0) != calm
        ada.assert_drawn_as_a_newcomer_sees_it()
        front = max(reds(ada.table), key=lambda at: at[1])
        tap(ada, front)
        tap(ada, front)
        assert list(reds(ada.table).values()) == [7]
        ada.assert_drawn_as_a_newcomer_sees_it()


@needs_rapier
def test_t_tosses_the_chips_in_hand_towards_the_middle():
    with closing(laid_out()) as ada:
        ada.screen.ui.focus(next(spot.label for spot in ada.felt.spots() if "3 blue" in spot.label))
        press(ada.app, "return", "a", "t")
        blues, middle = ada.table.felt.stacks_of("blue"), ada.table.felt.layout.tray.centre
        assert len(blues) == 3 and all(dist(stack.at, middle) < 110 for stack in blues)


@needs_rapier
def test_a_handful_from_the_rack_splashes_too():
    with closing(laid_out()) as ada:
        rack = ada.table.felt.layout.rack
        ada.flick((rack.x + 30, rack.centre[1]), (400, 190), hold=0.3)
        ada.settle()
        assert [stack.count for stack in ada.table.felt.stacks_of("white")] == [1] * 10
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_tap_riffles_a_stack_for_everyone_and_is_no_move(ada):
    bo, moves = ada.room.join("Bo"), ada.table.moves + 1
    ada.settle()
    tap(ada, RED)
    ada.wait(0.25, 0.05)
    assert ada.bounds_of_colour("red", (RED[0] - 70, RED[1] - 70, 140, 100)).width > 3.5 * CHIP_RADIUS
    stack = ada.table.felt.stacks_of("red")[0]
    assert [u.hand.flourish for u in bo.poll() if isinstance(u, HandSeen) and u.hand.flourish] == [stack.id]
    ada.settle()
    bo.show_hand(Hand(bo.seats[0], 0, *RED, flourish=stack.id))
    bo.show_hand(Hand(bo.seats[0], 0, *RED, gone=True))
    ada.wait(0.25, 0.05)
    assert ada.heard.names.count("riffle") == 2 and ada.table.moves <= moves
    ada.assert_drawn_as_a_newcomer_sees_it()


def test_one_of_five_dice_is_held_and_set_aside_with_no_roll(ada):
    ada.room.move(AddDice(4, "onyx", (500, 520)), ada.seat)
    ada.settle()
    first, *others = ada.table.felt.dice
    ada.drag(DIE, THERE, hold=0.4)
    moved = ada.table.felt.die(first.id)
    assert (moved.at, moved.face, rolls(ada)) == (THERE, first.face, 0)
    assert all(die in ada.table.felt.dice for die in others)


def test_a_throw_whose_selection_caught_chips_still_rolls(ada):
    ada.drag((150, 200), (760, 340))
    ada.flick(DIE, (560, 400))
    ada.settle()
    assert rolls(ada) == 1
    assert reds(ada.table) == {RED: 7}
