import itertools

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.felt.pieces import CHIP_RADIUS, TALLEST_STACK, Box, stack_height
from engine.throwing.measures import COS_TILT
from game.art.chips import chip_icon, stack
from game.art.palette import CHIP_KINDS, CHIP_STYLES, chip_style
from game.art.rack import rack, rack_rows


def bounds(sprite):
    return sprite.image.get_bounding_rect(128).move(sprite.left, sprite.top)


@pytest.mark.parametrize("scale", [1, 1.37, 3])
@pytest.mark.parametrize("count", [1, 5, 20])
def test_a_stack_stands_on_its_footprint_at_any_scale(count, scale):
    drawn, depth = bounds(stack(("red",) * count, scale, seed=3).body), CHIP_RADIUS * COS_TILT
    assert drawn.width / scale == pytest.approx(2 * CHIP_RADIUS + 3, abs=5)
    assert drawn.centerx / scale == pytest.approx(0, abs=3)
    assert drawn.bottom / scale == pytest.approx(depth, abs=1)
    assert drawn.top / scale == pytest.approx(-depth - stack_height(count), abs=1)


def test_a_tall_pile_is_capped():
    assert stack(("red",) * 300, 1) == stack(("red",) * TALLEST_STACK, 1)


def test_a_lifted_stack_rises_and_its_shadow_slides_away():
    down, up = stack(("red",) * 3, 2), stack(("red",) * 3, 2, lift=10)
    assert up.body == down.body._replace(top=down.body.top - 20)
    assert up.shadow.rect((0, 0)).right > down.shadow.rect((0, 0)).right + 7


def test_every_kind_of_chip_can_be_told_from_the_others_in_greyscale():
    def inlay(kind):
        grey = pygame.surfarray.array_red(pygame.transform.grayscale(chip_icon(kind, 21, 1).image))
        return grey[14:30, 14:30].ravel()

    assert len({style.sigil for style in CHIP_STYLES.values()}) == len(CHIP_KINDS)
    for one, other in itertools.combinations(CHIP_KINDS, 2):
        assert np.corrcoef(inlay(one), inlay(other))[0, 1] < 0.85, (one, other)


def test_an_unknown_kind_is_a_white_chip():
    assert chip_icon("doubloon", 10, 1) == chip_icon("white", 10, 1)


@given(st.integers(1, 6), st.integers(60, 500), st.integers(60, 500))
def test_troughs_lie_apart_inside_the_rack(count, width, height):
    rows, whole = rack_rows(count, width, height), Box(0, 0, width, height)
    assert len(rows) == count
    assert all(whole.holds((row.x, row.y)) and whole.holds((row.right, row.bottom)) for row in rows)
    assert all(a.right <= b.x or a.bottom <= b.y for a, b in itertools.pairwise(rows))


@pytest.mark.parametrize("size", [(200, 110), (260, 60), (60, 260), (110, 300)])
def test_each_trough_holds_its_own_kind(size):
    kinds = ("red", "green", "blue")
    tray = rack(kinds, *size, 1.5)
    for kind, row in zip(kinds, rack_rows(3, *size), strict=True):
        area = (row.x * 1.5 - tray.left, row.y * 1.5 - tray.top, row.width * 1.5, row.height * 1.5)
        assert np.argmax(pygame.transform.average_color(tray.image, area)[:3]) == np.argmax(
            chip_style(kind).clay
        )
