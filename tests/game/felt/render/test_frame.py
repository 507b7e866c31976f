from contextlib import closing

import pygame
import pytest

from engine.dice import Throw
from engine.felt.pieces import CHIP_RADIUS, WIDTH
from engine.sandbox.moves import AddDice
from engine.throwing.placing import place_without_physics
from game.art.cloth import RAIL
from game.felt.projection import Projection
from game.felt.render.pieces import Mover, RestingPieces, draw_movers, swept
from tests.game.driving import mouse
from tests.game.felt.sandbox import RED, THERE, laid_out
from tests.game.felt.sitting import Sitting


def test_a_new_sandbox_is_set_out_and_then_lies_still():
    with closing(Sitting()) as ada:
        ada.settle()
        assert ada.table.felt.stacks and ada.table.felt.dice
        assert not any(ada.step() for _ in range(30))


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160)])
def test_a_dragged_chip_keeps_its_size_and_is_under_the_pointer_in_the_frame_that_reads_it(size):
    with closing(laid_out(size=size, thrower=place_without_physics)) as ada:
        ada.carry(RED, (420, 420))
        ada.step(ada.event("move", THERE))
        chip = ada.bounds_of_colour("red", (THERE[0] - 60, THERE[1] - 60, 120, 120))
        assert chip.collidepoint(THERE)
        assert chip.width == pytest.approx(2 * CHIP_RADIUS, abs=3)


def test_frames_that_present_only_what_changed_leave_the_window_as_a_whole_redraw_would(ada):
    ada.flick(RED, (WIDTH + 80, -60), hold=0.3)
    ada.screen.felt.throw(ada.session.seats[0])
    areas, flip = [], ada.app.window.flip
    whole, presented = ada.app.surface.copy(), ada.app.surface.copy()

    def present(parts):
        areas.append(parts)
        flip(parts)
        presented.blits(
            (ada.app.surface, part, part) for part in ([whole.get_rect()] if parts is None else parts)
        )

    ada.app.window.flip = present
    for frame in range(90):
        # After a second, the mouse wanders over the pieces, the supplies and the buttons.
        ada.app.step([mouse("move", (frame * 173 % 1280, frame * 67 % 720))] * (frame > 30), 1 / 30)
        ada.screen.draw(whole)
        assert whole.get_buffer().raw == ada.app.surface.get_buffer().raw == presented.get_buffer().raw
    assert any(parts and parts[0].unionall(parts).height < 400 for parts in areas)


def test_a_resting_stack_is_drawn_again_only_where_it_hides_a_mover():
    layer, view, cloth = RestingPieces(), Projection(), pygame.Surface((200, 200))
    x = y = 100 - RAIL
    layer.show(cloth, [], 1, [((x, y), ("red",) * 8, None), ((x + 25, y + 12), ("blue",) * 8, None)], [])
    mover, window = pygame.Surface((20, 20)), layer.surface.copy()
    mover.fill("green")
    draw_movers(window, [Mover(90, None, (mover, (70, 80)))], layer, view)
    changed = (pygame.surfarray.array3d(window) != pygame.surfarray.array3d(layer.surface)).any(axis=2)
    assert changed[70:90, 80:100].sum() == changed.sum()
    assert window.get_at((70, 80)) == pygame.Color("green") != window.get_at((89, 90))


def test_what_movers_sweep_is_one_rect_each_unless_they_have_jumped_come_or_gone():
    near, far, gone = pygame.Rect(0, 0, 10, 10), pygame.Rect(50, 0, 10, 10), pygame.Rect(0, 50, 10, 10)
    areas = swept([near, far, gone], [near.move(5, 0), far.move(90, 0)])
    assert sorted(areas) == sorted([pygame.Rect(0, 0, 15, 10), far, far.move(90, 0), gone])


def test_thrown_dice_lie_still_in_the_tracks_first_frame_and_later_settle_one_at_a_time():
    with closing(laid_out()) as ada:
        ada.room.move(AddDice(11), ada.seat)
        ada.settle()
        dice, before = ada.screen.felt._animator.dice, ada.table.felt.dice
        ada.room.move(Throw(500, 350, 900, 200, tuple(die.id for die in before)), ada.seat)
        ada.step()
        assert (dice.still, dice.moving) == (list(before), [])
        ada.step()
        assert (dice.still, len(dice.moving)) == ([], 12)
        while ada.screen.felt.busy:
            lying, announced = set(dice.still), dice.next_to_settle
            ada.step()
            assert set(dice.still) - lying <= {announced} or not ada.screen.felt.busy
        assert lying and dice.still == list(ada.table.felt.dice)


def test_chips_that_overlap_side_by_side_are_drawn_alike_whichever_came_first():
    stacks, pictures = [((60, 80), ("red",), None), ((77, 80), ("blue",), None)], set()
    for order in (stacks, stacks[::-1]):
        layer = RestingPieces()
        layer.show(pygame.Surface((200, 200)), [], 1, order, [])
        pictures.add(pygame.image.tobytes(layer.surface, "RGB"))
    assert len(pictures) == 1
