"""The pictures of a die's pips or numerals, side by side in one sheet for `marks` to sample."""

from functools import cache
from importlib.resources import files

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.art.cache import cached
from game.art.dice import resin
from game.art.dice.model import ACE, PIP
from game.art.palette import WHITE
from game.art.pixels import Field, blank, grid, inside, length

MARGIN = 1.15
"""A glyph's square reaches this many of its radii from its centre, so that its border is clear."""

_TEXELS = 3
"""For each pixel of a face that is seen squarely."""
_MASTER = 160
_HOLLOW = 0.65
"""How steeply a pip's wall leans in at its lip."""
_ENGRAVED = 0.9
_FIGURE_HEIGHT = 1.42
"""In radii."""


GlyphSheet = NDArray[np.uint8]
"""Two squares of `resin.ink_codes` for each glyph: a sharp one, and a softer one for steep slants."""


@cached
def glyph_sheet(glyphs: tuple[tuple[str, float], ...], edge: int, flush: bool) -> GlyphSheet:
    """For a die of `edge` window pixels. Marks that are not `flush` are sunk into it."""
    side = min(max(round(2 * MARGIN * max(radius for _, radius in glyphs) * edge * _TEXELS), 16), _MASTER)
    shapes = np.array(
        [_shape(glyph, side, radius * edge, blur) for glyph, radius in glyphs for blur in (1, 2)]
    )
    cover, leans = shapes[:, 0], shapes[:, 1:] * (0.1 if flush else 1)
    cover[:, [0, -1]] = cover[:, :, [0, -1]] = 0
    return resin.ink_codes(cover, leans[:, 0], leans[:, 1])


def _shape(glyph: str, side: int, radius: float, blur: int) -> tuple[Field, ...]:
    """Coverage, and how far the surface leans to the right and downwards."""
    if glyph in (PIP, ACE):
        x, y = np.broadcast_arrays(*grid(-side / 2, -side / 2, side, side, 2 * MARGIN / side))
        return (
            inside((length(x, y) - 1) * radius / (0.3 + 0.75 * blur)),
            -_HOLLOW * x.clip(-1, 1),
            -_HOLLOW * y.clip(-1, 1),
        )
    sharp = pygame.transform.smoothscale(_numeral(glyph), (side, side))
    cover = pygame.surfarray.array_alpha(pygame.transform.box_blur(sharp, blur)).T / np.float32(255)
    down, across = np.gradient(cover)
    return cover, 0.15 + across * _ENGRAVED, 0.1 + down * _ENGRAVED


@cache
def _numeral(glyph: str) -> Surface:
    """A closing "_" underlines it, which tells a 6 from a 9."""
    sheet, radius = blank(_MASTER, _MASTER, WHITE), _MASTER / 2 / MARGIN
    centre = sheet.get_rect().center
    if glyph in "+−":
        for size in ((1.7, 0.4), (0.4, 1.7))[: 1 + (glyph == "+")]:
            bar = Rect(0, 0, size[0] * radius, size[1] * radius).move_to(center=centre)
            pygame.draw.rect(sheet, WHITE, bar, border_radius=round(radius / 8))
        return sheet
    digits, underlined = glyph.rstrip("_"), glyph.endswith("_")
    text = _font().render(digits, True, WHITE)
    text = text.subsurface(text.get_bounding_rect())
    height = radius * _FIGURE_HEIGHT * (0.86 if underlined or len(digits) > 1 else 1)
    width = min(text.width * height / text.height, radius * 1.62)
    box = Rect(0, 0, width, height).move_to(center=centre).move(0, -radius * 0.2 * underlined)
    sheet.blit(pygame.transform.smoothscale(text, box.size), box)
    if underlined:
        line = Rect(0, 0, radius * 0.9, radius * 0.2).move_to(midtop=box.midbottom).move(0, radius * 0.16)
        pygame.draw.rect(sheet, WHITE, line, border_radius=line.height // 2)
    return sheet


@cache
def _font() -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(str(files("fontpkg_literata") / "files" / "Literata[opsz,wght].ttf"), 110)
    font.bold = True
    return font
