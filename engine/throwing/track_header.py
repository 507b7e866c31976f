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


def frames(track: bytes) -> int:
    """How many frames a track lasts: 0 if it is empty, or not a track."""
    header = read_header(track)
    return header.frames if header else 0
