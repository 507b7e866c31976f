"""The totals that rise beside thrown dice for a moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from pygame import Rect, Surface

from engine.felt.pieces import Die, Point
from engine.felt.state import Felt
from game.art.sprite import Sprite
from game.felt.input.hit_test import box_of
from game.felt.render.labels import tag

_SECONDS = 2.2
_RISE, _RISE_SECONDS = 14, 0.25
_ROOM = (96, 52)
_NEAR = sorted(((x * 24, y * 20) for x in range(-9, 10) for y in range(-7, 8)), key=lambda at: hypot(*at))


@dataclass
class _Total:
    text: str
    at: Point
    age: float


class Totals:
    """Places each total on bare felt near its dice, and animates it."""

    def __init__(self) -> None:
        self._showing: list[_Total] = []
        self._changed: list[_Total] = []

    def add(self, text: str, dice: Sequence[Die], felt: Felt, still: bool) -> None:
        middle = sum(die.x for die in dice) // len(dice), sum(die.y for die in dice) // len(dice)
        tray, *taken = (
            Rect(b.x, b.y, b.width, b.height) for b in (felt.layout.tray, *map(box_of, felt.pieces))
        )
        wanted = Rect((0, 0), _ROOM).move_to(center=middle).clamp(tray)
        spots = (wanted.move(offset) for offset in _NEAR)
        spot = next((each for each in spots if each.collidelist(taken) < 0 and tray.contains(each)), wanted)
        self._showing.append(_Total(text, spot.center, _RISE_SECONDS if still else 0.0))

    def update(self, dt: float) -> bool:
        for total in self._showing:
            total.age += dt
        self._changed = [each for each in self._showing if not _RISE_SECONDS + 2 * dt < each.age < _SECONDS]
        self._showing = [total for total in self._showing if total.age < _SECONDS]
        return bool(self._showing or self._changed)

    def changed_areas(self, felt: Rect, scale: float) -> list[Rect]:
        return [_placed(total, felt, scale)[1].inflate(2, 2 * _RISE * scale + 2) for total in self._changed]

    def draw(self, surface: Surface, felt: Rect, scale: float) -> None:
        for total in self._showing:
            sprite, rect = _placed(total, felt, scale)
            surface.blit(sprite.image, rect)


def _placed(total: _Total, felt: Rect, scale: float) -> tuple[Sprite, Rect]:
    sprite = tag(total.text, round(26 * scale), "chosen")
    below = _RISE * max(1 - total.age / _RISE_SECONDS, 0) ** 2
    centre = felt.x + total.at[0] * scale, felt.y + (total.at[1] + below) * scale
    return sprite, sprite.image.get_rect(center=centre).clamp(felt)
