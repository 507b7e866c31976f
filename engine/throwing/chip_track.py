"""The paths of the chips that a throw or a toss moves, and the sounds that they make."""

from collections.abc import Sequence
from itertools import accumulate, compress
from typing import Annotated, Literal

import msgspec

from engine.records import Coordinate, Count, Record
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track_header import MAX_FRAMES, MAX_IMPACTS

ChipSurface = Literal["cloth", "chips", "rail", "topple"]

FRAMES_A_TICK = 2
"""Chips move in nearly straight lines, so their paths need a point only every other frame."""
TICKS_PER_SECOND = FRAMES_PER_SECOND // FRAMES_A_TICK

_STEPS = 2
"""To a pixel. A tick's change of position then nearly always packs into one byte."""
_MOST_PATHS = 400

_Tick = Annotated[int, msgspec.Meta(ge=0, le=MAX_FRAMES // FRAMES_A_TICK)]
_Changes = Annotated[tuple[Coordinate, ...], msgspec.Meta(min_length=1, max_length=MAX_FRAMES + 1)]


class ChipPath(Record, frozen=True):
    """The way of one part of a spilled stack. Each axis is its first value, then the changes."""

    stack: Count
    part: Count
    start: _Tick
    tossed: bool
    x: _Changes
    y: _Changes
    lift: _Changes

    @classmethod
    def through(
        cls, stack: int, part: int, start: int, tossed: bool, points: Sequence[Sequence[float]]
    ) -> "ChipPath":
        axes = ([round(value * _STEPS) for value in axis] for axis in zip(*points, strict=True))
        x, y, lift = ((axis[0], *map(int.__sub__, axis[1:], axis)) for axis in axes)
        return cls(stack, part, start, tossed, x, y, lift)

    @property
    def ticks_aloft(self) -> int:
        """The tick of its path at which it has come down on the cloth."""
        return max(compress(range(len(self.lift)), self.lift), default=0)

    def points(self) -> list[tuple[float, float, float]]:
        steps = zip(accumulate(self.x), accumulate(self.y), accumulate(self.lift), strict=False)
        return [(x / _STEPS, y / _STEPS, lift / _STEPS) for x, y, lift in steps]


class ChipImpact(Record, frozen=True):
    tick: _Tick
    surface: ChipSurface
    count: Count
    percent: Annotated[int, msgspec.Meta(ge=0, le=100)]
    x: Coordinate


class ChipTrack(Record, frozen=True):
    """All that is seen and heard of the chips in one throw or toss."""

    paths: Annotated[tuple[ChipPath, ...], msgspec.Meta(max_length=_MOST_PATHS)] = ()
    impacts: Annotated[tuple[ChipImpact, ...], msgspec.Meta(max_length=MAX_IMPACTS)] = ()

    @property
    def frames(self) -> int:
        return FRAMES_A_TICK * max((path.start + len(path.x) for path in self.paths), default=0)


def decode_chips(data: bytes) -> ChipTrack:
    """Empty if the bytes, which may come from the network, are not a track of chips."""
    try:
        return msgspec.msgpack.decode(data, type=ChipTrack)
    except msgspec.DecodeError:
        return ChipTrack()
