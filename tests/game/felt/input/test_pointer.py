"""Handling chips and dice in the sandbox, by mouse and fingers, through the real table screen."""

from random import Random

import pygame
import pytest

from engine.sandbox.layout import DICE_BOX
from game.prompts.nodes import Dialog, Text
from game.widgets import MOUSE, Pointer, Wheel
from net.session import HoldDenied, Status
from tests.game.driving import press
from tests.game.felt.sandbox import BLUE, DIE, RED, THERE, reds


@pytest.mark.parametrize("hand", [None, 0])
def test_a_drag_takes_one_chip_and_a_hold_takes_the_stack(ada, hand):
    ada.drag(RED, THERE, hand)
    assert reds(ada.table) == {RED: 6, THERE: 1}
    ada.drag(RED, THERE, hand, hold=0.3)
    assert reds(ada.table) == {THERE: 7}
    ada.settle()
    assert {"pat", "stack"} <= set(ada.heard.names)


def test_shift_takes_the_stack_at_once(ada):
    ada.step(Pointer(MOUSE, "down", ada.felt.to_window(RED), shift=True))
    ada.move(RED, THERE)
    ada.wait(0.1)
    ada.release(THERE)
    assert reds(ada.table) == {THERE: 7}


def test_the_wheel_a_digit_or_a_second_finger_takes_some(ada):
    ada.carry(RED, THERE)
    ada.step(Wheel(ada.felt.to_window(THERE), 2))
    ada.release(THERE)
    assert reds(ada.table) == {RED: 4, THERE: 3}
    ada.carry(THERE, RED)
    press(ada.app, "9", "2")
    ada.release(RED)
    assert reds(ada.table) == {RED: 6, THERE: 1}
    ada.carry(RED, THERE, hand=0)
    for _ in range(3):
        ada.press(RED, hand=1)
        ada.release(RED, hand=1)
    ada.release(THERE, hand=0)
    assert reds(ada.table) == {RED: 2, THERE: 5}


def test_a_tap_or_a_drop_on_its_own_stack_is_no_move(ada):
    moves = ada.table.moves
    ada.press(RED)
    ada.release(ada.top(RED))
    ada.drag(RED, (RED[0] + 12, RED[1]))
    ada.settle()
    assert ada.table.moves == moves


def test_a_box_selects_pieces_that_then_move_together(ada):
    ada.drag((150, 240), (760, 340))
    x, y = ada.top(RED)
    ada.drag(RED, (x + 100, y + 100))
    felt = ada.table.felt
    assert sorted((s.count, s.at) for s in felt.stacks) == [(3, (400, 400)), (7, (300, 400))]
    assert felt.dice[0].at == (DIE[0] + 100, DIE[1] + 100)


def test_chips_and_dice_are_dragged_from_their_supplies_and_back(ada):
    rack = ada.table.felt.layout.rack
    ada.drag((rack.x + 30, rack.centre[1]), THERE, hold=0.3)
    assert [(s.count, s.at) for s in ada.table.felt.stacks_of("white")] == [(10, THERE)]
    ada.drag(THERE, (rack.centre[0], rack.bottom + 10))
    assert ada.table.count("white") == 9
    ada.drag((DICE_BOX.x + 96, DICE_BOX.y + 60), (400, 500))
    assert [(die.kind, die.at) for die in ada.table.felt.dice[1:]] == [("d8", (400, 500))]
    ada.drag(DIE, DICE_BOX.centre)
    assert [die.kind for die in ada.table.felt.dice] == ["d8"]


def test_a_die_put_down_gently_keeps_its_face_a_flick_throws_it_and_a_tap_keeps_it(ada):
    face = ada.table.felt.dice[0].face
    ada.drag(DIE, THERE)
    assert (ada.table.felt.dice[0].at, ada.table.felt.dice[0].face, ada.table.rules.faces) == (
        THERE,
        face,
        (),
    )
    ada.flick(THERE, (400, 420))
    ada.settle()
    ada.press(at := ada.table.felt.dice[0].at, hand=0)
    ada.release(at, hand=0)
    ada.settle()
    assert sum(entry.text.startswith("throws") for entry in ada.table.story) == 1
    assert ada.table.felt.dice[0].kept


def lose_focus(ada):
    ada.step(pygame.event.Event(pygame.WINDOWFOCUSLOST))


def open_dialog(ada):
    ada.app.open_dialog(lambda: Dialog("Menu", Text("")))
    ada.step()
    ada.app.close_dialog()


def disconnect(ada):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(ada.session), "status", Status("reconnecting", "Lost"), raising=False)
        ada.step()


def be_denied(ada):
    ada.felt.receive(HoldDenied(0, "Bo has that."))
    assert ada.felt.remarks == ["Bo has that."]


@pytest.mark.parametrize("interrupt", [lose_focus, open_dialog, disconnect, be_denied])
def test_an_interrupted_drag_puts_the_chips_back(ada, interrupt):
    before = ada.picture()
    ada.carry(RED, THERE, hold=0.3)
    interrupt(ada)
    assert not ada.felt.holding
    ada.release(THERE)
    ada.felt.release_all()
    ada.app.toasts.update(60)
    ada.settle()
    assert reds(ada.table) == {RED: 7}
    assert ada.picture() == before


@pytest.mark.parametrize("seed", range(3))
def test_ten_fingers_lifted_in_any_order_leave_nothing_stuck_or_doubled(ada, seed):
    chance = Random(seed)
    ada.drag(RED, THERE)
    starts = [THERE, THERE, RED, RED, BLUE, BLUE, DIE, DIE, (50, 500), RED]
    ends = [(chance.randrange(60, 900), chance.randrange(160, 560)) for _ in starts]
    for phase, points in (("down", starts), ("move", ends), ("up", ends)):
        for hand in chance.sample(range(10), 10):
            ada.step(ada.event(phase, points[hand], hand))
    ada.settle()
    assert not ada.felt.holding
    assert ada.table.chips.piles == {"red": 7, "blue": 3}
    ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_shaken_die_rattles_and_is_thrown_even_if_let_go_gently(ada):
    ada.carry(DIE, THERE)
    for _ in range(3):
        ada.move(THERE, (500, 420))
        ada.move((500, 420), THERE)
    ada.wait(0.2, 0.1)
    ada.release(THERE)
    assert ada.heard.names.count("rattle") >= 3
    assert len(ada.table.rules.faces) == 1
