"""A small still life of a setup's pieces, for its card."""

from pygame import Rect, Surface

from engine.felt.die_kinds import FACES, DieKind
from game.art import ink
from game.art.chips import stack
from game.art.cup import cup
from game.art.dice import die_icon
from game.art.palette import GOLD, INK
from game.art.props import card

_HEIGHT = 104
_STACKS = (9, 5, 7, 3)
_FITTING_WIDTH = 80


def draw_sample(
    surface: Surface,
    rect: Rect,
    dice: tuple[tuple[DieKind, str], ...],
    chips: tuple[str, ...],
    has_cup: bool,
    has_pad: bool,
) -> None:
    """From left to right: a cup, chips, dice in a zigzag, and a score pad."""
    width = _FITTING_WIDTH * (has_cup + has_pad) + 42 * len(chips) + 30 * len(dice) + 14 * bool(dice)
    scale = min(rect.height / _HEIGHT, rect.width / (width + 16))
    x = -width / 2

    def at(across: float, down: float) -> tuple[float, float]:
        return rect.centerx + across * scale, rect.centery + down * scale

    if has_cup:
        cup(True, GOLD, scale).draw(surface, at(x + 36, -2))
        x += _FITTING_WIDTH
    for index, (colour, count) in enumerate(zip(chips, _STACKS, strict=False)):
        for sprite in stack((colour,) * count, scale, index):
            sprite.draw(surface, at(x + 21, 16 + 7 * (index % 2)))
        x += 42
    for index, (kind, look) in enumerate(dice):
        face = len(FACES[kind]) - (index * index % 5 if kind == "d6" else kind == "d%")
        die_icon(face, 36, look, scale, kind).draw(surface, at(x + 22, 20 if index % 2 else -20))
        x += 30
    if has_pad:
        x += 26
        card(62, 82, scale).draw(surface, at(x, -41))
        for line in range(6):
            ink.plate(46, 1, scale, (*INK, 130)).draw(surface, at(x + 8, -28 + 11.5 * line))
        ink.plate(1, 68, scale, (*INK, 130)).draw(surface, at(x + 34, -34))
