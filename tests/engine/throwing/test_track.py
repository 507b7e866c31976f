import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.felt.pieces import FELT, Die
from engine.throwing.throw import ThrowRequest
from engine.throwing.thrower import throw
from engine.throwing.track import decode, encode
from engine.throwing.track_header import HEADER_BYTES, MAX_FRAMES, Header, frames, write_header

DICE = tuple(Die(number, 1, 0, 0, number % 6 + 1) for number in range(12))
TUMBLE = throw(ThrowRequest(DICE, 200, 300, 900, -200, FELT))


def test_a_track_survives_its_bytes():
    track = decode(TUMBLE.track)
    again = decode(encode(track, TUMBLE.dice))
    assert np.allclose(again.motion, track.motion, atol=0.003)
    assert again.impacts == track.impacts
    assert frames(TUMBLE.track) == len(track.motion)


def test_twelve_dice_fit_in_eight_kilobytes():
    assert len(TUMBLE.track) < 8192


def test_a_pose_between_two_frames_lies_between_them_and_is_a_rotation():
    track = decode(TUMBLE.track)
    before, between, after = (track.poses(frame / 60)[0] for frame in (10, 10.5, 11))
    assert between.x == pytest.approx((before.x + after.x) / 2)
    assert np.allclose(between.rotation @ between.rotation.T, np.eye(3))


@pytest.mark.parametrize("rate", [10, 60, 144])
def test_every_impact_is_heard_once_at_any_frame_rate(rate):
    track = decode(TUMBLE.track)
    heard = [hit for n in range(3 * rate) for hit in track.impacts_between(n / rate, (n + 1) / rate)]
    assert heard
    assert tuple(heard) == track.impacts


def test_a_track_cut_short_is_refused():
    assert all(decode(TUMBLE.track[:length]) is None for length in range(0, len(TUMBLE.track), 41))


def test_a_track_longer_than_it_says_or_than_three_seconds_is_refused():
    assert decode(write_header(Header(1, 2, 0)) + zlib.compress(bytes(5_000_000))) is None
    assert frames(write_header(Header(1, MAX_FRAMES + 1, 0))) == 0


@given(st.binary(max_size=40))
def test_garbage_is_not_a_track(garbage):
    assert decode(garbage) is None


@given(st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 255)), max_size=6))
def test_damaged_numbers_give_no_track_or_a_usable_one(damage):
    body = bytearray(zlib.decompress(TUMBLE.track[HEADER_BYTES:]))
    for place, value in damage:
        body[place * 997 % len(body)] = value
    track = decode(TUMBLE.track[:HEADER_BYTES] + zlib.compress(body))
    assert track is None or all(np.isfinite(pose.rotation).all() for pose in track.poses(0.51))


def test_the_rules_and_the_host_can_handle_dice_without_numpy():
    modules = (
        "engine.felt.pieces, engine.throwing.placing, engine.throwing.track_header, net.server.dice_process"
    )
    script = f"import sys, {modules}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
