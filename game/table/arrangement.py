"""Where the felt, the side column and the prompt go in the window."""

from dataclasses import dataclass

import pygame

from engine.felt.pieces import HEIGHT, WIDTH
from game.art.cloth import RAIL
from game.widgets import Theme

_PROMPT_HEIGHT = 80
_ROW_HEIGHT = 54
_SENTENCE_HEIGHT = 56
_STORY_WIDTH = 260
_WIDEST_STORY = 400
_FOLDED_WIDTH = 116
_LARGEST_PROMPT_SHARE = 0.42
FOLDS_FROM_TEXT_SIZE = 150


@dataclass(frozen=True)
class Arrangement:
    felt: pygame.Rect
    """With its rail."""
    side: pygame.Rect
    prompt: pygame.Rect


def arrange(
    size: tuple[int, int], theme: Theme, seats_here: int, folded: bool, form: bool = False
) -> Arrangement:
    """The prompt's height does not follow its content, so that the felt never jumps under a hand.

    Only a `form` that covers the felt takes the room of the prompt's buttons.
    """
    width, height = size
    extra_rows = (seats_here > 1) + (seats_here > 4)
    # Larger text also wraps, so it needs more than its share.
    wanted = theme.text_px(_PROMPT_HEIGHT * (0.35 + 0.65 * theme.text_scale) + _ROW_HEIGHT * extra_rows)
    if form:
        wanted = theme.text_px(max(_PROMPT_HEIGHT / theme.text_scale, _SENTENCE_HEIGHT))
    above = height - min(wanted, round(height * _LARGEST_PROMPT_SHARE))
    side = min(theme.text_px(_FOLDED_WIDTH if folded else _STORY_WIDTH), width // 3)
    cloth = pygame.Rect(0, 0, WIDTH + 2 * RAIL, HEIGHT + 2 * RAIL)
    felt = cloth.fit(pygame.Rect(0, 0, width - side, above))
    if not folded or theme.text_scale > 1:
        # What the felt cannot use goes to the column, up to a readable width.
        felt.left = min(felt.left, max(width - felt.width - theme.text_px(_WIDEST_STORY), 0))
        side = width - felt.right
    return Arrangement(
        felt, pygame.Rect(width - side, 0, side, above), pygame.Rect(0, above, width, height - above)
    )
