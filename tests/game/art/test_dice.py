import itertools

import numpy as np
import pygame
import pytest

from engine.dice_looks import CASINO_LOOKS, LOOKS, RESIN_LOOKS
from engine.felt.die_kinds import DIE_KINDS, FACES
from engine.throwing.measures import SIN_TILT
from engine.throwing.orientation import rest_rotation
from game.art.camera import VIEW
from game.art.dice import DiePose, ShadowMemory, body, die_icon, moving_dice, resin, resting_die
from game.art.dice.batch import Batch, DieLook, Placement
from game.art.dice.model import model_of
from game.art.palette import DIE_COLOURS, die_style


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


@pytest.mark.parametrize("colour", RESIN_LOOKS)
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
    top = np.array([-sprite.left, -sprite.top - size * SIN_TILT * scale])
    on_top = [pip for pip in pips(sprite.image, "ivory") if np.hypot(*(pip - top)) < 0.4 * size * scale]
    assert len(on_top) == face


@pytest.mark.parametrize("rotation", list(rotations(6)))
def test_light_and_outline_match_rays_marched_to_a_rounded_cube(rotation):
    view, edge, size, bevel, ivory = VIEW @ rotation, 132.0, 240, model_of("d6").bevel, die_style("ivory")
    placed = Placement(size / 2 * (1 + 1j), edge, size, size)
    [image] = body.paint(Batch((DieLook(model_of("d6"), ivory, 132, 1),)), view[None], [placed])

    screen = (np.indices((size, size))[:, ::3, ::3].transpose(1, 2, 0) + 0.5 - size / 2) / edge
    point, closest = screen @ view[:2] + view[2], 1.0
    for _ in range(80):
        nearest = point.clip(bevel - 0.5, 0.5 - bevel)
        gap = np.linalg.norm(point - nearest, axis=-1, keepdims=True) - bevel
        point -= np.minimum(gap, 0.1) * view[2]
        closest = np.minimum(closest, gap[..., 0])
    normal = (point - nearest) @ view.T / bevel
    facing = (np.abs(gap[..., 0]) < 1e-4) & (normal[..., 2] > 0.4)
    cell = (normal[facing, :2] * resin.BALL + resin.SIDE / 2).astype(int)
    green = resin.body_table(ivory, 5)[cell[:, 1] * resin.SIDE + cell[:, 0]] >> 8 & 255
    alpha = pygame.surfarray.array_alpha(image)[:size:3, :size:3]
    assert facing.sum() > 500
    assert np.abs(pygame.surfarray.array3d(image)[:size:3, :size:3, 1][facing] - green.astype(int)).mean() < 8
    assert alpha[facing].min() > 220
    assert alpha[closest > 1.5 / edge].max() < 20


def ink(kind, face):
    """Where an icon has dark paint, about its centre."""
    sprite = die_icon(face, 100, "ivory", 1, kind)
    return on_grey(sprite.placed((120, 120))).sum(axis=2) < 230


@pytest.mark.parametrize("kind", ["d4", "d8", "d10", "d%", "d12", "d20"])
def test_every_face_shows_a_numeral_of_its_own(kind):
    numerals = [ink(kind, face) for face in range(1, len(FACES[kind]) + 1)]
    assert min(numeral.sum() for numeral in numerals) > 80
    assert min((one ^ other).sum() for one, other in itertools.combinations(numerals, 2)) > 30


@pytest.mark.parametrize(
    ("kind", "face"), [("d8", 6), ("d10", 6), ("d10", 9), ("d12", 9), ("d20", 6), ("d20", 9)]
)
def test_six_and_nine_are_underlined(kind, face):
    rows = np.flatnonzero(ink(kind, face).any(axis=0))
    assert (np.diff(rows)[len(rows) * 7 // 10 :] > 1).any()


def test_a_casino_die_has_sharp_corners_and_the_felt_shows_through_it():
    resin_die, casino = (
        pygame.surfarray.array_alpha(die_icon(2, 88, look, 1).image) for look in ("crimson", "casino-red")
    )
    assert 180 < np.median(casino[casino > 100]) < 240

    def fullness(alpha):
        solid = alpha > 100
        return solid.sum() / solid.any(axis=0).sum() / solid.any(axis=1).sum()

    assert fullness(casino) > 0.995 > 0.988 > fullness(resin_die)


def test_every_look_that_can_be_chosen_is_drawn():
    assert DIE_COLOURS == LOOKS


@pytest.mark.parametrize("kind", DIE_KINDS)
def test_a_die_is_solid_and_never_cut_off_by_its_image(kind):
    poses = [
        DiePose(turn, 100.3, 100.8, 60, size, kind=kind) for turn in rotations(40) for size in (16, 44, 90)
    ]
    for pose, die in zip(poses, moving_dice(poses, 1.5), strict=True):
        alpha = pygame.surfarray.array_alpha(die.body[0])
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 40
        assert ((alpha > 20) & (alpha < 235)).sum() < 12 * pose.size, "only the outline is see-through"
        assert pygame.surfarray.array_alpha(die.shadow[0])[[0, -1]].max() < 10


def test_a_die_looks_the_same_alone_as_in_a_batch():
    poses = [
        DiePose(turn, 120, 130, 40, 44, colour, kind)
        for turn, colour, kind in zip(rotations(7), LOOKS[5:], DIE_KINDS, strict=False)
    ]
    for pose, together in zip(poses, moving_dice(poses, 1.5), strict=True):
        assert np.abs(on_grey(*together) - on_grey(*moving_dice([pose], 1.5)[0])).mean() < 0.2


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
    assert (np.abs(moving - resting).max(axis=2) > 40).sum() < 60


def test_a_higher_die_is_drawn_higher_and_leaves_its_shadow_behind():
    low, high = moving_dice([DiePose(np.eye(3), 100, 150, height) for height in (22, 100)], 1)
    assert centre_of(low.body)[1] - centre_of(high.body)[1] == pytest.approx(78 * SIN_TILT, abs=0.3)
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
    assert np.abs(on_grey(*plain) - on_grey(*unknown)).mean() < 0.2
    assert max(wild.shadow[0].get_size() + wild.body[0].get_size()) < 400


def test_a_shadow_is_kept_for_one_more_frame_and_follows_its_die_unless_that_has_turned_far():
    memory, (turn, other) = ShadowMemory(), rotations(2)
    first, second, third, turned = (
        moving_dice([DiePose(rotation, x, 100, 40)], 1, memory)[0].shadow
        for rotation, x in ((turn, 100), (turn, 110), (turn, 120), (other, 120))
    )
    assert second == (first[0], (first[1][0] + 10, first[1][1]))
    assert first[0] is not third[0] is not turned[0]


@pytest.mark.parametrize("colour", ["ivory", CASINO_LOOKS[0]])
def test_dice_in_a_crowd_look_as_they_do_alone(colour):
    poses = [DiePose(rotation, 99.3, 120.6, 30, colour=colour) for rotation in rotations(12)]
    for pose, in_crowd in zip(poses, moving_dice(poses, 1.5), strict=True):
        [alone] = moving_dice([pose], 1.5)
        difference = np.abs(on_grey(*alone) - on_grey(*in_crowd))
        assert difference.mean() < 1
