import numpy as np
import pytest

from engine.felt.pieces import Die, tipped_yaw
from engine.throwing import quaternions
from engine.throwing.orientation import rest_pose, rest_rotation, tipping_pose
from engine.throwing.solids import solid_of

FACES = range(1, 7)
NORMALS = {4: (-1, 0, 0), 3: (1, 0, 0), 5: (0, -1, 0), 2: (0, 1, 0), 6: (0, 0, -1), 1: (0, 0, 1)}


def random_turns(count):
    return quaternions.normalised(np.random.default_rng(1).normal(size=(count, 4)))


@pytest.mark.parametrize("face", FACES)
def test_a_resting_die_has_its_face_straight_up(face):
    for yaw in range(0, 360, 37):
        assert np.allclose(rest_rotation(face, yaw) @ NORMALS[face], (0, 0, 1))
        assert solid_of("d6").top_face(rest_rotation(face, yaw)) == face


@pytest.mark.parametrize("face", range(1, 6))
def test_a_bump_rolls_over_an_edge_once_but_twice_from_three_to_four(face):
    for yaw in (0, 17, 300):
        turn = rest_rotation(face + 1, tipped_yaw(face, yaw)) @ rest_rotation(face, yaw).T
        w, _, _, z = quaternions.from_matrix(turn)
        assert np.degrees(2 * np.arccos(abs(w))) == pytest.approx(180 if face == 3 else 90)
        assert z == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("face", range(1, 6))
def test_a_bump_joins_two_resting_dice_smoothly_and_stays_above_the_felt(face):
    before = Die(1, 1, 50, 60, face, 23)
    after = Die(1, 1, 50, 60, face + 1, tipped_yaw(face, 23))
    poses = [tipping_pose(before, step / 40) for step in range(41)]
    for pose, rest in ((poses[0], rest_pose(before)), (poses[-1], rest_pose(after))):
        assert pose[:3] == pytest.approx(rest[:3])
        assert np.allclose(pose.rotation, rest.rotation)
    assert np.abs(np.diff([pose.rotation for pose in poses], axis=0)).max() < 0.13
    assert all(
        pose.height >= solid_of("d6").half_height(pose.rotation) * before.size - 1e-9 for pose in poses
    )


def test_a_matrix_gives_back_its_quaternion():
    for turn in [*random_turns(50), *np.eye(4)]:
        assert abs(quaternions.from_matrix(quaternions.to_matrix(turn)) @ turn) == pytest.approx(1)
