"""The exhibitor's logo and link, and the challenge's board, as the kiosk's screens show them."""

import io
from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from game.art.branding import BRANDING
from game.kiosk.config import KioskConfig
from game.kiosk.usage import BOARD_LENGTH, BoardScore
from game.prompts.nodes import Column, Node, Picture
from game.prompts.wording import shortened
from game.tutorial.large_text import short_link, write
from game.widgets import Canvas, Theme, shapes
from game.widgets.stage import Regions
from game.widgets.text import render_text

_LIGHT, _DARK = (246, 240, 226), (24, 20, 18)
_DARK_PICTURE = 125
_MARK_SIDE = 128


def brand_the_table(config: KioskConfig) -> None:
    BRANDING.felt = config.felt_colour
    BRANDING.chip_mark = _on_a_disc(_loaded(config.chip_mark)) if config.chip_mark else None


def name_sign(config: KioskConfig, height: float) -> Node:
    return Canvas(partial(_paint_name, config), height=height)


def link_sign(link: str, side: float) -> Node | None:
    if not link:
        return None
    return Column([Picture("qr", side, side, (link,)), _caption(short_link(link), 16, height=22)], gap=0)


def board_sign(best: Sequence[BoardScore], row_height: float) -> Node:
    rows = min(max(len(best), 1), BOARD_LENGTH) + 1
    return Canvas(partial(_paint_board, tuple(best), rows), height=row_height * rows, state=tuple(best))


def strip_sign(config: KioskConfig, rect: pygame.Rect, theme: Theme) -> Regions:
    """The name and the link, along an edge of the window."""
    room = rect.inflate(-theme.px(8), -theme.px(8))
    side = min(room.size)
    code = pygame.Rect(0, 0, side, side).move_to(bottomright=room.bottomright)
    if room.width > room.height:
        name = room.move_to(width=room.width - side - theme.px(8), height=side * 0.78)
        label, words = short_link(config.link), name.move_to(top=name.bottom, height=side - name.height)
    else:
        name = room.move_to(height=min(1.4 * side, room.height - 2 * side))
        label, words = "Scan me", code.move_to(height=theme.px(28)).move_to(bottom=code.top)
    return {
        "ground": (Canvas(lambda surface, rect, theme: surface.fill(theme.colour("ground"), rect)), rect),
        "name": (name_sign(config, 0), name),
        "label": (_caption(label, 18), words),
        "code": (Picture("qr", state=(config.link,)), code),
    }


def _caption(words: str, size: int, height: float = 0) -> Node:
    def paint(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        write(surface, words, rect, theme.px(size), theme.colour("ink"))

    return Canvas(paint, height=height, state=(words,))


def _paint_name(config: KioskConfig, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    if rect.height < theme.px(20):
        return
    if config.logo and rect.height > theme.px(40):
        logo, room = _loaded(config.logo), rect.move_to(height=rect.height * 0.68)
        place = logo.get_rect().fit(room.inflate(-theme.px(16), -theme.px(12)))
        if (ground := _ground_for(logo)) == _LIGHT:
            shapes.plate(surface, place.inflate(theme.px(12), theme.px(12)), ground, None, theme.px(6))
        surface.blit(pygame.transform.smoothscale(logo, place.size), place)
        rect = rect.move_to(top=room.bottom, height=rect.height - room.height)
    size = min(theme.px(34), rect.width / 7.5)
    write(surface, config.title, rect, size, theme.colour("ink"), face="heading", bold=True)


def _paint_board(
    best: tuple[BoardScore, ...], rows: int, surface: pygame.Surface, rect: pygame.Rect, theme: Theme
) -> None:
    row = rect.move_to(height=rect.height // rows).inflate(-theme.px(12), 0)
    size = round(min(row.height * 0.68, row.width / 12))
    write(surface, "Today’s best", row, size, theme.colour("accent"), face="heading", bold=True)
    if not best:
        write(surface, "Nobody yet. Be the first!", row.move(0, row.height), size * 0.9, theme.colour("ink"))
    for rank, score in enumerate(best[:BOARD_LENGTH], 1):
        line = row.move(0, rank * row.height)
        name = render_text(f"{rank}. {shortened(score.name, 18)}", size, theme.colour("ink"))
        points = render_text(f"{score.points:,}", size, theme.colour("accent"), bold=True)
        surface.blit(name, name.get_rect(midleft=line.midleft))
        surface.blit(points, points.get_rect(midright=line.midright))


@lru_cache(maxsize=2)
def _loaded(png: bytes) -> pygame.Surface:
    return pygame.image.load(io.BytesIO(png))


def _ground_for(picture: pygame.Surface) -> tuple[int, int, int]:
    """What it stands out on."""
    mean = pygame.Color(pygame.transform.average_color(picture, consider_alpha=True))
    return _LIGHT if mean.grayscale().r < _DARK_PICTURE else _DARK


def _on_a_disc(picture: pygame.Surface) -> pygame.Surface:
    """Chips' inlays are light or dark, so a mark brings its own."""
    disc = pygame.Surface((_MARK_SIDE, _MARK_SIDE), pygame.SRCALPHA)
    disc.fill((*_ground_for(picture), 0))
    pygame.draw.aacircle(disc, _ground_for(picture), disc.get_rect().center, _MARK_SIDE / 2 - 1)
    zoom = _MARK_SIDE / pygame.Vector2(picture.size).length()
    mark = pygame.transform.smoothscale(
        picture, (max(picture.width * zoom, 1), max(picture.height * zoom, 1))
    )
    disc.blit(mark, mark.get_rect(center=disc.get_rect().center))
    return disc
