"""The chips and dice that are set out on a new sandbox table."""

from engine.chips import BANK, ChipsMoved
from engine.dice import DiceLaid
from engine.felt.pieces import Die
from engine.felt.state import Felt
from engine.procedure import Events
from engine.records import SeatId

_STACKS = (
    ("black", 10, (92, 474)),
    ("green", 8, (140, 466)),
    ("red", 10, (188, 480)),
    ("purple", 4, (114, 540)),
    ("white", 6, (164, 548)),
    ("blue", 1, (228, 552)),
    ("blue", 10, (804, 478)),
    ("red", 7, (852, 464)),
    ("black", 9, (900, 476)),
    ("white", 5, (828, 546)),
    ("green", 3, (878, 540)),
    ("purple", 1, (762, 548)),
)
_DICE = (
    ("ivory", 5, 20, (396, 338)),
    ("crimson", 3, 65, (468, 306)),
    ("ivory", 6, 350, (540, 334)),
    ("ivory", 2, 40, (448, 396)),
    ("crimson", 4, 10, (522, 408)),
    ("crimson", 1, 305, (604, 378)),
)


def set_out(felt: Felt, seat: SeatId) -> Events:
    dice = tuple(
        Die(felt.next_id + index, seat, *at, face, yaw, colour=colour)
        for index, (colour, face, yaw, at) in enumerate(_DICE)
    )
    return [DiceLaid(dice), *(ChipsMoved(BANK, colour, count, at=at) for colour, count, at in _STACKS)]
