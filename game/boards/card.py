"""A card lying on the felt: a heading and a few lines."""

from functools import partial

from engine.felt.pieces import Box
from game.art import palette, props
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.common.talk import open_line
from game.prompts.context import Context
from game.prompts.nodes import Text
from game.prompts.stage import FeltCard

HEADING_INK = (122, 34, 26)
_SHADOW = 4
_PADDING = 9
_HEADING_HEIGHT = 16
_SIZES = (17, 15, 13.5, 12, 11)


def card_prop(at: Context, card: FeltCard, box: Box) -> Prop:
    """Text that does not fit is shortened on the card. A tap shows all of it, at the player's text size."""

    def read() -> None:
        dialog = at.dialog(card.heading, Text(card.text, "large"), width=560, back="Close")
        at.open_dialog(lambda _: dialog)

    def paint(pen: FeltPen) -> None:
        face = box.inset(_SHADOW)
        pen.sprite(props.card(face.width, face.height, pen.scale), (face.x, face.y - 1))
        left, width = face.x + _PADDING, face.width - 2 * _PADDING
        pen.text(card.heading, (left, face.y + 10), 11, HEADING_INK, width=width, face="heading", bold=True)
        room = Box(left, face.y + _HEADING_HEIGHT, width, face.height - _HEADING_HEIGHT - 6)
        pen.fitted(card.text, room, _SIZES, palette.INK)

    tap = partial(open_line, at, card.entry) if card.entry else read
    return painted(card.key, box, paint, card, label=f"{card.heading}: {card.text}", on_tap=tap)
