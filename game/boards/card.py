"""A card lying on the felt: a heading and a few lines."""

import pygame

from engine.felt.pieces import Box
from game.art import palette, props
from game.art.palette import Mood
from game.boards.painter import FeltPen
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.nodes import Text

_SHADOW = 4
_PADDING = 9
_HEADING_HEIGHT = 19
_SIZES = (15, 13.5, 12, 11)
_HEADING_INK = {"corporate": (30, 70, 120)}


def card_prop(at: Context, key: str, box: Box, heading: str, text: str, mood: Mood) -> Prop:
    """Text that does not fit is shortened on the card. A tap shows all of it, at the player's text size."""

    def read() -> None:
        dialog = at.dialog(heading, Text(text, "large"), width=560, back="Close")
        at.open_dialog(lambda _: dialog)

    def paint(surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
        pen, face = FeltPen(surface, rect, box, scale), box.inset(_SHADOW)
        pen.sprite(props.card(face.width, face.height, scale, mood), (face.x, face.y - 1))
        left, width = face.x + _PADDING, face.width - 2 * _PADDING
        colour = _HEADING_INK.get(mood, (122, 34, 26))
        pen.text(heading, (left, face.y + 10), 11, colour, width=width, face="heading", bold=True)
        if text:
            body = _fitted(pen, text, width, face.height - _HEADING_HEIGHT)
            surface.blit(body, pen.at((left, face.y + _HEADING_HEIGHT - 3)))

    return Prop(key, box, paint, (heading, text, mood), f"{heading}: {text}", read)


def _fitted(pen: FeltPen, text: str, width: int, height: int) -> pygame.Surface:
    room = height * pen.scale
    for size in _SIZES:
        body = pen.render(text, size, palette.INK, width=width, max_lines=12)
        if body.get_height() <= room:
            return body
    line = pen.render("x", _SIZES[-1], palette.INK).get_height()
    return pen.render(text, _SIZES[-1], palette.INK, width=width, max_lines=max(int(room / line), 1))
