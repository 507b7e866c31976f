import numpy as np
import pytest

from engine.felt.die_kinds import DIE_KINDS, FACES
from engine.felt.pieces import FELT, Die
from engine.throwing import quaternions
from engine.throwing.measures import REACH
from engine.throwing.orientation import rest_pose
from engine.throwing.scripted import throw_by_script
from engine.throwing.solids import solid_of
from engine.throwing.throw import ThrowRequest
from engine.throwing.thrower import throw
from engine.throwing.track import decode

every_kind = pytest.mark.parametrize("kind", DIE_KINDS)


@every_kind
def test_each_face_can_lie_flat_and_on_top_within_the_footprint(kind):
    solid = solid_of(kind)
    assert len(solid.normals) == len(solid.frames) == len(FACES[kind])
    for face in range(1, len(FACES[kind]) + 1):
        rotation = solid.rest_rotation(face, 37 * face)
        assert solid.top_face(rotation) == face
        assert (solid.normals @ rotation[2]).min() == pytest.approx(-1)
        assert solid.half_height(rotation) == pytest.approx(solid.rest_height)
        assert 0.65 < np.linalg.norm(solid.core @ rotation[:2].T, axis=1).max() + solid.rounding < REACH


@every_kind
def test_a_symmetry_changes_the_top_face_and_leaves_the_solid_where_it_was(kind):
    solid = solid_of(kind)
    for landed in quaternions.normalised(np.random.default_rng(1).normal(size=(12, 4))):
        for face in range(1, len(FACES[kind]) + 1):
            symmetry, _ = solid.settle(landed, face)
            assert solid.top_face(quaternions.to_matrix(quaternions.multiply(landed, symmetry))) == face
            turned = solid.corners @ quaternions.to_matrix(symmetry).T
            assert np.linalg.norm(turned[:, None] - solid.corners, axis=2).min(axis=1).max() < 1e-9


@pytest.mark.parametrize("kind", [kind for kind in DIE_KINDS if kind != "d4"])
def test_the_first_face_is_opposite_the_last_and_so_on(kind):
    assert np.allclose(solid_of(kind).ups, -solid_of(kind).ups[::-1])


def test_stored_faces_and_yaws_keep_their_meaning():
    weights = [np.arange(solid_of(kind).frames.size) @ solid_of(kind).frames.ravel() for kind in DIE_KINDS]
    assert weights == pytest.approx([76.08, 53.0, 206.8, 74.41, 74.41, 915.46, 643.33, 53.0], abs=0.01)


def test_faces_count_as_players_expect():
    def values(kind):
        return sorted(Die(1, 1, 0, 0, face, kind=kind).value for face in range(1, len(FACES[kind]) + 1))

    assert values("d%") == list(range(0, 100, 10))
    assert values("dF") == [-1, -1, 0, 0, 1, 1]
    assert values("d10") == list(range(1, 11))
    assert [Die(1, 1, 0, 0, 1, kind=kind).sides for kind in DIE_KINDS] == [4, 6, 8, 10, 10, 12, 20, 6]


@pytest.mark.parametrize("perform", [throw, throw_by_script])
@pytest.mark.parametrize("seed", range(4))
def test_a_mixed_handful_tumbles_smoothly_onto_its_drawn_faces(perform, seed):
    dice = tuple(Die(n, 1, 0, 0, len(FACES[kind]) - seed, kind=kind) for n, kind in enumerate(DIE_KINDS))
    tumble = perform(ThrowRequest(dice, 200, 300, 900, -200, FELT, seed=seed))
    track = decode(tumble.track)
    assert [(die.kind, die.face) for die in tumble.dice] == [(die.kind, die.face) for die in dice]
    for die, pose in zip(tumble.dice, track.poses(track.seconds - 1 / 60), strict=False):
        assert pose[:3] == pytest.approx(rest_pose(die)[:3], abs=6)
        assert np.abs(pose.rotation - rest_pose(die).rotation).max() < 0.3
