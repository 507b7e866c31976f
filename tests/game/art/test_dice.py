import itertools

import numpy as np
import pygame
import pytest

from engine.throwing.orientation import rest_rotation
from game.art.camera import VIEW
from game.art.dice import DiePose, body, die_icon, moving_dice, resting_die
from game.art.palette import DIE_COLOURS, die_style
from game.art.sprite import rise


def rotations(count):
    turns = np.linalg.qr(np.random.default_rng(4).normal(size=(count, 3, 3)))[0]
    return turns * np.linalg.det(turns)[:, None, None]


def on_grey(*blits):
    canvas = pygame.Surface((240, 240), 0, 32)
    canvas.fill((128, 128, 128))
    canvas.fblits(blits)
    return pygame.surfarray.array3d(canvas).astype(int)


def pips(image, colour):
    """The centres of the blots that are nearer the pips' colour than the body's."""
    style, pixels = die_style(colour), pygame.surfarray.array3d(image).astype(int)
    opaque = pygame.surfarray.array_alpha(image) > 240
    like_a_pip = np.abs(pixels - style.pips).sum(axis=2) < 0.6 * np.abs(pixels - style.body).sum(axis=2)
    mask = pygame.Mask(image.get_size())
    for spot in np.argwhere(opaque & like_a_pip).tolist():
        mask.set_at(spot)
    return [blot.centroid() for blot in mask.connected_components(image.get_width() ** 2 // 250)]


def centre_of(blit):
    image, corner = blit
    alpha = pygame.surfarray.array_alpha(image)
    return (np.indices(alpha.shape) * alpha).sum(axis=(1, 2)) / alpha.sum() + 0.5 + corner


@pytest.mark.parametrize("colour", DIE_COLOURS)
def test_an_icon_shows_as_many_pips_as_its_face(colour):
    assert [len(pips(die_icon(face, 44, colour, 1).image, colour)) for face in range(1, 7)] == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]


@pytest.mark.parametrize(("face", "yaw"), list(itertools.product(range(1, 7), (0, 33, 45, 200))))
@pytest.mark.parametrize(("size", "scale"), [(44, 1), (24, 1.37), (44, 3)])
def test_a_resting_die_shows_on_top_the_face_that_the_engine_put_there(face, yaw, size, scale):
    sprite = resting_die(rest_rotation(face, yaw), size, "ivory", scale).body
    top = np.array([-sprite.left, -sprite.top - rise(size, scale)])
    on_top = [pip for pip in pips(sprite.image, "ivory") if np.hypot(*(pip - top)) < 0.4 * size * scale]
    assert len(on_top) == face


@pytest.mark.parametrize("rotation", list(rotations(6)))
def test_the_normals_match_rays_marched_to_a_rounded_cube(rotation):
    view, edge, size = VIEW @ rotation, 200.0, 340
    rays = body.aim(view[None], np.full((1, 2), size / 2), np.array([edge]))
    cast = pygame.surfarray.array3d(body.cast(rays, 0, (size, size), edge, die_style("ivory")))

    screen = (np.indices((size, size))[:, ::7, ::7].transpose(1, 2, 0) + 0.5 - size / 2) / edge
    point = screen @ view[:2] + view[2]
    for _ in range(80):
        nearest = point.clip(-body.CORE, body.CORE)
        gap = np.linalg.norm(point - nearest, axis=-1, keepdims=True) - body.BEVEL
        point -= np.minimum(gap, 0.1) * view[2]
    normal = (point - nearest) @ view.T / body.BEVEL
    facing = (np.abs(gap[..., 0]) < 1e-4) & (normal[..., 2] > 0.4)
    cell = (normal[facing, :2] * body.resin.BALL + body.resin.SIDE / 2).astype(int)
    green = body.resin.body_table(die_style("ivory"), 1)[cell[:, 1] * body.resin.SIDE + cell[:, 0]] >> 8 & 255
    assert facing.sum() > 500
    assert np.abs(cast[::7, ::7, 1][facing] - green.astype(int)).mean() < 7


def test_a_die_is_solid_and_never_cut_off_by_its_image():
    poses = [DiePose(turn, 100.3, 100.8, 60, size) for turn in rotations(40) for size in (16, 44)]
    for pose, die in zip(poses, moving_dice(poses, 1.5), strict=True):
        alpha = pygame.surfarray.array_alpha(die.body[0])
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 40
        assert ((alpha > 20) & (alpha < 235)).sum() < 12 * pose.size, "only the outline is see-through"
        assert pygame.surfarray.array_alpha(die.shadow[0])[[0, -1]].max() < 6


def test_a_die_looks_the_same_alone_as_in_a_batch():
    poses = [
        DiePose(turn, 120, 130, 40, 44, colour)
        for turn, colour in zip(rotations(8), DIE_COLOURS, strict=True)
    ]
    for pose, together in zip(poses, moving_dice(poses, 1.5), strict=True):
        assert np.abs(on_grey(*together) - on_grey(*moving_dice([pose], 1.5)[0])).max() <= 8


def test_a_die_moves_by_fractions_of_a_pixel():
    turn, steps = rotations(1)[0], np.arange(8) / 4
    dice = moving_dice([DiePose(turn, 100 + step, 100, 30) for step in steps], 1.5)
    offsets = np.array([centre_of(die.body)[0] for die in dice]) - steps
    assert np.ptp(offsets) < 0.1
    assert offsets[0] == pytest.approx(100, abs=0.4)


def test_a_die_does_not_jump_when_it_comes_to_rest():
    turn = rest_rotation(5, 20)
    moving = on_grey(*moving_dice([DiePose(turn, 120, 130, 22)], 1.5)[0])
    resting = on_grey(*(sprite.placed((120, 130)) for sprite in resting_die(turn, 44, "ivory", 1.5)))
    assert (np.abs(moving - resting).max(axis=2) > 40).sum() < 30


def test_a_higher_die_is_drawn_higher_and_leaves_its_shadow_behind():
    low, high = moving_dice([DiePose(np.eye(3), 100, 150, height) for height in (22, 100)], 1)
    assert centre_of(low.body)[1] - centre_of(high.body)[1] == pytest.approx(rise(78, 1), abs=0.3)
    assert (centre_of(high.shadow) > centre_of(low.shadow) + 15).all()


def test_no_dice_an_unknown_colour_and_a_wild_pose_are_all_drawn():
    assert moving_dice([], 1) == []
    plain, unknown, wild = moving_dice(
        [
            DiePose(np.eye(3), 99, 99, 22),
            DiePose(np.eye(3), 99, 99, 22, colour="tartan"),
            DiePose(np.eye(3), -9e4, 9e4, 9e4),
        ],
        1,
    )
    assert (on_grey(*plain) == on_grey(*unknown)).all()
    assert max(wild.shadow[0].get_size() + wild.body[0].get_size()) < 400
