"""Smooth-edged plates and marks. pygame's own rounded rectangles are jagged."""

from functools import lru_cache

import pygame

from game.colours import Rgb

_OVERSAMPLE = 4


def plate(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Rgb | None,
    border: Rgb | None,
    radius: int,
    line: int = 1,
) -> None:
    radius = min(max(radius, line), rect.width // 2, rect.height // 2)
    if radius < 1:
        return
    disc = _disc(radius, fill, border, line)
    for x, from_x in ((rect.left, 0), (rect.right - radius, radius)):
        for y, from_y in ((rect.top, 0), (rect.bottom - radius, radius)):
            surface.blit(disc, (x, y), (from_x, from_y, radius, radius))
    tall, wide = rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)
    strips = [
        (fill, tall),
        *((fill, pygame.Rect(x, wide.top, radius, wide.height)) for x in (rect.left, tall.right)),
    ]
    strips += [(border, pygame.Rect(tall.left, y, tall.width, line)) for y in (rect.top, rect.bottom - line)]
    strips += [(border, pygame.Rect(x, wide.top, line, wide.height)) for x in (rect.left, rect.right - line)]
    for colour, strip in strips:
        if colour is not None:
            surface.fill(colour, strip.clip(surface.get_clip()))


@lru_cache(maxsize=96)
def raised_plate(size: tuple[int, int], fill: Rgb, border: Rgb, radius: int, line: int) -> pygame.Surface:
    """A plate that is lit from above."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    plate(picture, picture.get_rect(), fill, border, radius, line)
    shade = pygame.Surface((1, 2), pygame.SRCALPHA)
    shade.fill((255, 255, 255))
    shade.set_at((0, 1), (190, 190, 190))
    picture.blit(pygame.transform.smoothscale(shade, size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=32)
def tick(size: int, colour: Rgb) -> pygame.Surface:
    side = size * _OVERSAMPLE
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*colour, 0))
    outline = ((0.16, 0.54), (0.27, 0.43), (0.42, 0.58), (0.74, 0.22), (0.85, 0.32), (0.43, 0.80))
    pygame.draw.polygon(large, colour, [(x * side, y * side) for x, y in outline])
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=128)
def _disc(radius: int, fill: Rgb | None, border: Rgb | None, line: int) -> pygame.Surface:
    reach = radius * _OVERSAMPLE
    large = pygame.Surface((2 * reach, 2 * reach), pygame.SRCALPHA)
    large.fill((*(border or fill or (0, 0, 0)), 0))
    if fill is not None:
        pygame.draw.circle(large, fill, (reach, reach), reach)
    if border is not None:
        pygame.draw.circle(large, border, (reach, reach), reach, line * _OVERSAMPLE)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
