"""The menu's picture of each game, made of the pieces that it is played with."""

import pygame

from engine.throwing.orientation import rest_rotation
from game.art.chips import stack
from game.art.dice import resting_die
from game.art.ink import glow_circle, stakes_ring
from game.art.palette import DIE_COLOURS, ink
from game.art.sprite import Piece
from game.screens.page import LOOKS

SIZE = (300, 210)
_RING = 88

# Each stack is (kind, chips, x, y) and each die (colour, face, yaw, x, y), from the ring's centre.
_STACKS = {
    "prophets": (("plot", 9, -52, -8), ("rewards", 6, -8, -30), ("stakes", 3, -66, 44)),
    "disconnect": (("kitty", 8, -54, -12), ("xp", 4, -70, 38)),
    "sandbox": (("red", 10, -56, -14), ("blue", 7, -8, -34), ("black", 5, 40, -26), ("white", 3, -62, 40)),
}
_DICE = {
    "prophets": ((0, 6, 20, 4, 42), (1, 6, 65, 62, -2), (1, 6, 350, 74, 60)),
    "disconnect": ((2, 5, 10, 14, -24), (2, 4, 40, -6, 46), (0, 6, 75, 66, 26)),
    "sandbox": ((0, 5, 30, 6, 46), (3, 2, 70, 70, 40)),
}


def paint_still_life(surface: pygame.Surface, rect: pygame.Rect, game: str, chosen: bool) -> None:
    scale, mood = round(min(rect.width / SIZE[0], rect.height / SIZE[1]), 2), LOOKS[game].mood
    stakes_ring(mood, scale, _RING).draw(surface, rect.center, 1 if chosen else 0.45)
    pieces = [(y, x, stack((kind,) * count, scale, seed=count)) for kind, count, x, y in _STACKS[game]]
    pieces += [(y, x, _die(colour, face, yaw, scale)) for colour, face, yaw, x, y in _DICE[game]]
    placed = [((rect.centerx + x * scale, rect.centery + y * scale), piece) for y, x, piece in sorted(pieces)]
    for at, piece in placed:
        piece.shadow.draw(surface, at)
    # The surface is clear, and there a shadow drawn over a faint glow would come out as a pale patch.
    if chosen:
        glow_circle(_RING, scale, ink(mood)).draw(surface, rect.center)
    for at, piece in placed:
        piece.body.draw(surface, at)


def _die(colour: int, face: int, yaw: int, scale: float) -> Piece:
    return resting_die(rest_rotation(face, yaw), 42, DIE_COLOURS[colour], scale)
