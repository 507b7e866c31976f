"""A throw's recorded poses, 60 a second, and their encoding for the network.

After the header, compressed: each die's kind, face and yaw, the impacts, then the poses as changes from
frame to frame. All are 16-bit integers.
"""

import zlib
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.felt.die_kinds import DIE_KINDS, FACES
from engine.felt.pieces import Die
from engine.throwing import quaternions
from engine.throwing.orientation import Pose
from engine.throwing.quaternions import Floats
from engine.throwing.solids import solid_of
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track_header import HEADER_BYTES, Header, parted, read_header, write_header

Surface = Literal["felt", "rail", "die", "chips"]
SURFACES: tuple[Surface, ...] = ("felt", "rail", "die", "chips")

# Steps to a pixel for x, y and height, then to a unit for the quaternion.
_STEPS = np.array([8.0] * 3 + [511.0] * 4)
_STRENGTH_STEPS = 100


class Impact(NamedTuple):
    seconds: float
    die: int
    """The die's place in the throw, from 0."""
    surface: Surface
    strength: float
    x: float


@dataclass(frozen=True, eq=False)
class Track:
    """The poses and impacts of one throw, for playing back at any frame rate."""

    motion: Floats
    """By frame and die: felt x, felt y, the centre's height, and a quaternion."""
    impacts: tuple[Impact, ...] = ()
    """In order."""

    @property
    def count(self) -> int:
        return int(self.motion.shape[1])

    @property
    def seconds(self) -> float:
        return (len(self.motion) - 1) / FRAMES_PER_SECOND

    def poses(self, seconds: float) -> list[Pose]:
        if seconds >= self.seconds:
            return _poses(self.motion[-1, :, :3], self.motion[-1, :, 3:])
        moment = max(seconds, 0.0) * FRAMES_PER_SECOND
        frame = min(int(moment), len(self.motion) - 2)
        before, after = self.motion[frame], self.motion[frame + 1]
        # Neighbouring frames are close and keep one sign, so a straight line is as good as a slerp.
        between = before + (after - before) * (moment - frame)
        return _poses(between[:, :3], quaternions.normalised(between[:, 3:]))

    def impacts_between(self, start: float, end: float) -> tuple[Impact, ...]:
        first, last = (bisect(self.impacts, moment, key=attrgetter("seconds")) for moment in (start, end))
        return self.impacts[first:last]


def encode(track: Track, dice: Sequence[Die]) -> bytes:
    """The bytes of a track that ends on the resting `dice`."""
    motion = track.motion.copy()
    _keep_one_sign(motion[..., 3:])
    steps = np.clip(np.rint(motion * _STEPS), -32767, 32767).astype("<i2")
    changes = np.diff(steps, axis=0, prepend=np.zeros_like(steps[:1])).transpose(2, 1, 0)
    rests = [(DIE_KINDS.index(die.kind), die.face, die.yaw) for die in dice]
    impacts = [_impact_row(impact) for impact in track.impacts]
    numbers = np.concatenate([np.array(part, "<i2").ravel() for part in (rests, impacts, changes)])
    return write_header(Header(len(dice), len(motion), len(impacts))) + _compress(numbers)


def decode(track: bytes) -> Track | None:
    """None if the bytes are not a track. They may come from the network, so nothing in them is trusted."""
    track = parted(track)[0]
    header = read_header(track)
    if header is None:
        return None
    first_impact, first_change = 3 * header.dice, 3 * header.dice + 4 * header.impacts
    numbers = _expand(track[HEADER_BYTES:], first_change + 7 * header.dice * header.frames)
    if numbers is None:
        return None
    changes = numbers[first_change:].reshape(7, header.dice, header.frames)
    motion = _read_motion(changes, numbers[:first_impact].reshape(-1, 3).tolist())
    if motion is None:
        return None
    return Track(motion, _read_impacts(numbers[first_impact:first_change].reshape(-1, 4), motion))


def _read_motion(changes: NDArray[np.int16], rests: list[list[int]]) -> Floats | None:
    motion: Floats = (changes.cumsum(axis=2, dtype=np.int16) / _STEPS[:, None, None]).transpose(2, 1, 0)
    rotations = motion[..., 3:]
    lengths = np.sqrt((rotations * rotations).sum(axis=2, keepdims=True))
    known = all(
        0 <= kind < len(DIE_KINDS) and 1 <= face <= len(FACES[DIE_KINDS[kind]]) for kind, face, _ in rests
    )
    if not known or lengths.min() < 0.5:
        return None
    rotations /= lengths
    # Rounding must not leave the last frame a hair away from the die that is drawn after it.
    rotations[-1] = [solid_of(DIE_KINDS[kind]).rest_quaternion(face, yaw) for kind, face, yaw in rests]
    _keep_one_sign(rotations)
    return motion


def _read_impacts(rows: NDArray[np.int16], motion: Floats) -> tuple[Impact, ...]:
    limits = *motion.shape[:2], len(SURFACES), _STRENGTH_STEPS + 1
    frames, dice, surfaces, strengths = rows[((rows >= 0) & (rows < limits)).all(axis=1)].T
    seconds, names = frames / FRAMES_PER_SECOND, [SURFACES[each] for each in surfaces.tolist()]
    loudness, places = strengths / _STRENGTH_STEPS, motion[frames, dice, 0]
    return tuple(map(Impact, seconds.tolist(), dice.tolist(), names, loudness.tolist(), places.tolist()))


def _poses(centres: Floats, rotations: Floats) -> list[Pose]:
    return list(map(Pose, *centres.T.tolist(), quaternions.to_matrix(rotations)))


def _keep_one_sign(rotations: Floats) -> None:
    """A quaternion and its negative are one rotation. Choose whichever is nearer the frame before."""
    flips = np.where((rotations[1:] * rotations[:-1]).sum(-1) < 0, -1.0, 1.0)
    rotations[1:] *= flips.cumprod(axis=0)[..., None]


def _impact_row(impact: Impact) -> tuple[int, int, int, int]:
    frame = round(impact.seconds * FRAMES_PER_SECOND)
    return frame, impact.die, SURFACES.index(impact.surface), round(impact.strength * _STRENGTH_STEPS)


def _compress(numbers: NDArray[np.int16]) -> bytes:
    # With the sign in the lowest bit, and low bytes before high ones, half the data is zeros in a row.
    folded = ((numbers << 1) ^ (numbers >> 15)).astype("<u2")
    return zlib.compress(folded.view(np.uint8).reshape(-1, 2).T.tobytes(), 1)


def _expand(compressed: bytes, count: int) -> NDArray[np.int16] | None:
    expander = zlib.decompressobj()
    try:
        data = expander.decompress(compressed, 2 * count + 1)
    except zlib.error:
        return None
    if len(data) != 2 * count or not expander.eof:
        return None
    low, high = np.frombuffer(data, np.uint8).reshape(2, count).astype(np.int32)
    folded = low | high << 8
    return np.asarray((folded >> 1) ^ -(folded & 1)).astype(np.int16)
