import math
import random
import threading
from functools import reduce
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from engine.felt.pieces import CHIP_RADIUS, FELT, Box, Die, Stack
from engine.felt.state import Felt
from engine.spilling import spilled, spread
from engine.throwing import hand, thrower
from engine.throwing.landing import land
from engine.throwing.measures import COS_TILT, SIN_TILT
from engine.throwing.orientation import rest_pose
from engine.throwing.placing import place_without_physics
from engine.throwing.scripted import throw_by_script
from engine.throwing.solids import solid_of
from engine.throwing.throw import Airborne, ThrowRequest
from engine.throwing.thrower import throw
from engine.throwing.track import decode

needs_rapier = pytest.mark.skipif(not thrower.HAS_PHYSICS, reason="rapier3d has no wheel for this machine")

LANE = Box(0, 170, 992, 270)
CARD = Box(366, 200, 260, 60)
STACKS = tuple(
    Stack(number, ("plot",) * count, x, y)
    for number, (count, x, y) in enumerate([(12, 470, 340), (1, 515, 340), (5, 150, 400), (10, 850, 260)])
)


def dice(count, size=44, first=0):
    return tuple(Die(first + n, 1, 0, 0, (n * 5 + first) % 6 + 1, size=size) for n in range(count))


def crowded(count, size, seed):
    chance = random.Random(seed)
    hand_at = chance.randint(-50, 1040), chance.randint(-50, 660)
    flick = chance.randint(-1500, 1500), chance.randint(-1500, 1500)
    resting = (Die(90, 2, 300, 380, 6, 20), Die(91, 2, 700, 330, 1, 45))
    return ThrowRequest(dice(count, size), *hand_at, *flick, LANE, STACKS, resting, (CARD,), seed=seed)


def apart(one, other):
    return math.hypot(one.x - other.x, (one.y - other.y) / COS_TILT)


