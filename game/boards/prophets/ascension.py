"""The Number of the Best: the table darkens, and six 6s rise from the felt to circle the Prophet's sigil."""

import math
from dataclasses import dataclass

import pygame

from engine.felt.pieces import FELT, Die
from engine.prophets.pause import ASCENSION_SECONDS
from engine.prophets.sheet import Prophet
from game.art import ink, palette
from game.art.ascension import draw_ascension
from game.art.cloth import RAIL
from game.art.dice import die_icon
from game.boards.painter import FeltPen
from game.prompts.forms.decks import sigil_of

_CENTRE = (FELT.centre[0], 296)
_ORBIT = 176
_NIGHT = (8, 5, 16)
_BRIGHT = (255, 246, 220)
_FADE_SECONDS = 1.0


@dataclass
class Ascension:
    """One ascension as it plays, `age` seconds in."""

    sheet: Prophet
    dice: list[Die]
    still: bool
    """With reduced motion it only fades in and out."""
    age: float = 0

    @property
    def is_over(self) -> bool:
        return self.age >= ASCENSION_SECONDS

    def draw(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        area = felt.inflate(round(2 * RAIL * scale), round(2 * RAIL * scale)).clip(surface.get_rect())
        leaving = _eased(self.age, ASCENSION_SECONDS - _FADE_SECONDS, _FADE_SECONDS)
        table = surface.subsurface(area).copy() if leaving else None
        clip = surface.get_clip()
        surface.set_clip(area)
        self._draw_night(surface, area)
        pen = FeltPen(surface, felt, FELT, scale)
        draw_ascension(surface, pen.at(_CENTRE), self.age, scale, sigil_of(self.sheet.god), self.still)
        self._draw_dice(pen)
        self._draw_words(pen)
        if table:
            table.set_alpha(round(255 * leaving))
            surface.blit(table, area)
        surface.set_clip(clip)

    def _draw_night(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        veil = pygame.Surface(area.size)
        veil.fill(_NIGHT)
        veil.set_alpha(round(243 * _eased(self.age, 0, 1.2)))
        surface.blit(veil, area)

    def _draw_dice(self, pen: FeltPen) -> None:
        turned = 0 if self.still else self.age * 0.35
        for index, die in enumerate(self.dice):
            angle = turned + math.tau * index / len(self.dice)
            seat = pygame.Vector2(_CENTRE) + _ORBIT * pygame.Vector2(math.cos(angle), math.sin(angle))
            risen = _eased(self.age, 0.6 + 0.22 * index, 1.3)
            x, y = seat if self.still else pygame.Vector2(die.at).lerp(seat, risen)
            opacity = risen if self.still else _eased(self.age, 0, 0.5)
            ink.glow_circle(30, pen.scale).draw(pen.surface, pen.at((x, y)), risen)
            die_icon(6, 46, die.colour, pen.scale).draw(pen.surface, pen.at((x, y)), opacity)

    def _draw_words(self, pen: FeltPen) -> None:
        lines = (
            ("The Number of the Best", 46, 42, palette.GOLD, 1.2),
            (f"{self.sheet.name} ascends", 538, 38, _BRIGHT, 2.6),
            (f"and is one with {self.sheet.god}", 580, 22, palette.GOLD, 3.4),
        )
        for text, y, size, colour, start in lines:
            image = pen.render(
                text, size, colour, FELT.width - 40, face="heading", max_lines=1, align="centre"
            ).copy()
            image.set_alpha(round(255 * _eased(self.age, start, 1)))
            pen.surface.blit(image, image.get_rect(center=pen.at((_CENTRE[0], y))))


def _eased(age: float, start: float, seconds: float) -> float:
    progress = min(max((age - start) / seconds, 0), 1)
    return progress * progress * (3 - 2 * progress)
