import itertools

import numpy as np
import pygame
import pytest

from game.art.ascension import draw_ascension
from game.art.hands import ghost_hand, pointer
from game.art.ink import disc, glow_box, glow_circle, plate, stakes_ring
from game.art.palette import GOLD
from game.art.props import card, peg, vote_marker, window_icon
from game.art.sigils import SIGILS, seat_sigil, sigil
from game.colours import SEAT_COLOURS

PROPS = {
    "ring": lambda scale: stakes_ring("occult", scale),
    "kitty": lambda scale: stakes_ring("corporate", scale),
    "disc": lambda scale: disc(20, scale, (9, 9, 9, 200)),
    "lit box": lambda scale: glow_box(120, 60, scale),
    "lit circle": lambda scale: glow_circle(30, scale),
    "parchment": lambda scale: card(120, 70, scale),
    "index card": lambda scale: card(120, 70, scale, "corporate"),
    "yes": lambda scale: vote_marker(True, scale),
    "no": lambda scale: vote_marker(False, scale),
    "undecided": lambda scale: vote_marker(None, scale),
    "peg": lambda scale: peg(GOLD, scale),
    "pointer": lambda scale: pointer(GOLD, scale),
    "open hand": lambda scale: ghost_hand(False, scale),
    "closed hand": lambda scale: ghost_hand(True, scale),
    **{name: lambda scale, name=name: sigil(name, 16, scale) for name in SIGILS},
}


def alpha(sprite):
    return pygame.surfarray.array_alpha(sprite.image).astype(int)


def extent(sprite):
    drawn = sprite.image.get_bounding_rect(60).move(sprite.left, sprite.top)
    return np.array([*drawn.topleft, *drawn.bottomright])


@pytest.mark.parametrize("name", PROPS)
def test_a_prop_keeps_its_place_at_any_scale_and_is_never_cut_off(name):
    small, large = PROPS[name](1), PROPS[name](2.3)
    assert extent(large) / 2.3 == pytest.approx(extent(small), abs=1.6)
    for cover in map(alpha, (small, large)):
        assert max(cover[[0, -1]].max(), cover[:, [0, -1]].max()) < 24
        assert cover.max() > 180


@pytest.mark.parametrize("size", [(300, 120), (9, 200), (5, 5)])
def test_a_plate_fills_its_box_exactly(size):
    image = plate(*size, 2, (10, 20, 30, 100), (200, 180, 90, 255)).image
    assert image.get_size() == (size[0] * 2, size[1] * 2)
    assert image.get_at(size) == (10, 20, 30, 100)
    assert image.get_at((0, size[1])).r > 180
    assert image.get_at((0, 0)).a == 0


def test_a_faint_outline_keeps_its_colour_over_a_faint_fill():
    edge = plate(40, 40, 1, (0, 0, 0, 10), (200, 200, 200, 100)).image.get_at((0, 20))
    assert edge.r > 180


def test_votes_are_told_by_shape_alone():
    def shape(vote):
        canvas = pygame.Surface((48, 48), pygame.SRCALPHA)
        vote_marker(vote, 1).draw(canvas, (24, 24))
        return pygame.surfarray.array_alpha(canvas) > 200

    assert all((shape(a) ^ shape(b)).sum() > 40 for a, b in itertools.combinations((True, False, None), 2))


def test_each_seat_has_a_sigil_of_its_own():
    shapes = [alpha(seat_sigil(seat, 12, 1)) > 128 for seat in range(len(SEAT_COLOURS))]
    assert all((a ^ b).sum() > 60 for a, b in itertools.combinations(shapes, 2))
    assert seat_sigil(8, 12, 1) == seat_sigil(0, 12, 1)


def test_a_pointer_points_with_its_fingertip():
    hand = pointer(GOLD, 2)
    assert hand.image.get_at((-hand.left, -hand.top)).a == 255
    assert extent(hand)[1] == pytest.approx(0, abs=3)


def test_the_icon_is_round_and_the_size_asked_for():
    icon = window_icon(32)
    assert (icon.get_size(), icon.get_at((0, 0)).a, icon.get_at((16, 16)).a) == ((32, 32), 0, 255)


def test_drawing_faintly_leaves_the_shared_picture_as_it_was():
    dot, canvas = disc(4, 1, (200, 200, 200, 255)), pygame.Surface((20, 10), 0, 32)
    dot.draw(canvas, (5, 5), opacity=0.5)
    dot.draw(canvas, (15, 5))
    assert [canvas.get_at((x, 5)).r for x in (5, 15)] == pytest.approx([100, 200], abs=2)


def ascension(seconds, still=False):
    canvas = pygame.Surface((306, 192), 0, 32)
    draw_ascension(canvas, (153, 96), seconds, 0.3, still=still)
    return pygame.surfarray.array_green(canvas).astype(int)


def test_an_ascension_dawns_and_never_flashes():
    light = np.array([ascension(frame / 30).mean() for frame in range(120)])
    assert light[0] == 0
    assert light[-1] > 15
    assert np.abs(np.diff(light)).max() < 255 * 0.01


def test_an_ascension_moves_unless_motion_is_reduced():
    assert (ascension(3) != ascension(4)).any()
    assert (ascension(3, still=True) == ascension(4, still=True)).all()
