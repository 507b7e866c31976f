"""The first bytes of a track, which say how long it is. Reading them needs no numpy."""

import struct
from typing import NamedTuple

from engine.throwing.throw import FRAMES_PER_SECOND

MAX_FRAMES = 3 * FRAMES_PER_SECOND
MAX_DICE = 80
MAX_IMPACTS = 400

_VERSION = 2
_LAYOUT = struct.Struct("<BBHH")
HEADER_BYTES = _LAYOUT.size
_WITH_CHIPS = 0xC1
_CHIPS = struct.Struct("<BHI")


class Header(NamedTuple):
    dice: int
    frames: int
    impacts: int


def write_header(header: Header) -> bytes:
    return _LAYOUT.pack(_VERSION, *header)


def read_header(track: bytes) -> Header | None:
    if len(track) < HEADER_BYTES:
        return None
    version, dice, length, impacts = _LAYOUT.unpack_from(track)
    in_bounds = 1 <= dice <= MAX_DICE and 2 <= length <= MAX_FRAMES and impacts <= MAX_IMPACTS
    return Header(dice, length, impacts) if version == _VERSION and in_bounds else None


def joined(dice_track: bytes, chip_track: bytes, chip_frames: int) -> bytes:
    """One track for a move. The chips' part, if there is one, comes first."""
    return _CHIPS.pack(_WITH_CHIPS, chip_frames, len(chip_track)) + chip_track + dice_track


def parted(track: bytes) -> tuple[bytes, bytes]:
    """The dice's part of a track, and the chips'."""
    if len(track) < _CHIPS.size or track[0] != _WITH_CHIPS:
        return track, b""
    end = _CHIPS.size + _CHIPS.unpack_from(track)[2]
    return track[end:], track[_CHIPS.size : end]


def frames(track: bytes) -> int:
    """How many frames a track lasts: 0 if it is empty, or not a track."""
    dice, chips = parted(track)
    header = read_header(dice)
    return max(header.frames if header else 0, min(_CHIPS.unpack_from(track)[1], MAX_FRAMES) if chips else 0)