def assert_well_placed(request, tumble):
    felt = Felt(request.layout, request.stacks, next_id=1000)
    stacks = reduce(spread, spilled(felt, tumble.spills), felt).stacks
    assert [(die.id, die.face) for die in tumble.dice] == [(die.id, die.face) for die in request.dice]
    for die in tumble.dice:
        assert request.tray.inset(die.size // 2 - 1).holds(die.at)
        assert die.y - die.size * (SIN_TILT + 0.45) >= request.tray.y
        assert not any(block.inset(-die.size // 3).holds(die.at) for block in request.blocks)
        for stack in stacks:
            assert apart(die, stack) >= CHIP_RADIUS + die.size / 2
            top_face_y, top_chip_y = die.y - die.size * SIN_TILT, stack.y - 5 * stack.count
            if die.y < stack.y:
                assert math.hypot(die.x - stack.x, top_face_y - top_chip_y) >= CHIP_RADIUS + die.size / 4
    for one, other in combinations(tumble.dice + request.resting, 2):
        assert apart(one, other) >= (one.size + other.size) * 0.6


def assert_ends_on_the_drawn_faces(tumble):
    track = decode(tumble.track)
    assert track.seconds <= 3
    for die, last, before in zip(
        tumble.dice, track.poses(3), track.poses(track.seconds - 1 / 60), strict=True
    ):
        assert solid_of(die.kind).top_face(last.rotation) == die.face
        assert last[:3] == pytest.approx(rest_pose(die)[:3], abs=0.07)
        assert np.allclose(last.rotation, rest_pose(die).rotation, atol=1e-12)
        assert np.abs(last.rotation - before.rotation).max() < 0.3


def test_a_thousand_throws_into_corners_or_at_top_speed_rest_flat_and_in_view_within_three_seconds():
    chance = random.Random(1)
    for seed in range(1000):
        right, down = chance.choice((-1, 1)), chance.choice((-1, 1))
        if seed % 2:
            start = 496 + right * chance.randint(200, 496), 306 + down * chance.randint(100, 306)
            flick = right * chance.randint(200, 2000), down * chance.randint(200, 2000)
        else:
            start = 496 + right * chance.randint(500, 900), 306 + down * chance.randint(0, 600)
            flick = chance.randint(-100_000, 100_000), chance.randint(-100_000, 100_000)
        request = ThrowRequest(dice(6), *start, *flick, FELT, seed=seed)
        tumble = throw(request)
        assert_well_placed(request, tumble)
        assert_ends_on_the_drawn_faces(tumble)


@pytest.mark.parametrize("perform", [throw, throw_by_script, place_without_physics])
@pytest.mark.parametrize(("count", "size"), [(1, 44), (6, 44), (5, 16), (13, 36), (30, 44), (30, 16)])
def test_dice_in_a_crowded_lane_end_apart_and_never_behind_a_stack(perform, count, size):
    for seed in range(3):
        request = crowded(count, size, seed)
        tumble = perform(request)
        assert_well_placed(request, tumble)
        if perform is not place_without_physics:
            assert_ends_on_the_drawn_faces(tumble)


@pytest.mark.parametrize("perform", [throw, throw_by_script])
def test_dice_leave_the_hand_from_where_they_were_held_and_never_jump(perform):
    for seed in range(12):
        request = crowded(6, 44, seed)
        track = decode(perform(request).track)
        held = hand.held_poses(6, 44, request.x, request.y, seed)
        for seconds, allowed in ((0, 4), (0.05, 22)):
            flown = hand.fly_on(held, 44, request.x, request.y, request.vx, request.vy, LANE, seconds)
            gaps = [math.dist(a[:3], b[:3]) for a, b in zip(flown, track.poses(seconds), strict=True)]
            assert np.median(gaps) < allowed
        assert np.abs(np.diff(track.motion[..., :3], axis=0)).max() < 40


@pytest.mark.parametrize("perform", [throw, throw_by_script])
def test_dice_follow_the_flick_and_go_further_for_a_harder_one(perform):
    def middle(vx, vy):
        landed = perform(ThrowRequest(dice(6), 200, 400, vx, vy, FELT)).dice
        return np.mean([die.at for die in landed], axis=0) - (200, 400)

    assert np.hypot(*middle(0, 0)) < 60
    assert 60 < middle(400, 0)[0] < middle(1000, 0)[0] - 100
    assert middle(0, -450)[1] < -60


def test_the_faces_asked_for_do_not_change_the_path():
    request = crowded(6, 44, 1)
    sixes = replace(request, dice=tuple(replace(die, face=6) for die in request.dice))
    assert np.array_equal(*(decode(throw(each).track).motion[..., :3] for each in (request, sixes)))


@needs_rapier
@pytest.mark.parametrize(
    ("surface", "obstacles"),
    [
        ("rail", {"tray": Box(0, 0, 560, 612)}),
        ("rail", {"blocks": (Box(560, 0, 60, 612),)}),
        ("chips", {"stacks": tuple(Stack(n, ("plot",) * 10, 580, 20 + 42 * n) for n in range(15))}),
        ("die", {"resting": tuple(Die(50 + n, 2, 590, 30 + 55 * n, 6) for n in range(11))}),
    ],
)
def test_dice_bounce_off_what_is_in_the_way_with_its_sound(surface, obstacles):
    request = replace(ThrowRequest(dice(1), 300, 300, 1000, 0, FELT), **obstacles)
    tracks = [decode(throw(replace(request, seed=seed)).track) for seed in range(10)]
    rebounds = [track for track in tracks if track.motion[-1, 0, 0] < track.motion[:, 0, 0].max() - 3 < 560]
    heard = [{hit.surface for hit in track.impacts} for track in rebounds]
    assert heard.count({"felt", surface}) >= 6


@needs_rapier
@pytest.mark.parametrize("head_start", [0, 8, 25])
def test_simultaneous_throws_never_pass_through_each_other_or_end_on_one_spot(head_start):
    for seed in range(15):
        first = throw(ThrowRequest(dice(6), 250, 300, 800, 0, LANE, seed=seed))
        flying = Airborne(first.dice, first.track, head_start)
        request = ThrowRequest(dice(6, first=10), 740, 300, -800, 0, LANE, airborne=(flying,), seed=seed + 50)
        second = throw(request)
        assert_well_placed(replace(request, resting=first.dice), second)
        one, other = decode(first.track), decode(second.track)
        for frame in range(4, 180):
            theirs = one.motion[min(frame + head_start, len(one.motion) - 1), :, None, :3]
            ours = other.motion[min(frame, len(other.motion) - 1), :, :3]
            # Cubes that touch face to face are 44 apart, and contacts are a little soft.
            assert np.linalg.norm((theirs - ours) / (1, COS_TILT, 1), axis=2).min() > 43


def test_a_die_left_cocked_on_another_hops_down_to_a_free_spot():
    request = ThrowRequest(dice(2), 0, 0, 0, 0, FELT)
    heap = [[300, 300, 22, 1, 0, 0, 0], [305, 300, 70, math.cos(0.3), math.sin(0.3), 0, 0]]
    motion, landed = land(request, np.array([heap] * 5))
    assert landed[0].at == (300, 300)
    assert apart(*landed) > 55
    assert np.abs(np.diff(motion[..., :3], axis=0)).max() < 15


def test_without_rapier_the_dice_still_tumble(monkeypatch):
    monkeypatch.setattr(thrower, "HAS_PHYSICS", False)
    request = crowded(6, 44, 2)
    assert throw(request) == throw_by_script(request)


@pytest.mark.parametrize("perform", [throw, throw_by_script, place_without_physics])
def test_a_tray_too_small_for_the_dice_still_gives_an_answer(perform):
    tray = Box(100, 100, 90, 90)
    landed = perform(ThrowRequest(dice(6), -100_000, 100_000, 5, 5, tray, seed=-1)).dice
    assert [tray.holds(die.at) for die in landed] == [True] * 6


@pytest.mark.parametrize("count", range(1, 31))
def test_dice_in_a_hand_do_not_touch(count):
    spots = np.array(hand.formation(count, 44)) / (1, COS_TILT, 1)
    assert len(spots) == count
    assert all(math.dist(one, other) > 44 * 1.4 for one, other in combinations(spots, 2))


def test_work_is_done_once_on_rapiers_thread_and_its_faults_come_back():
    threads = []
    thrower.where_throws_are_fastest(lambda: threads.append(threading.get_ident()))
    assert len(threads) == 1 and threads != [threading.get_ident()]
    with pytest.raises(ZeroDivisionError):
        thrower.where_throws_are_fastest(lambda: 1 / 0)
