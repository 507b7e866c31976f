"""What only a window can show: the painters of named pictures, free painting, and keyboard stops."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame

from engine.felt.die_kinds import DieKind
from engine.throwing.orientation import rest_rotation
from game.art import ink
from game.art.dice import die_icon, resting_die
from game.art.palette import GOLD, STEEL
from game.art.qr import paint_qr
from game.art.sample import draw_sample
from game.art.sigils import seat_sigil
from game.prompts.nodes import Action, Picture
from game.widgets.theme import Theme


@dataclass(frozen=True)
class Canvas(Picture):
    """A picture that brings its own painter. Put all that it shows into `state`, so that a change is seen."""

    subject: Callable[[pygame.Surface, pygame.Rect, Theme], object] = field(compare=False)  # type: ignore[assignment]


@dataclass(frozen=True)
class Spot:
    """An invisible stop for the keyboard over something that is not a widget. `rect` is in window pixels."""

    label: str
    rect: pygame.Rect
    on_press: Action = field(compare=False)
    key: str | None = None


def paint_picture(node: Picture, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    if isinstance(node, Canvas):
        node.subject(surface, rect, theme)
    else:
        PAINTERS[node.subject](surface, rect, theme, *node.state)


def _sigil(surface: pygame.Surface, rect: pygame.Rect, theme: Theme, colour: int) -> None:
    seat_sigil(colour, 15, theme.scale).draw(surface, rect.center)


def _die(surface: pygame.Surface, rect: pygame.Rect, theme: Theme, look: str, size: int) -> None:
    """A die lying at an angle, which shows its edges and its depth."""
    for sprite in resting_die(rest_rotation(5, 28), size, look, theme.scale):
        sprite.draw(surface, (rect.centerx, rect.centery + size * theme.scale / 6))


def _face(
    surface: pygame.Surface, rect: pygame.Rect, theme: Theme, kind: DieKind, look: str, face: int
) -> None:
    die_icon(face, 0.9 * rect.height / theme.scale, look, theme.scale, kind).draw(surface, rect.center)


def _qr(surface: pygame.Surface, rect: pygame.Rect, theme: Theme, link: str) -> None:
    paint_qr(surface, rect, link)


def _bar(surface: pygame.Surface, rect: pygame.Rect, theme: Theme, share: float, fair_share: float) -> None:
    height = round(rect.height * share)
    bar = pygame.Rect(rect.x, rect.bottom - height, rect.width, height).inflate(-rect.width // 3, 0)
    surface.fill(theme.mix("panel", "accent", 0.6), bar)
    fair = min(rect.bottom - round(rect.height * fair_share), rect.bottom - theme.hairline)
    surface.fill(theme.colour("ink"), (rect.x, fair, rect.width, theme.hairline))


def _fifteen(
    surface: pygame.Surface,
    rect: pygame.Rect,
    theme: Theme,
    framed: tuple[int, ...],
    lone: tuple[int, ...],
    colour: str,
) -> None:
    """A row of dice, 50 apart, of which the first ones are framed."""
    scale = theme.scale
    ink.plate(50 * len(framed) + 8, 64, scale, (*STEEL, 46), (*STEEL, 170)).draw(surface, rect.topleft)
    for index, face in enumerate(framed + lone):
        x = 29 + 50 * index + (18 if index >= len(framed) else 0)
        die_icon(face, 40, colour, scale).draw(surface, (rect.x + x * scale, rect.centery))


def _setup(
    surface: pygame.Surface,
    rect: pygame.Rect,
    theme: Theme,
    dice: tuple[tuple[DieKind, str], ...],
    chips: tuple[str, ...],
    has_cup: bool,
    has_pad: bool,
) -> None:
    scale = theme.scale
    ink.plate(rect.width / scale, rect.height / scale, scale, (16, 74, 52, 255), (*GOLD, 120)).draw(
        surface, rect.topleft
    )
    draw_sample(surface, rect, dice, chips, has_cup, has_pad)


PAINTERS: dict[str, Callable[..., None]] = {
    "sigil": _sigil,
    "setup": _setup,
    "die": _die,
    "face": _face,
    "qr": _qr,
    "bar": _bar,
    "fifteen": _fifteen,
}
